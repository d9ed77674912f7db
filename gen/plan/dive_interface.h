/* The part of a deep dive's view that tells how the interface changes. */
#pragma once
#include "plan/dive_markup.h"

/* The table, the count of breaks that have no notice, and what could not be read. */
void tc_view_add_interface(const TcDivePage *page);
