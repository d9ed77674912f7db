/* A report's category as its templates take it: a line for each theme, and a row of the table. */
#pragma once
#include "plan/category.h"
#include "plan/mention.h"

typedef struct {
    const TcPlanRules *rules;
    const char *project;
    const GPtrArray *quoted; /* TcStory: those whose words the report has given already */
    const TcLinker *linker;
} TcCategorySetting;

cJSON *tc_category_view(const TcCategory *category, const TcCategorySetting *setting);
