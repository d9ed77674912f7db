/* The checker's rule against overstatement. It gives the fault, or NULL. */
#pragma once
#include "model/alignment.h"

/* What may happen, used to happen or is only planned must not be told as what happens. */
char *tc_check_qualifiers(const TcAlignment *a);
