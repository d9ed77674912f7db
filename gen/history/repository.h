/* The inside of a history, for the files of this folder: the only ones that see libgit2. */
#pragma once
#include "history/history.h"
#include <git2.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_blob, git_blob_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_reference, git_reference_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_reference_iterator, git_reference_iterator_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_remote, git_remote_free)

/* What one thread reads with. */
typedef struct {
    git_repository *repository;
    git_odb *objects;
    git_blob *last_blob; /* one commit's old version of a file is the next one's new */
} TcReader;

typedef struct TcClone TcClone;

struct TcHistory {
    const TcConfig *config;
    const TcRedactions *redactions;
    TcOrigin origin;
    TcClone *clone; /* NULL for a path */
    char *git_folder;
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

/* The worker's own reader, opened at first use. Worker 0's is always open. */
TcReader *tc_history_reader(TcHistory *history, int worker, GError **error);

/* Fails with these words, then libgit2's for the last error of this thread. */
bool tc_fail_git(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The blob at `path` in a commit or tree, or NULL. */
git_object *tc_reader_blob_at(TcReader *reader, const char *sha, const char *path);

/* The sorted names of the refs that match. The caller unrefs the array. */
GPtrArray *tc_list_refs(git_repository *repository, const char *glob);

/* The name of the remote whose branches the clone knows, `origin` before others; or NULL. */
char *tc_history_tracked_remote(git_repository *repository);

/* Sets the origin's `remote`, `branch`, `tip`, `detached` and `left_recorded_branch`. */
bool tc_history_choose_trunk(TcHistory *history, const TcHistoryOptions *options, GError **error);
