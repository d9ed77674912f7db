/* The catalog's memory between runs: the summary of each page, under the signature that its file
 * had. It is a log of lines that check themselves, so a damaged one is only forgotten. */
#pragma once
#include "base/json.h"

typedef struct TcMemo TcMemo;

/* What tells one state of a file from another without opening it; 0 if it cannot be had. */
guint64 tc_memo_signature(const char *path);

/* Reads what `path` remembers. If `writable`, later notes are added to it. Failing to remember is
 * no error: it only costs time. */
TcMemo *tc_memo_open(const char *path, bool writable);
/* The caller's, or NULL. Threads may ask at once, each for a signature of its own. */
cJSON *tc_memo_recall(TcMemo *memo, guint64 signature);
/* Call after the last recall and before the first note. The lines that nobody recalled are dropped
 * once there are many. */
void tc_memo_tidy(TcMemo *memo);
void tc_memo_free(TcMemo *memo);

/* One thread at a time. */
void tc_memo_note(TcMemo *memo, guint64 signature, const char *summary_json);
