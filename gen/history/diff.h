/* A commit's changes as facts: counted, and with patches inside a budget. The result is the same in
 * whatever order its files are measured. */
#pragma once
#include "history/changes.h"

typedef struct {
    const TcHistory *history;
    TcFileReading reading;
    TcSha sha;
    TcCommit *commit; /* borrowed */
    bool only_generated;
    GArray
        *changes; /* TcPathChange, first those of the commit's `files`; NULL if none is measured */
    gsize blob_bytes;     /* read so far; atomic */
    int has_failed_early; /* atomic */
} TcDiff;

/* Lists the files in `commit`. A failure is kept for tc_diff_finish. */
TcDiff *tc_diff_new(const TcHistory *history, TcReader *reader, const TcNode *node,
                    TcDiffDetail detail, TcCommit *commit);
void tc_diff_free(TcDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcDiff, tc_diff_free)

/* Measures one of the commit's `files`. Threads may measure different ones. After a failure it does
 * no more, and tc_diff_finish meets the fault again in the order of paths. */
bool tc_diff_measure_early(TcDiff *diff, TcReader *reader, guint index);

/* Measures what is left, and completes the commit. */
bool tc_diff_finish(TcDiff *diff, TcReader *reader, TcDiffNotes *notes, GError **error);
