/* Teaches a hold what its change is known by. */
#pragma once
#include "pull/source.h"

/* By a commit's hash and message; for a merge of the chain, by those of its branch too. With
 * `by_patch`, also by its diff. Nothing is read if the hold has the hash already. */
bool tc_mark_commit(TcSource *source, TcHold *hold, const char *sha, bool by_patch, GError **error);

/* Sets each link's `withheld` from the holds, and forgets the diffs that this changes. */
void tc_mark_links(TcSource *source);
