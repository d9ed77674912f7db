#include "store/held_code.h"
#include "store/database.h"

void tc_store_put_cut_hunks(TcStore *store, const char *sha, int hunks)
{
    if (hunks > 0)
        tc_store_run(store, "REPLACE INTO cut_hunks VALUES (?, ?)", "ti", sha, hunks);
}

GHashTable *tc_store_cut_hunks(TcStore *store)
{
    GHashTable *cut_hunks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(TcRows) rows = tc_store_query(store, "SELECT sha, hunks FROM cut_hunks", "");
    while (tc_rows_next(&rows))
        g_hash_table_insert(cut_hunks, tc_rows_copy(&rows, 0),
                            GINT_TO_POINTER(tc_rows_int(&rows, 1)));
    return cut_hunks;
}
