/* The checker's rules against two things in each other's place. Each gives the fault, or NULL. */
#pragma once
#include "model/alignment.h"

/* Two terms must not each fit the other's place better than their own. */
char *tc_check_exchanges(const TcAlignment *a);

/* "A calls B" must not become "B calls A", or "A is called by B". */
char *tc_check_reversals(const TcAlignment *a);

/* "From A to B" must not become "from B to A". */
char *tc_check_roles(const TcAlignment *a);
