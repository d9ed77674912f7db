/* Keeps a withheld commit's code out of the patches of later commits, which would show it as
 * context, as removed lines or as the function that a hunk is in. */
#pragma once
#include "pull/source.h"

typedef struct TcHeldCode TcHeldCode;

/* Reads what the withheld commits before `position` added. It is held in memory only. */
TcHeldCode *tc_held_code_new(TcSource *source, int position, GError **error);
void tc_held_code_free(TcHeldCode *held_code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcHeldCode, tc_held_code_free)

/* Takes those lines out of the commit at `position`, and returns how many hunks it dropped or
 * changed. Threads may share a held_code. */
int tc_held_code_apply(const TcHeldCode *held_code, int position, TcCommit *commit);

/* As tc_held_facts_sift. */
void tc_held_code_sift(const TcHeldCode *held_code, int position, GPtrArray *changes,
                       GPtrArray *taken);

/* Whether `text` has a passage that a withheld commit wrote, or a name that it brought. */
bool tc_held_code_is_in(const TcHeldCode *held_code, const char *text);

/* Forgets the diffs that were stored while other commits before them were withheld. */
void tc_held_code_forget_stale(TcSource *source);
