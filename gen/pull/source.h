/* What every part of the pull stage works with: the repository, and its trunk indexed in the
 * store. */
#pragma once
#include "code/code.h"
#include "history/history.h"
#include "pull/hold_words.h"
#include "pull/pull.h"
#include "store/chain.h"

#define TC_SAMPLE_COMMITS 1000

typedef struct {
    TcPublication *publication;
    const TcConfig *config;
    TcStore *store;
    TcHistory *history;
    TcProfile *profile;
    TcForge forge; /* as found now; the show has it once it is described */
    GArray *chain; /* TcChainLink: the whole first-parent chain, oldest first, once indexed */
    TcCode *code;  /* see tc_source_code */
    TcHoldWords hold_words;
    GHashTable
        *twins; /* the hash of a link with no page, to the TcEntry that it was rewritten from */
    bool is_indexed_afresh; /* so who is who may have changed */
    bool is_tagging;        /* what is not released yet is about to be */
    bool exhausted;         /* fetching more brought nothing: the remote is itself shallow */
} TcSource;

/* Opens the repository. Of `options`, only those for a URL are read. Borrows its arguments. */
TcSource *tc_source_open(TcPublication *publication, TcStore *store, TcHistoryOptions options,
                         GError **error);
void tc_source_free(TcSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSource, tc_source_free)

static inline TcChainLink *tc_source_link(const TcSource *source, guint position)
{
    return &g_array_index(source->chain, TcChainLink, position);
}

/* The reader of the repository's code, which keeps what it has read. Borrowed. */
TcCode *tc_source_code(TcSource *source, GError **error);

/* Indexes the first-parent chain that ends at `tip`, and sets `chain`. It reads only what is new
 * if the chain continues the indexed one; else it starts again, and keeps the diffs. */
bool tc_source_index(TcSource *source, const char *tip, GError **error);

/* For a URL that is not yet whole: fetches `depth` more generations (0 for all), and indexes the
 * trunk again. */
bool tc_source_may_deepen(const TcSource *source);
bool tc_source_deepen(TcSource *source, int depth, GError **error);

/* As tc_history_resolve, but it fetches the rest of a URL before giving up. */
bool tc_source_resolve(TcSource *source, const char *revision, TcSha sha, GError **error);

/* A commit's files and identity, read now and stored nowhere. `only_generated` may be NULL. */
TcCommit *tc_source_diff(TcSource *source, const TcNode *node, TcDiffDetail detail,
                         bool *only_generated, GError **error);

/* Stores, on every core, the facts of these links (borrowed from `chain`, oldest first, none
 * withheld), so that tc_store_commit finds them, and brings the links up to date. */
bool tc_source_read_facts(TcSource *source, const GPtrArray *links, TcDiffDetail detail,
                          GError **error);

/* Gathers the sample that ends at the chain's position `last`, unless areas.json exists. */
bool tc_source_sample(TcSource *source, guint last, GError **error);
bool tc_source_wants_sample(const TcConfig *config);

/* Fails unless the repository is the publication's. */
bool tc_source_check_identity(TcSource *source, GError **error);

/* Fills the show's name, branch and forge, in memory, and its id if it has none. */
void tc_source_describe(TcSource *source);

/* Stores which recorded commits a force-push has dropped, finds their twins, and warns of new ones.
 * Fails if they are missing only because another branch was asked for. */
bool tc_source_find_dropped(TcSource *source, GError **error);

/* Asks the forge, if its API is in use, about the pull requests of `trunk` (TcTrunkCommits), and
 * sets their `lacks_forge`. `for_record` spares the commits whose pages are finished, and adds the
 * pull requests of the weeks that are open. A failure is one warning. */
void tc_source_enrich(TcSource *source, GArray *trunk, bool for_record);
