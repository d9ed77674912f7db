/* The checker's rule against a wrong cause. */
#pragma once
#include "model/alignment.h"

/* A reason that the sentence gives must be mostly in the evidence's words, and must neither turn
 * the evidence's cause and effect round nor take the place of its reason. The fault, or NULL. */
char *tc_check_causes(const TcAlignment *a);
