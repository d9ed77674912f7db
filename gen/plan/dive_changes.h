/* The part of a deep dive's view that comes from the diff. */
#pragma once
#include "plan/dive_markup.h"

/* A list of what the diff adds, removes, moves and tests. */
cJSON *tc_view_diff_facts(const TcDive *dive);
void tc_view_add_touched(cJSON *facts, const TcDive *dive);

/* The diffstat, the hunk and the manual's new sentence. */
void tc_view_add_changes(const TcDivePage *page);
