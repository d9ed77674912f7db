/* The commits that are not on the trunk's chain: those of release branches. */
#pragma once
#include "pull/source.h"

typedef struct TcSides TcSides;

/* Borrows `source`, whose chain is indexed. */
TcSides *tc_sides_new(TcSource *source);
void tc_sides_free(TcSides *sides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSides, tc_sides_free)

/* The position of the link with this very hash, or -1. */
int tc_chain_position(const TcSource *source, const char *sha);

/* Where a commit stands beside the trunk. */
typedef struct {
    int reach; /* the position of the newest link among its ancestors, or -1 */
    int depth; /* how many first parents lie between it and the chain; 0 on the chain */
} TcSidePosition;

bool tc_sides_place(TcSides *sides, const char *sha, TcSidePosition *place, GError **error);

/* The position of the link that `node` is a cherry-pick of, or that merged the same branch; else
 * -1. `node` has been placed. */
int tc_sides_original(TcSides *sides, const TcNode *node);

/* A side commit's facts, with paths and no patches. Leaves `*commit` NULL if it is withheld or
 * changes only what trunkcast generates. Uses worker 0. */
bool tc_side_facts(TcSource *source, const char *sha, TcCommit **commit, GError **error);
