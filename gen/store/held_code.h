/* The commits whose stored patches were shortened to keep a withheld commit's code out. Failures
 * are kept as in store/chain.h. */
#pragma once
#include "store/store.h"

/* Call it after tc_store_put_diff, which forgets the count. */
void tc_store_put_cut_hunks(TcStore *store, const char *sha, int hunks);
/* The count of hunks, as a pointer, by hash. The caller unrefs the table. */
GHashTable *tc_store_cut_hunks(TcStore *store);
