/* Signs of a wrong cause. */
#pragma once
#include "model/alignment.h"

/* The sentence turns the evidence's cause and effect round, puts another reason in the place of
 * its reason, or gives one whose words do not stand together there. */
void tc_doubt_causes(const TcAlignment *a, TcDoubts *doubts);
