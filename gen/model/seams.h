/* Signs of a true thing said of the wrong thing. They show where the sentence jumps from one place
 * in its evidence to another. */
#pragma once
#include "model/alignment.h"

/* A name or number stands where another, which is left out, fits better. */
void tc_doubt_rivals(const TcAlignment *a, TcDoubts *doubts);

/* A noun from afar is joined to a run of words just as the evidence joins another. */
void tc_doubt_grafts(const TcAlignment *a, TcDoubts *doubts);

/* A clause starts with words from elsewhere, in place of those that start it in the evidence. */
void tc_doubt_subjects(const TcAlignment *a, TcDoubts *doubts);

/* "The read limit is raised and the write limit removed" has become "the read limit is
 * removed". */
void tc_doubt_blends(const TcAlignment *a, TcDoubts *doubts);

/* Neighbours in the sentence are nowhere near each other in the evidence. */
void tc_doubt_strangers(const TcAlignment *a, TcDoubts *doubts);
