/* What single commits changed, kept so that a release need not compare them again. Threads may
 * share it. */
#pragma once
#include "record/interface.h"

typedef struct TcCodeMemo TcCodeMemo;

TcCodeMemo *tc_code_memo_new(void);
void tc_code_memo_free(TcCodeMemo *memo);

/* Copies the TcInterfaceChanges, while there is room. `old_tree` may be NULL. */
void tc_code_memo_put(TcCodeMemo *memo, const char *old_tree, const char *new_tree,
                      const GPtrArray *changes);
/* Borrowed, or NULL. */
GPtrArray *tc_code_memo_find(TcCodeMemo *memo, const char *old_tree, const char *new_tree);
