/* A repository's folders and files, by the ids of their contents: what history/ lends to code/. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef char TcObjectId[65]; /* in hexadecimal */

typedef struct {
    const char *name; /* git's bytes */
    bool is_folder;   /* else it is a plain file: links and submodules are not shown */
    const char *id;
} TcTreeEntry;

typedef void (*TcTreeVisitor)(const TcTreeEntry *entry, void *data);

/* Threads may share it if each has its own `worker` (see base/jobs.h). */
typedef struct {
    /* Visits a folder's entries. False if the clone lacks it. */
    bool (*list)(void *source, int worker, const char *id, TcTreeVisitor visit, void *data);
    /* A file's contents; NULL if the clone lacks it or it has more than `limit` bytes. `*size` is
     * set if the clone has it. */
    GBytes *(*read)(void *source, int worker, const char *id, size_t limit, size_t *size);
    /* Appends the paths of the files that differ, in order. `old` is NULL for an empty folder.
     * False if the clone lacks a folder, or they are past a limit. */
    bool (*differ)(void *source, int worker, const char *old, const char *new, GPtrArray *paths);
    void *source;
} TcTrees;
