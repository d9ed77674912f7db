/* The categories of a report, and their themes. */
#pragma once
#include "classify/areas.h"
#include "plan/grouping.h"
#include "plan/themes.h"

typedef struct {
    const char *name;   /* borrowed; NULL for Other */
    GPtrArray *stories; /* TcStory, best first */
    GPtrArray *themes;  /* TcTheme: each story is in one. Those with no name come last */
} TcCategory;

/* Whether it changes the product's own code. */
bool tc_story_is_code(const TcStory *story);
bool tc_stories_are_code(const GPtrArray *stories);
/* Whether it is known to be nothing that users would notice. */
bool tc_story_is_upkeep(const TcStory *story);

/* A TcGroupNamer: what a TcStory means to users, as "feature", "fix" or "upkeep". */
const char *tc_story_sort(const void *story, const void *unused);

/* The TcGroups that get a heading: the busiest of source code, then those of tests, docs and the
 * like, and last Other, which has no name. */
GPtrArray *tc_categories(const GPtrArray *stories, const TcAreas *areas);

/* Divides one of those groups, whose stories are ranked. */
TcCategory *tc_category_new(const TcGroup *group, const TcAreas *areas, const TcPlanRules *rules);
void tc_category_free(TcCategory *category);
