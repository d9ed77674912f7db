/* A git repository of our own, in the cache, whose work tree is site/. Commits are made here, so
 * that the user's repository gains no object, ref or index entry. */
#pragma once
#include "base/config.h"
#include "history/git.h"

typedef struct {
    const TcConfig *config;
    char *remote;       /* where the pages branch lives */
    char *remote_shown; /* the same without credentials */
    char *git_folder;
    TcHashKind hash;
    GPtrArray *env;
} TcWorkshop;

/* Finds the remote, and takes over the credential and proxy settings of the repository that has it.
 */
TcWorkshop *tc_workshop_open(const TcConfig *config, GError **error);
void tc_workshop_free(TcWorkshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcWorkshop, tc_workshop_free)

/* Gives the workshop the kind of hash that the remote has. `listed` is what ls-remote said of it.
 */
bool tc_workshop_adopt_hash(TcWorkshop *workshop, const char *listed, GError **error);

/* Runs git with the arguments up to NULL. `output`, unless NULL, receives what it printed, trimmed.
 */
bool tc_workshop_git(const TcWorkshop *workshop, char **output, GError **error,
                     ...) G_GNUC_NULL_TERMINATED;
/* The same with `input`, which may be NULL. Returns all that it printed. */
GString *tc_workshop_pipe(const TcWorkshop *workshop, const char *const *argv, const char *input,
                          GError **error);
