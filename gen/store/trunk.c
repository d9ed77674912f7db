/* What the last pull found for the publication's days. */
#include "base/error.h"
#include "store/database.h"

static void hold_trunk(TcStore *store, GArray *trunk)
{
    g_clear_pointer(&store->trunk, g_array_unref);
    g_clear_pointer(&store->in_trunk, g_hash_table_unref);
    store->trunk = trunk;
    store->in_trunk = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < trunk->len; i++) {
        TcTrunkCommit *commit = &g_array_index(trunk, TcTrunkCommit, i);
        g_hash_table_insert(store->in_trunk, commit->sha, commit);
    }
}

static void load_trunk(TcStore *store)
{
    g_auto(TcRows) rows = tc_store_query(store, "SELECT * FROM trunk ORDER BY rowid", "");
    if (store->trunk)
        return;
    GArray *trunk = g_array_new(false, false, sizeof(TcTrunkCommit));
    while (tc_rows_next(&rows)) {
        TcTrunkCommit commit = {
            .time = tc_rows_long(&rows, 1),
            .day = tc_rows_int(&rows, 2),
            .withheld = tc_rows_int(&rows, 3),
            .lacks_diff = tc_rows_int(&rows, 4),
            .lacks_forge = tc_rows_int(&rows, 5),
        };
        g_strlcpy(commit.sha, tc_rows_text(&rows, 0), sizeof commit.sha);
        g_array_append_val(trunk, commit);
    }
    hold_trunk(store, trunk);
}

static bool is_same(const TcTrunkCommit *a, const TcTrunkCommit *b)
{
    return g_str_equal(a->sha, b->sha) && a->time == b->time && a->day == b->day &&
           a->withheld == b->withheld && a->lacks_diff == b->lacks_diff &&
           a->lacks_forge == b->lacks_forge;
}

void tc_store_set_trunk(TcStore *store, const GArray *trunk, TcDay whole_since)
{
    load_trunk(store);
    const TcTrunkCommit *old = (TcTrunkCommit *)store->trunk->data;
    const TcTrunkCommit *new = (TcTrunkCommit *)trunk->data;
    guint i = 0;
    while (i < MIN(trunk->len, store->trunk->len) && is_same(&old[i], &new[i]))
        i++;
    tc_store_run(store, "DELETE FROM trunk WHERE rowid > ?", "i", (int)i);
    for (; i < trunk->len; i++)
        tc_store_run(store, "INSERT INTO trunk VALUES (?, ?, ?, ?, ?, ?)", "tliiii", new[i].sha,
                     new[i].time, new[i].day, new[i].withheld, new[i].lacks_diff,
                     new[i].lacks_forge);
    hold_trunk(store, g_array_copy((GArray *)trunk));
    g_autofree char *day = g_strdup_printf("%d", whole_since);
    tc_store_set_value(store, "whole_since", day);
}

TcStore *tc_store_open_empty(GError **error)
{
    TcStore *store = tc_store_open(NULL, error);
    g_autoptr(GArray) none = g_array_new(false, false, sizeof(TcTrunkCommit));
    if (store)
        tc_store_set_trunk(store, none, TC_NO_DAY);
    return store;
}

const TcTrunkCommit *tc_store_find_in_trunk(TcStore *store, const char *sha)
{
    load_trunk(store);
    return g_hash_table_lookup(store->in_trunk, sha);
}

GArray *tc_store_trunk(TcStore *store, GError **error)
{
    g_autofree char *pulled = tc_store_value(store, "whole_since");
    load_trunk(store);
    if (!tc_store_check(store, error))
        return NULL;
    if (!pulled) {
        tc_fail(error, "the cache holds no commits: run \"trunkcast pull\" first");
        return NULL;
    }
    return g_array_copy(store->trunk);
}

TcDay tc_store_whole_since(TcStore *store)
{
    g_autofree char *day = tc_store_value(store, "whole_since");
    return day ? (TcDay)g_ascii_strtoll(day, NULL, 10) : TC_NO_DAY;
}

void tc_store_set_dropped(TcStore *store, const GArray *all_dropped)
{
    tc_store_run(store, "DELETE FROM dropped WHERE rowid > 0", "");
    for (guint i = 0; i < all_dropped->len; i++) {
        const TcDropped *dropped = &g_array_index(all_dropped, TcDropped, i);
        g_autofree char *identity = tc_identity_print(&dropped->identity);
        tc_store_run(store, "INSERT INTO dropped VALUES (?, ?, ?, ?)", "ttti", dropped->sha,
                     identity, dropped->twin, dropped->reworded);
    }
}

GArray *tc_store_dropped(TcStore *store)
{
    GArray *all_dropped = g_array_new(false, false, sizeof(TcDropped));
    g_auto(TcRows) rows = tc_store_query(store, "SELECT * FROM dropped ORDER BY rowid", "");
    while (tc_rows_next(&rows)) {
        TcDropped dropped = {.identity = tc_identity_parse(tc_rows_text(&rows, 1)),
                             .reworded = tc_rows_int(&rows, 3)};
        g_strlcpy(dropped.sha, tc_rows_text(&rows, 0), sizeof dropped.sha);
        g_strlcpy(dropped.twin, tc_rows_text(&rows, 2), sizeof dropped.twin);
        g_array_append_val(all_dropped, dropped);
    }
    return all_dropped;
}
