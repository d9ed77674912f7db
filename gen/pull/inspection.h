/* Reads the code of commits, for their TcCodeFacts. Threads may share an inspection. */
#pragma once
#include "pull/source.h"

typedef struct TcInspection TcInspection;

/* Until it is freed, every file that the source's history diffs is looked at while it is in memory,
 * since fetching it again would cost more than reading it. Uses worker 0. */
TcInspection *tc_inspection_new(TcSource *source, GError **error);
void tc_inspection_free(TcInspection *inspection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcInspection, tc_inspection_free)

/* Fills the `code` of a commit that has just been diffed. It is masked, but nothing is held back.
 */
bool tc_inspect(const TcInspection *inspection, int worker, TcCommit *commit, GError **error);
