/* The plan of a report or a digest: what a week, or any range of days, is made of. */
#pragma once
#include "plan/category.h"
#include "plan/shipped.h"

/* Lists are oldest first. */
typedef struct {
    const GPtrArray *stories;
    const GPtrArray *previous; /* TcStory: of as many days just before, to compare areas; or NULL */
    int previous_count;        /* of those days, or TC_UNKNOWN */
    bool running;              /* the days are not over, so no area is compared */
    const GPtrArray *releases; /* TcShipped; may be NULL */
    const TcAreas *areas;
    const char *project;
    const TcPlanRules *rules;
} TcReportSource;

/* Every story is counted once: in a category, or among the reverts. It borrows them. */
typedef struct {
    TcReportSource source;
    GPtrArray *reverts;    /* TcRevert */
    GPtrArray *kept;       /* TcStory, best first: neither a revert nor wholly reverted */
    GPtrArray *warnings;   /* TcStory: before you update */
    GPtrArray *highlights; /* TcStory: the rest of what users must know */
    GPtrArray *categories; /* TcCategory */
} TcReport;

TcReport *tc_report_plan(const TcReportSource *source);
void tc_report_free(TcReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcReport, tc_report_free)

/* The view of text/report.md, but for its days and its headings' anchors. */
cJSON *tc_report_view(const TcReport *report, const TcLinker *linker);

typedef struct {
    guint notices, stories;
} TcDigestSize;

/* The view of text/digest.*, but for its days and title. It uses `stories`, `releases` and `rules`
 * of the source. */
cJSON *tc_digest_view(const TcReportSource *source, TcDigestSize most, const TcLinker *linker);
