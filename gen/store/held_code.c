#include "store/held_code.h"
#include "store/database.h"

void tc_store_put_cut_hunks(TcStore *store, const char *sha, int hunks)
{
    if (hunks > 0)
        tc_store_run(store, "REPLACE INTO veiled VALUES (?, ?)", "ti", sha, hunks);
}

GHashTable *tc_store_cut_hunks(TcStore *store)
{
    GHashTable *veiled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(TcRows) rows = tc_store_query(store, "SELECT sha, hunks FROM veiled", "");
    while (tc_rows_next(&rows))
        g_hash_table_insert(veiled, tc_rows_copy(&rows, 0), GINT_TO_POINTER(tc_rows_int(&rows, 1)));
    return veiled;
}
