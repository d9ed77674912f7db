/* The store as pull fills it. The chain is the trunk's whole first-parent history, a small row a
 * commit, in which `position` counts from the oldest.
 *
 * A failure of the database is kept, and reported by the next call that takes an error. */
#pragma once
#include "record/holds.h"
#include "store/store.h"

/* Empties the store unless it was made under this `stamp`, and starts a transaction. Freeing the
 * store without tc_store_end undoes what follows. */
void tc_store_begin(TcStore *store, const char *stamp);
bool tc_store_end(TcStore *store, GError **error);
bool tc_store_check(TcStore *store, GError **error);

/* Small named values. The result is the caller's, and NULL if there is none. */
char *tc_store_value(TcStore *store, const char *key);
void tc_store_set_value(TcStore *store, const char *key, const char *value);

typedef enum { TC_STORED_NOTHING, TC_STORED_PATHS, TC_STORED_DIFF } TcStoredDiff;

typedef struct {
    TcSha sha;
    gint64 time;
    TcDay day;
    int position, pr;
    TcHoldReason asks; /* by its message or a redaction, or one of its branch */
    bool withheld;     /* for that or any other reason; not kept in the store */
    bool released;
    bool cut;         /* a shallow clone ends at it, or inside its branch */
    bool has_message; /* the rest tell which facts are stored */
    TcStoredDiff diff;
    bool lacks_diff, only_generated;
} TcChainLink;

/* What the chain keeps beside a link. Lists of names have a line feed after each. */
typedef struct {
    const char *subject, *authors, *newcomers;
    const GPtrArray *branch; /* the hashes that it merged, oldest first; may be NULL */
} TcChainNotes;

/* Forgets the chain and all that depends on it. Whole diffs stay. */
void tc_store_clear_chain(TcStore *store);
void tc_store_add_link(TcStore *store, const TcChainLink *link, const TcChainNotes *notes);
/* Every TcChainLink, oldest first. */
GArray *tc_store_chain(TcStore *store);

/* The position of the link that is, or that merged, the commit with this full hash; else -1. */
int tc_store_position(TcStore *store, const char *sha);
/* The hashes that a link merged, oldest first. */
GPtrArray *tc_store_branch(TcStore *store, int position);

/* Who has been seen so far: a name for each key. The table owns its keys and values. */
GHashTable *tc_store_people(TcStore *store);
void tc_store_put_person(TcStore *store, const char *key, const char *name);

/* Keeps `message`, `parent`, `parent_count`, `branch` and `branch_count`. */
void tc_store_put_message(TcStore *store, int position, const TcCommit *commit);
/* Keeps the files and counts. `missing` is an object whose arrival would tell more, or "". */
void tc_store_put_diff(TcStore *store, const TcCommit *commit, TcStoredDiff diff,
                       bool only_generated, const char *missing);
/* Keeps the parts that are known. */
void tc_store_put_identity(TcStore *store, const char *sha, const TcIdentity *identity);
TcIdentity tc_store_identity(TcStore *store, const char *sha);
void tc_store_forget_diff(TcStore *store, const char *sha);
/* Forgets each diff whose missing object `has_arrived`. */
void tc_store_forget_diffs(TcStore *store, bool (*has_arrived)(const char *sha, void *data),
                           void *data);
/* Forgets the diffs of commits that are not in the chain. */
void tc_store_prune(TcStore *store);

/* What store.h hands out. */
void tc_store_set_trunk(TcStore *store, const GArray *trunk, TcDay whole_since);
void tc_store_set_withheld(TcStore *store, const GArray *chain);
void tc_store_set_dropped(TcStore *store, const GArray *all_dropped);
/* The value that says what that was worked out from. It goes with the chain. */
#define TC_RELEASED_STAMP "released"
void tc_store_set_released(TcStore *store, const GArray *chain);
void tc_store_set_sample(TcStore *store, const GPtrArray *links);

/* Visits the chain's links past the position `after`. `authors` has a line feed after each name. */
typedef void (*TcSubjectVisitor)(int position, const char *subject, const char *authors,
                                 void *data);
void tc_store_visit_subjects(TcStore *store, int after, TcSubjectVisitor visit, void *data);
