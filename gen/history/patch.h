/* The difference between two texts: its line counts, and as many of its hunks as a budget allows.
 */
#pragma once
#include <git2.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *bytes;
    size_t size;
    git_blob *blob; /* that holds them, or NULL. libgit2 hashes a text that comes without one */
} TcBytes;

typedef struct {
    int added, deleted; /* always of the whole difference */
    GString *hunks;     /* the caller's, and empty; receives the files' own bytes in unified form */
    size_t budget; /* of `hunks`. The hunk that passes it is ended early, under a true header */
    bool cut;
} TcPatch;

/* Fails only if libgit2 does, which then holds the error. */
bool tc_patch_make(TcPatch *patch, TcBytes old, TcBytes new);
