/* The categories of a report. */
#pragma once
#include "classify/areas.h"
#include "plan/grouping.h"
#include "plan/mention.h"

/* The name of the category that a TcStory belongs in, given the TcAreas; NULL for Other. */
const char *tc_category_of(const void *story, const void *areas);

/* The TcGroups that get a heading: the busiest of source code, then those of tests, docs and the
 * like, and last Other, which has no name. */
GPtrArray *tc_categories(const GPtrArray *stories, const TcAreas *areas);

/* One category's bullets, and its row of the summary table. */
cJSON *tc_category_view(const TcGroup *category, const TcAreas *areas, const TcLinker *linker);
