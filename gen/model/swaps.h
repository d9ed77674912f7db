/* Signs that two things have changed roles. */
#pragma once
#include "model/alignment.h"

/* "A calls B" has become "B calls A", or "A is called by B". */
void tc_doubt_reversals(const TcAlignment *a, TcDoubts *doubts);

/* "From A to B" has become "from B to A". */
void tc_doubt_roles(const TcAlignment *a, TcDoubts *doubts);
