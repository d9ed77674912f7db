/* `git cat-file --batch`, for the names and objects that libgit2 cannot read. Nothing is fetched.
 * One thread may use it. Its failures are left where libgit2 leaves its own. */
#pragma once
#include "record/reference.h"
#include <git2.h>

typedef struct TcCatFile TcCatFile;

typedef struct {
    TcSha sha;
    git_object_t type;
    size_t size;
} TcObjectHeader;

/* git starts at the first question. */
TcCatFile *tc_catfile_new(const char *git_folder);
void tc_catfile_free(TcCatFile *git);

/* Finds the object that a revision names. Returns 0, GIT_ENOTFOUND, GIT_EAMBIGUOUS or GIT_ERROR. */
int tc_catfile_find(TcCatFile *git, const char *revision, TcObjectHeader *found);
/* Copies the contents of the object that was just found. Returns 0 or GIT_ERROR. */
int tc_catfile_read(TcCatFile *git, void *contents);
