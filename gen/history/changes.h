/* Which files differ between two trees, and which of them were renamed. */
#pragma once
#include "history/repository.h"

/* Of what one commit's diff reads to list its files, and again of what it reads to measure them. */
#define TC_MAX_COMMIT_BYTES ((size_t)1 << 30)

typedef struct {
    git_oid id;
    unsigned mode; /* 0 where the file is absent */
} TcFileVersion;

typedef struct {
    char *path;     /* git's bytes */
    char *old_path; /* NULL unless renamed */
    TcFileVersion old, new;
    bool measured;
} TcPathChange;

/* A reading of objects, which remembers what went wrong. */
typedef struct {
    TcReader *reader;
    size_t bytes_read;
    TcSha missing; /* the first object that the clone lacks, or "" */
    GError *error; /* the first other failure */
} TcFileReading;

/* The object, or NULL after noting why not. */
git_odb_object *tc_reading_object(TcFileReading *reading, const git_oid *id);
/* The same for a file's contents; NULL too if they pass the limit for a file or for a commit. */
git_blob *tc_reading_blob(TcFileReading *reading, const git_oid *id);

/* The TcPathChanges within `paths` (see base/pathspec.h; NULL for all), by path. `old_tree` is NULL
 * for a root. NULL if a tree cannot be read, or past the limit on their number or depth. */
GArray *tc_changes_between(TcFileReading *reading, const git_oid *old_tree, const git_oid *new_tree,
                           char *const *paths);

/* Joins each deleted file to an added one that is equal or, with `by_likeness`, half alike. */
void tc_changes_find_renames(TcFileReading *reading, GArray *changes, bool by_likeness);
