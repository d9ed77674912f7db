#include "code/memo.h"
#include "base/jobs.h"

/* Of steps and changes together, which take up to 400 bytes each. */
#define MAX_KEPT 100000

struct TcCodeMemo {
    GMutex lock;
    GHashTable *changes; /* two trees -> TcInterfaceChanges */
    size_t kept;
};

TcCodeMemo *tc_code_memo_new(void)
{
    TcCodeMemo *memo = g_new0(TcCodeMemo, 1);
    g_mutex_init(&memo->lock);
    memo->changes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return memo;
}

void tc_code_memo_free(TcCodeMemo *memo)
{
    g_hash_table_unref(memo->changes);
    g_mutex_clear(&memo->lock);
    g_free(memo);
}

void tc_code_memo_put(TcCodeMemo *memo, const char *old_tree, const char *new_tree,
                      const GPtrArray *changes)
{
    g_autofree char *key = g_strconcat(new_tree, old_tree, NULL);
    TC_HOLD(&memo->lock);
    if (memo->kept + changes->len >= MAX_KEPT || g_hash_table_contains(memo->changes, key))
        return;
    memo->kept += 1 + changes->len;
    GPtrArray *copies = tc_interface_changes_new();
    for (guint i = 0; i < changes->len; i++)
        g_ptr_array_add(copies, tc_interface_change_copy(changes->pdata[i]));
    g_hash_table_insert(memo->changes, g_steal_pointer(&key), copies);
}

GPtrArray *tc_code_memo_find(TcCodeMemo *memo, const char *old_tree, const char *new_tree)
{
    g_autofree char *key = g_strconcat(new_tree, old_tree, NULL);
    TC_HOLD(&memo->lock);
    return g_hash_table_lookup(memo->changes, key);
}
