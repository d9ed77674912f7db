/* Signs of overstatement. */
#pragma once
#include "model/alignment.h"

/* What may happen, used to happen or is only planned is told as what happens. */
void tc_doubt_qualifiers(const TcAlignment *a, TcDoubts *doubts);

/* Much is left out of the clauses that the sentence retells. */
void tc_doubt_omissions(const TcAlignment *a, TcDoubts *doubts);
