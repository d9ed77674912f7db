#include "writer/trunk.h"
#include "store/held_code.h"

TcTrunk *tc_trunk_load(TcStore *store, GError **error)
{
    GArray *commits = tc_store_trunk(store, error);
    if (!commits)
        return NULL;
    TcTrunk *trunk = g_new(TcTrunk, 1);
    trunk->commits = commits;
    trunk->cut_hunks = tc_store_cut_hunks(store);
    trunk->by_sha = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < commits->len; i++) {
        TcTrunkCommit *commit = &g_array_index(commits, TcTrunkCommit, i);
        g_hash_table_insert(trunk->by_sha, commit->sha, commit);
    }
    return trunk;
}

void tc_trunk_free(TcTrunk *trunk)
{
    g_hash_table_unref(trunk->by_sha);
    g_hash_table_unref(trunk->cut_hunks);
    g_array_unref(trunk->commits);
    g_free(trunk);
}

const TcTrunkCommit *tc_trunk_find(const TcTrunk *trunk, const char *sha)
{
    return g_hash_table_lookup(trunk->by_sha, sha);
}
