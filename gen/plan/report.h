/* The plan of a report: what a week, or any range of days, is made of. */
#pragma once
#include "classify/areas.h"
#include "plan/mention.h"

/* Lists are of TcStories, oldest first. */
typedef struct {
    const GPtrArray *stories;
    const GPtrArray *previous; /* of as many days just before, to compare areas; may be NULL */
    int previous_count;        /* of those days, or TC_UNKNOWN */
    bool running;              /* the days are not over, so no area is compared */
    const TcAreas *areas;
    const TcLinker *linker;
} TcReportPlan;

/* The view of text/report.md, but for its days. Every story is counted once: in a category, or
 * among the reverts. */
cJSON *tc_report_view(const TcReportPlan *plan);

/* The view of text/digest.*, but for its days and title: at most so many stories of each sort.
 * `first` holds the hashes of those to tell before the best of the rest. */
cJSON *tc_digest_view(const GPtrArray *stories, const GPtrArray *first, guint max_notices,
                      guint max_stories, const TcLinker *linker);
