/* The checker's rules against what the evidence lacks. The first three are vetoes, which give the
 * fault or NULL. */
#pragma once
#include "model/alignment.h"

/* A number, name or identifier must be in the evidence as itself. */
char *tc_check_literals(const TcAlignment *a);

/* A benefit, harm or extent must be one that the evidence claims. */
char *tc_check_claims(const TcAlignment *a);

/* Any other term must be there as itself or as a like word, light ones aside. */
char *tc_check_words(const TcAlignment *a);

/* Few of its terms have a source. */
void tc_doubt_few_words(const TcAlignment *a, TcDoubts *doubts);

/* New light words stand together, as in an invented detail. */
void tc_doubt_new_phrases(const TcAlignment *a, TcDoubts *doubts);

/* "All" or "only" is said of another thing than in the evidence. */
void tc_doubt_extents(const TcAlignment *a, TcDoubts *doubts);
