/* The checker's rules against a flipped negation. Each gives the fault, or NULL. */
#pragma once
#include "model/alignment.h"

/* What the sentence denies, the evidence must deny or remove. */
char *tc_check_added_denials(const TcAlignment *a);

/* What the evidence denies, the sentence must not affirm. */
char *tc_check_lost_denials(const TcAlignment *a);

/* What the evidence removes or prevents must not be told as if it were there. */
char *tc_check_lost_removals(const TcAlignment *a);
