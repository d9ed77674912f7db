/* Signs of a word's opposite. */
#pragma once
#include "model/alignment.h"

/* "Known" has become "unknown", or the reverse. */
void tc_doubt_prefixes(const TcAlignment *a, TcDoubts *doubts);

/* A word stands where the evidence has its opposite. */
void tc_doubt_opposites(const TcAlignment *a, TcDoubts *doubts);
