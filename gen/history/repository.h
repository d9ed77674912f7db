/* The inside of a history, for the files of this folder: the only ones that see libgit2. */
#pragma once
#include "history/history.h"
#include "history/sha256.h"
#include <git2.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_blob, git_blob_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_config, git_config_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_reference_iterator, git_reference_iterator_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_remote, git_remote_free)

/* What one thread reads with. */
typedef struct {
    git_repository *repository; /* for objects and remotes: it may know no folder and no ref */
    git_odb *objects;
    TcCatFile *git;       /* NULL unless the history `needs_git` */
    TcGitlinks *gitlinks; /* the history's */
    git_blob *last_blob;  /* one commit's old version of a file is the next one's new */
} TcReader;

typedef struct TcClone TcClone;

struct TcHistory {
    const TcConfig *config;
    const TcRedactions *redactions;
    char *const *paths; /* what diffs are narrowed to, or NULL */
    TcOrigin origin;
    TcClone *clone;           /* NULL for a path */
    char *git_folder;         /* these three end with "/" */
    char *common_folder;      /* the same, but for a linked work tree */
    char *work_tree;          /* NULL if it is bare */
    bool needs_git;           /* libgit2 does not open it, or cannot read its refs */
    TcGitlinks *gitlinks;     /* NULL unless its hashes are SHA-256 */
    GHashTable *refs;         /* see tc_refs_load */
    char *publication_prefix; /* "" or "a/b/" if the publication is in the work tree, else NULL */
    GHashTable *edge;         /* the hashes at which a shallow clone ends */
    GHashTable *remote_refs;  /* NULL unless the remote answered */
    bool remote_was_asked;
    git_mailmap *mailmap;
    TcReader *readers; /* one for each job */
    int reader_count;
    TcInspector inspect; /* or NULL */
    void *inspector_data;
};

/* Finds the repository at or (if `searches`) above `path`, and opens worker 0's
 * reader. */
bool tc_readers_open(TcHistory *history, const char *path, bool searches, GError **error);
void tc_readers_close(TcHistory *history);
/* The worker's own reader, opened at first use. Worker 0's is always open. */
TcReader *tc_history_reader(TcHistory *history, int worker, GError **error);

/* Fails with these words, then libgit2's for the last error of this thread. */
bool tc_fail_git(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The blob at `path` in a commit or tree, or NULL. */
git_object *tc_reader_blob_at(TcReader *reader, const char *sha, const char *path);

/* The whole hash of an object that the repository has. */
bool tc_reader_sha(TcReader *reader, const git_oid *id, TcSha sha);

/* An object as git stores it, with whole hashes; NULL after a failure that tc_fail_git can tell. */
GBytes *tc_reader_stored(TcReader *reader, const char *sha, git_object_t *type);

/* The commit that a revision leads to. Returns libgit2's code. */
int tc_reader_resolve(TcReader *reader, const char *revision, TcSha sha);

/* Reads HEAD, the branches, the remotes' branches and the tags into `history->refs`. */
bool tc_refs_load(TcHistory *history, GError **error);
/* A table like it, from lines of "VALUE<tab>NAME". A name's first line counts. */
GHashTable *tc_refs_parse(const char *listing);
/* The hash that the ref `prefix` + `name` leads to, or NULL. */
const char *tc_refs_hash(GHashTable *refs, const char *prefix, const char *name);
/* What follows `prefix` in the name that a symbolic ref points to, or NULL. */
const char *tc_refs_target(GHashTable *refs, const char *name, const char *prefix);
/* What follows `prefix` in each name that has it, sorted and borrowed. Unref the array. */
GPtrArray *tc_refs_below(GHashTable *refs, const char *prefix);

/* The name of the remote whose branches the clone knows, `origin` before others; or NULL. */
char *tc_history_tracked_remote(const TcHistory *history);

/* Sets the origin's `remote`, `branch`, `tip`, `detached` and `left_recorded_branch`. */
bool tc_history_choose_trunk(TcHistory *history, const TcHistoryOptions *options, GError **error);
