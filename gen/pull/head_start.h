/* Indexing a whole history takes one core, since each commit names the next. Meanwhile another
 * begins on the batch of the newest commits. That waits in memory, as it is not yet known which of
 * them are withheld. */
#pragma once
#include "history/batch.h"

typedef struct TcHeadStart TcHeadStart;

/* Begins, as worker 1, on the commits dated from `since` until just before `until` (Unix times). */
TcHeadStart *tc_head_start_begin(TcHistory *history, gint64 since, gint64 until);
/* Waits for the file in hand, frees the head start, and hands over its batch. */
TcBatch *tc_head_start_end(TcHeadStart *head_start);
