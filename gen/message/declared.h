/* Reads what authors declare, wherever in a merge, a squash or a list of steps it stands. */
#pragma once
#include "message/conventions.h"
#include "record/declared.h"

/* `branch` (which may be NULL) has the messages of the commits that it merged, oldest first. Only
 * the title counts of a bot that updates dependencies, since it quotes other projects' notes. The
 * `entry` of a change that has no title is its weightiest step's. */
TcDeclared *tc_declared_read(const TcConventions *conventions, const char *message,
                             const GPtrArray *branch, bool by_dependency_bot);

/* The message that speaks for one that `git merge --squash` wrote; NULL for any other. The caller
 * frees it. */
char *tc_squash_lead(const TcConventions *conventions, const char *message);

/* The index of the first of these subjects that declares most; -1 if none declares so much as a
 * fix. */
int tc_weightiest_subject(const TcConventions *conventions, const GPtrArray *subjects);
