/* A git repository, read in place, or fetched first if it is a URL. A `worker` is a number below
 * the configured jobs (see base/jobs.h): threads may share a history if each has its own. */
#pragma once
#include "base/config.h"
#include "record/facts.h"
#include "record/redaction.h"
#include "record/reference.h"
#include "record/texts.h"

typedef struct TcHistory TcHistory;

typedef struct {
    const char *recorded_branch;    /* the trunk, if it still exists and none is configured */
    const TcRedactions *redactions; /* may be NULL */
    bool sees_all_paths;            /* else a diff has only `[source] paths` */
    bool sees_local_work;           /* else the trunk is the remote's, where the clone knows one */
    /* For a URL. */
    bool keep_clone; /* in the cache folder; else in a temporary one that goes with the history */
    int depth;       /* of the first fetch; 0 for the whole history */
    bool all_tags;   /* also those of side branches */
} TcHistoryOptions;

/* Opens `[source] repo` at `[source] branch`. `config` and the redactions are borrowed. */
TcHistory *tc_history_open(const TcConfig *config, const TcHistoryOptions *options, GError **error);
void tc_history_free(TcHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcHistory, tc_history_free)

typedef struct {
    char *label; /* the path or address, for messages; it holds no credentials */
    char *name;  /* the project's */
    char *forge; /* as tc_forge_address gives it, or NULL */
    char *branch;
    char *remote; /* the name of the remote whose branch that is, or NULL */
    TcSha tip;
    bool detached; /* the tip is a detached HEAD, and `branch` a guess */
    bool fetched;  /* from a URL */
    bool shallow;
    bool left_recorded_branch; /* that branch still exists, and is not this one */
    char *stamp;               /* changes with the mailmap and with a shallow clone's edge */
} TcOrigin;

const TcOrigin *tc_history_origin(const TcHistory *history);
/* tc_forge_find, of its remote and its newest messages. `recorded` may be NULL. */
TcForge tc_history_forge(TcHistory *history, const TcForge *recorded);

/* Fetches `depth` more generations of a shallow URL, or all of them for 0. */
bool tc_history_deepen(TcHistory *history, int depth, GError **error);
/* For a URL: the names of the remote's tags, and fetching some of them, which a shallow clone gets
 * without their history. */
GPtrArray *tc_history_remote_tags(TcHistory *history, GError **error);
bool tc_history_fetch_tags(TcHistory *history, const GPtrArray *names, GError **error);
/* Deletes the cached clones of other addresses, or with `this_one` the clone that this run made. */
void tc_history_discard_clones(TcHistory *history, bool this_one);

/* The commit that a hash, tag, branch or expression names. Uses worker 0, as the next two do. */
bool tc_history_resolve(TcHistory *history, const char *revision, TcSha sha, GError **error);
bool tc_history_has_object(TcHistory *history, const char *sha);
/* The refs that the origin's `remote` has now, such as "refs/tags/v1", each with its hash. It is
 * asked once. NULL if there is none, with --offline, and if it does not answer. */
GHashTable *tc_history_ask_remote(TcHistory *history);
/* Whether the tip is certainly the remote's newest. */
bool tc_history_is_current(TcHistory *history);
/* Whether a branch of the origin's `remote` holds this commit; true if there is no such remote. */
bool tc_history_is_pushed(TcHistory *history, const char *sha);
/* Whether the repository has this commit, and certainly no branch holds it any more. */
bool tc_history_is_abandoned(TcHistory *history, const char *sha);

/* Someone whom a commit credits, after the mailmap. */
typedef struct {
    char *name;     /* fit to publish, and never empty */
    char *address;  /* in lower case, and may be empty; never to be stored */
    bool is_mapped; /* the mailmap gave the name */
} TcSignature;

/* A commit of any branch, without its diff. */
typedef struct {
    TcSha sha, tree;
    TcSha *parents;
    int parent_count;
    bool cut;           /* a shallow clone ends here: its parents cannot be read */
    gint64 time;        /* the committer's */
    guint64 authorship; /* stands for the author's address and date */
    char *message; /* clean but not masked: pass what is kept of it to tc_history_publishable */
    GArray *signatures; /* TcSignature: the author, then co-authors; redacted people are left out */
    bool has_author;    /* whether the first of them is the author */
} TcNode;

/* About 10 microseconds, so whole histories can be walked with it. */
TcNode *tc_history_node(TcHistory *history, int worker, const char *sha, GError **error);
void tc_node_free(TcNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcNode, tc_node_free)

/* The author's name, or "" if it is redacted. */
const char *tc_node_author(const TcNode *node);

/* With its origin, and no patch. */
TcIdentity tc_node_identity(const TcNode *node);

/* Whether its message has the trailer `Trunkcast: skip`. */
bool tc_node_asks_to_skip(const TcNode *node);

/* Clean text, masked and redacted. The caller frees it. */
char *tc_history_publishable(const TcHistory *history, const char *clean_text);

typedef enum {
    TC_DIFF_PATHS, /* paths and exact renames, from trees alone: no counts and no patches */
    TC_DIFF_FULL,
} TcDiffDetail;

typedef struct {
    bool only_generated; /* it changes nothing of `[source] paths` but what trunkcast generates */
    TcSha missing;       /* the first object that the clone lacks, or "" */
} TcDiffNotes;

/* Is shown each text file of a full diff, on the worker that counts it. `hunks` are not masked, and
 * `file_count` is the commit's. */
typedef void (*TcInspector)(const TcFileTexts *texts, const char *hunks, guint file_count,
                            TcFileChange *file, void *data);
/* NULL for none. No diff may be under way. */
void tc_history_set_inspector(TcHistory *history, TcInspector inspect, void *data);

/* Fills `files`, `file_count`, `added`, `deleted` and `lacks_diff` of `commit` with what `node`
 * changes against its first parent. An object that the clone lacks is no failure. */
bool tc_history_diff(TcHistory *history, int worker, const TcNode *node, TcDiffDetail detail,
                     TcCommit *commit, TcDiffNotes *notes, GError **error);
