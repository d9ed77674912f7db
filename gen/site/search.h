/* The search index, as the pages that read it see it. */
#pragma once
#include "site/index.h"

/* Adds `parts`, `part_days`, and the filters' choices `areas` and `kinds`. */
void tc_search_describe(const TcIndex *index, cJSON *view);
