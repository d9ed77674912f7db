/* The categories of a report, and their themes. */
#pragma once
#include "classify/areas.h"
#include "plan/grouping.h"
#include "plan/mention.h"
#include "plan/themes.h"

typedef struct {
    const char *name;   /* borrowed; NULL for Other */
    GPtrArray *stories; /* TcStory, best first */
    GPtrArray *themes;  /* TcTheme: each story is in one. Those with no name come last */
} TcCategory;

/* The name of the category that a TcStory belongs in, given the TcAreas; NULL for Other. */
const char *tc_category_of(const void *story, const void *areas);

/* The TcGroups that get a heading: the busiest of source code, then those of tests, docs and the
 * like, and last Other, which has no name. */
GPtrArray *tc_categories(const GPtrArray *stories, const TcAreas *areas);

/* Divides one of those groups, whose stories are ranked. */
TcCategory *tc_category_new(const TcGroup *group, const TcAreas *areas, const TcPlanRules *rules);
void tc_category_free(TcCategory *category);

/* Its bullets, and its row of the summary table. `quoted` holds the stories whose words the report
 * has given already. */
cJSON *tc_category_view(const TcCategory *category, const TcPlanRules *rules,
                        const GPtrArray *quoted, const TcLinker *linker);
