/* Composes the report of a week, or of any range of days. */
#pragma once
#include "writer/stories.h"

typedef struct {
    TcDay since, until;
    const GPtrArray *stories;
    const GPtrArray *previous; /* with `previous_count`, as in TcReportSource */
    int previous_count;
    const GPtrArray *releases; /* TcShipped */
    TcDay known_since;         /* the first day of which every commit is known */
    bool running;              /* its last day is not over */
    guint late;                /* how many of the stories are dated before `since` */
    TcLinker linker;
} TcPeriod;

/* Puts a week's page, in place of `entry` if that is not NULL. */
bool tc_writer_put_report(TcWriter *writer, const TcPeriod *period, const TcEntry *entry,
                          TcLacks lacks, GError **error);

/* The view of text/report.md for these days, with its `title` and `dek` and with absolute links.
 * The store's trunk starts as many days earlier, for the comparison. With `pulls` it covers the
 * pull requests that tc_pull_requests stored. */
cJSON *tc_writer_report(TcWriter *writer, TcDay since, TcDay until, bool pulls, GError **error);
