/* The checker's rules against what the evidence lacks. Each gives the fault, or NULL. */
#pragma once
#include "model/alignment.h"

/* A number, name or identifier must be in the evidence as itself. */
char *tc_check_literals(const TcAlignment *a);

/* A benefit, harm or extent must be one that the evidence claims. */
char *tc_check_claims(const TcAlignment *a);

/* Any other term must be there as itself or as a like word, a few light ones aside. */
char *tc_check_words(const TcAlignment *a);

/* "All" and "only" must be said of what the evidence says them of. */
char *tc_check_extents(const TcAlignment *a);

/* A number must count what it counts in the evidence. */
char *tc_check_units(const TcAlignment *a);
