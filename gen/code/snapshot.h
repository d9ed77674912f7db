/* One tree, read as far as it is asked about, by one thread. Paths start at its top, which is "".
 * What is returned is borrowed, unless it is said to be the caller's. */
#pragma once
#include "code/language.h"
#include "code/shelf.h"

typedef struct {
    char *path;
    const char *id;
    TcFamily family;
    TcOutline *outline; /* NULL if the clone lacks it */
} TcSourceFile;

typedef struct {
    TcCode *code;
    int worker;
    const char *tree;           /* NULL for an empty one */
    const GPtrArray *changed;   /* the paths that differ from the other tree, and may be public */
    GHashTable *folders;        /* a path -> its listing */
    GHashTable *files;          /* a path -> TcSourceFile, for those that were opened */
    GHashTable *texts;          /* an id -> its text */
    GHashTable *scopes;         /* see scope.c */
    GPtrArray *missing_folders; /* that the clone lacks */
} TcSnapshot;

/* What all snapshots of a TcCode share. */
TcCache *tc_listings_new(void);
TcCache *tc_texts_new(void);

TcSnapshot *tc_snapshot_new(TcCode *code, int worker, const char *tree);
void tc_snapshot_free(TcSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSnapshot, tc_snapshot_free)

/* The TcTreeEntries of a folder, in git's order; empty if there is no such folder. */
const GPtrArray *tc_snapshot_list(TcSnapshot *snapshot, const char *folder);
const TcTreeEntry *tc_snapshot_entry(TcSnapshot *snapshot, const char *path);
/* NULL unless it is a file. */
const char *tc_snapshot_file_id(TcSnapshot *snapshot, const char *path);
bool tc_snapshot_has_file(TcSnapshot *snapshot, const char *folder, const char *name);

/* A file's clean text; NULL if it is absent, missing from the clone or too large. */
const char *tc_snapshot_text(TcSnapshot *snapshot, const char *folder, const char *name);

/* A file with its outline; NULL if it is absent or has no language. */
const TcSourceFile *tc_snapshot_source(TcSnapshot *snapshot, const char *path);

/* The nearest folder above `path` that holds one of `names`, or NULL. The caller frees it. */
char *tc_snapshot_find_above(TcSnapshot *snapshot, const char *path, const char *const *names);

/* The files that differ, sorted. The caller unrefs the array. */
GPtrArray *tc_snapshot_differences(TcSnapshot *old, TcSnapshot *new);
