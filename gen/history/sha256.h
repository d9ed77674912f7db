/* Shows a SHA-256 repository to libgit2, whose ids have 20 bytes. An object's id is then the start
 * of its hash, which git takes as an abbreviation, and objects name one another by such ids. So
 * git_oid_fromstr gives the id of a hash of either length, and tc_reader_sha gives the hash back.
 */
#pragma once
#include "history/catfile.h"
#include <glib.h>

/* The whole hashes of the submodules' commits in the trees that were read, which git cannot be
 * asked for. Threads may share it. */
typedef struct TcGitlinks TcGitlinks;

TcGitlinks *tc_gitlinks_new(void);
void tc_gitlinks_free(TcGitlinks *gitlinks);
/* Completes `sha`, which holds the digits of an id. */
void tc_gitlinks_complete(TcGitlinks *gitlinks, TcSha sha);

/* Makes a database that borrows `git` and `gitlinks`. Returns libgit2's code. */
int tc_sha256_objects(git_odb **objects, TcCatFile *git, TcGitlinks *gitlinks);
