/* Signs that a term stands in another's place. A term's frame is the unbroken run of words on each
 * side of it that the sentence shares with some place in the evidence. */
#pragma once
#include "model/alignment.h"

/* Two terms each have a longer frame in the other's place than in their own. */
void tc_doubt_exchanges(const TcAlignment *a, TcDoubts *doubts);

/* A term has the frame of one that the sentence leaves out. */
void tc_doubt_stand_ins(const TcAlignment *a, TcDoubts *doubts);
