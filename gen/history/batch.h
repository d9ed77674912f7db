/* Diffs many commits file by file, rather than commit by commit. A pack keeps each version of a
 * file as a change to the next, and libgit2 soon forgets what it has rebuilt, so this reads them
 * four times as fast. The results are those of tc_history_diff with TC_DIFF_FULL.
 *
 * Threads may share a batch, in three phases that must not overlap: adding; measuring, and taking
 * the commits that are ready; and taking the rest. */
#pragma once
#include "history/history.h"

/* More would cost memory, and save little. */
#define TC_BATCH_COMMITS 3000

typedef struct TcBatch TcBatch;

TcBatch *tc_batch_new(TcHistory *history);
void tc_batch_free(TcBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcBatch, tc_batch_free)

/* Lists a commit's files. `age` is its place among the others, from the newest. False if the batch
 * is full, or the commit is out of the ordinary: it must then be diffed alone. */
bool tc_batch_add(TcBatch *batch, int worker, const TcNode *node, guint age);

/* Measures every change to one more file. False when none is left, or their patches fill memory. */
bool tc_batch_measure_next(TcBatch *batch, int worker);

/* A commit whose files are all measured, if there is one that has not been named yet. */
bool tc_batch_pop_ready(TcBatch *batch, TcSha sha);

/* Completes a commit that the batch has, and hands it over with only its hash and its diff. */
TcCommit *tc_batch_take(TcBatch *batch, int worker, const char *sha, TcDiffNotes *notes,
                        GError **error);
