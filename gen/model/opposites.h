/* The checker's rules against a word's opposite. Each gives the fault, or NULL. */
#pragma once
#include "model/alignment.h"

/* "Known" must not become "unknown", nor the reverse. */
char *tc_check_prefixes(const TcAlignment *a);

/* A word must not stand where the evidence has its opposite. */
char *tc_check_opposites(const TcAlignment *a);
