/* The commits of the last pull, by order and by hash. Threads may share it. */
#pragma once
#include "store/store.h"

typedef struct {
    GArray *commits;    /* TcTrunkCommit, oldest first */
    GHashTable *by_sha; /* to items of `commits`, so their addresses compare as their places do */
    GHashTable *cut_hunks; /* as tc_store_cut_hunks gives it */
} TcTrunk;

TcTrunk *tc_trunk_load(TcStore *store, GError **error);
void tc_trunk_free(TcTrunk *trunk);

/* NULL for a commit that the last pull did not find in the publication's days. */
const TcTrunkCommit *tc_trunk_find(const TcTrunk *trunk, const char *sha);
