/* What needs no judge: every number, version, name, identifier and link is in the evidence. */
#pragma once
#include "model/checks.h"
#include "model/evidence.h"

/* What is wrong with `sentence`, given the evidence that bears on `topic`; or NULL. The caller
 * frees it. A name that opens a sentence cannot be told from a word, and is left to the judge. */
char *tc_literals_fault(const TcChecks *checks, const TcEvidence *evidence, const char *topic,
                        const char *sentence);

/* Whether it holds a number or code, and so claims something. */
bool tc_literals_any(const char *sentence);
