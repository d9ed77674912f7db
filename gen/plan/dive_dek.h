/* The part of a deep dive's view from which text/dek.txt words a dek. */
#pragma once
#include "plan/dive_markup.h"

void tc_view_add_dek(const TcDivePage *page);
