/* What a difference between two versions of one definition is, and whom it breaks. */
#pragma once
#include "code/types.h"

/* Receives a change. Its text is borrowed. */
typedef void (*TcFinding)(TcInterfaceVerb verb, TcBreaks breaks, const char *before,
                          const char *after, void *data);

/* Reports how the two differ in themselves, their members aside. Neither is broken. */
void tc_judge_pair(const TcPair *pair, TcFinding found, void *data);

/* Whether a call or use of the one still works with the other. */
TcEffect tc_judge_overload(const TcPair *pair);

/* Whom a type breaks by gaining `member`. `holders` are its two versions. */
TcBreaks tc_judge_new_member(const TcPair *holders, const TcDefinition *member);
