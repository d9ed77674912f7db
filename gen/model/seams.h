/* The checker's rules against a true thing said of the wrong thing. They look where the sentence
 * jumps from one place in its evidence to another. Each gives the fault, or NULL. */
#pragma once
#include "model/alignment.h"

/* A term must not stand where another fits far better. */
char *tc_check_substitutions(const TcAlignment *a);

/* A light word that is new must not be a noun in the very place of another. */
char *tc_check_stand_ins(const TcAlignment *a);

/* A noun from afar must not be joined to a run of words just as the evidence joins another. */
char *tc_check_grafts(const TcAlignment *a);

/* "The read limit is raised and the write limit removed" must not become "the read limit is
 * removed". */
char *tc_check_blends(const TcAlignment *a);
