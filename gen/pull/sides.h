/* The commits that are not on the trunk's chain: those of release branches. */
#pragma once
#include "pull/source.h"

typedef struct TcSides TcSides;

/* Borrows `source`, whose chain is indexed. */
TcSides *tc_sides_new(TcSource *source);
void tc_sides_free(TcSides *sides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSides, tc_sides_free)

TcSource *tc_sides_source(const TcSides *sides);

/* The position of the link with this very hash, or -1. */
int tc_chain_position(const TcSource *source, const char *sha);

/* Where a commit stands beside the trunk. */
typedef struct {
    int reach; /* the position of the newest link among its ancestors, or -1 */
    int depth; /* how many first parents lie between it and the chain; 0 on the chain */
} TcSidePosition;

bool tc_sides_place(TcSides *sides, const char *sha, TcSidePosition *place, GError **error);

/* Adds to the set `line` copies of `sha` and its first parents, as far as they are no links. */
bool tc_sides_own_line(TcSides *sides, const char *sha, GHashTable *line, GError **error);

/* Sets the position of the link that this side commit is a cherry-pick of, or that merged the same
 * branch; else -1. */
bool tc_sides_original(TcSides *sides, const char *sha, int *original, GError **error);

/* The hash that `git cherry-pick -x` noted, or NULL. The caller frees it. */
char *tc_picked_from(const TcNode *node);

/* All that some commits hold: the chain up to a position, and commits beside it. */
typedef struct {
    TcSides *sides;
    int reach;        /* the position of the newest link, or -1 */
    GHashTable *side; /* hashes beyond what that link holds */
} TcAncestry;

TcAncestry tc_ancestry_start(TcSides *sides);
void tc_ancestry_clear(TcAncestry *ancestry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcAncestry, tc_ancestry_clear)

bool tc_ancestry_has(const TcAncestry *ancestry, const char *sha);
/* Adds `sha` and its ancestors. `added` (which may be NULL) receives copies of the hashes that are
 * new to `side`, oldest first. */
bool tc_ancestry_add(TcAncestry *ancestry, const char *sha, GPtrArray *added, GError **error);

/* A side commit's facts, with paths and no patches. `branch` (which may be NULL) has the hashes
 * that it merged. Leaves `*commit` NULL if it changes only what trunkcast generates, or if it is
 * withheld, which sets `*withheld`. Uses worker 0. */
bool tc_side_facts(TcSource *source, const char *sha, const GPtrArray *branch, TcCommit **commit,
                   bool *withheld, GError **error);

/* Whether a commit that is no link is held, or repeats a held one by its message or its patch. */
bool tc_side_is_held(TcSource *source, const TcNode *node, bool *is_held, GError **error);
