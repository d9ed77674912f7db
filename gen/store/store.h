/* The cache of facts, in SQLite: pull fills it and write reads it. It is disposable, so one that is
 * corrupt or of another version is started afresh. Threads may share a store. */
#pragma once
#include "record/facts.h"
#include "record/identity.h"
#include "record/redaction.h"
#include "record/reference.h"

typedef struct TcStore TcStore;

/* The store in `cache_folder`, or one in memory if that is NULL. */
TcStore *tc_store_open(const char *cache_folder, GError **error);
/* One in memory whose trunk has no commits, so that a writer may read it without a pull. */
TcStore *tc_store_open_empty(GError **error);
void tc_store_free(TcStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcStore, tc_store_free)

typedef struct {
    TcReference sha;
    gint64 time;
    TcDay day;
    bool withheld; /* it is held back, and so has no facts */
    bool lacks_diff, lacks_forge;
} TcTrunkCommit;

/* The TcTrunkCommits that the last pull found for the publication's days, oldest first. Commits
 * that wait (future dates, `delay`) and those of the publication's own files are not among them. */
GArray *tc_store_trunk(TcStore *store, GError **error);

/* The first day of which the last pull saw every commit: later than `since` in a shallow clone. */
TcDay tc_store_whole_since(TcStore *store);

/* A recorded commit that has certainly left the trunk. */
typedef struct {
    TcSha sha;
    TcIdentity identity;
    TcSha twin;    /* the hash under which it is on the trunk now, or "" */
    bool reworded; /* with another message, or one that is not known to be the same */
} TcDropped;

/* The TcDropped of the last pull. The caller unrefs the array. */
GArray *tc_store_dropped(TcStore *store);

/* From now on, commits' facts come without these words, which are borrowed. */
void tc_store_conceal(TcStore *store, const TcRedactions *words);

/* A commit's facts, from its part's store if there are parts. The caller frees them. */
TcCommit *tc_store_commit(TcStore *store, const char *sha, GError **error);
/* Quicker: only its files and their counts. */
TcCommit *tc_store_files(TcStore *store, const char *sha, GError **error);

/* Visits the newest 1,000 commits, in or before the publication's days, with their messages and
 * paths. Pull gathers them only while content/areas.json is absent. */
typedef void (*TcCommitVisitor)(const TcCommit *commit, void *data);
bool tc_store_visit_sample(TcStore *store, TcCommitVisitor visit, void *data, GError **error);

/* An earlier commit of the trunk, which may be older than the publication. */
typedef struct {
    TcSha sha;
    TcDay day;
    int pr;
    char *subject; /* the caller's to free */
} TcAncestor;

/* Finds the latest ancestor of commit `of` that has this (abbreviated) hash, or else this pull
 * request number, or else this subject. Give NULL or 0 for what is not known. A hash on a merged
 * branch finds its merge. Withheld commits are never found. */
bool tc_store_find_ancestor(TcStore *store, const char *of, const char *hash, int pr,
                            const char *subject, TcAncestor *found);
