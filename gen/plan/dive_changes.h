/* The part of a deep dive's view that comes from the diff. */
#pragma once
#include "plan/dive_markup.h"

/* The diffstat, the facts, the hunk, and the words that the diff adds. */
void tc_view_add_changes(const TcDivePage *page);
