/* Signs of a flipped negation. */
#pragma once
#include "model/alignment.h"

/* The sentence denies what the evidence neither denies nor removes. */
void tc_doubt_added_denials(const TcAlignment *a, TcDoubts *doubts);

/* It affirms what the evidence denies. */
void tc_doubt_lost_denials(const TcAlignment *a, TcDoubts *doubts);

/* It tells what the evidence removes or prevents as if it were there. */
void tc_doubt_lost_removals(const TcAlignment *a, TcDoubts *doubts);

/* A word follows a negation in one text, and has none in its clause in the other. This is blind
 * to the excuses that the rules above accept, and so catches what slips through them. */
void tc_doubt_moved_denials(const TcAlignment *a, TcDoubts *doubts);
