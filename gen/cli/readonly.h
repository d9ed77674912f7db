/* What the commands that only print work with: the publication, if there is one, and a store that
 * leaves no file. */
#pragma once
#include "writer/writer.h"

typedef struct {
    TcPublication *publication;
    TcStore *store;
    TcPublication *whole; /* owns `publication`, which may be one of its parts */
    TcWriter *writer;     /* NULL until the facts are pulled */
} TcReadOnly;

/* Of several repositories, `publication` is the one that --repo names, or else the whole. */
bool tc_read_only_open(TcReadOnly *opened, const TcConfig *config, GError **error);
/* For a command that is about one repository. Without --repo, that is the only one whose record has
 * a commit that starts with `hash`, which may be NULL. */
bool tc_read_only_open_one(TcReadOnly *opened, const TcConfig *config, const char *hash,
                           GError **error);
/* Sets `writer`. */
bool tc_read_only_open_writer(TcReadOnly *opened, GError **error);
void tc_read_only_clear(TcReadOnly *opened);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcReadOnly, tc_read_only_clear)

/* Pulls the month that ends on the newest day with commits up to `until`, or if there is none, on
 * the newest of all, and gives that day. */
bool tc_read_only_pull_newest(TcReadOnly *opened, TcDay until, TcDay *newest, GError **error);

/* Reads a week (2026-W10, last-week, this-week) or a day (2026-03-03, yesterday, today). */
bool tc_period_parse(const char *text, TcDay today, TcDay *since, TcDay *until, GError **error);
