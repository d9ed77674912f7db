#include "pull/holding.h"
#include "base/error.h"
#include "base/notice.h"
#include "pull/delay.h"
#include "pull/marking.h"
#include "pull/released.h"
#include <string.h>

typedef struct {
    TcSource *source;
    TcHolds *holds;
    GHashTable *asked_for; /* the TcHolds that the settings or a hidden page still ask for */
    GHashTable *over;      /* the embargoes that have ended */
} Holding;

/* Has `hold` know the commit by all that the clone and the record can tell. Holding a commit of a
 * merged branch holds the merge. */
static bool learn(TcSource *source, TcHold *hold, const char *sha, GError **error)
{
    if (tc_history_has_object(source->history, sha) &&
        !tc_mark_commit(source, hold, sha, true, error))
        return false;
    const TcEntry *page = tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, sha);
    if (page)
        tc_holds_mark_page(source->publication->holds, hold, page);
    int position = tc_store_position(source->store, sha);
    return position < 0 ||
           tc_mark_commit(source, hold, tc_source_link(source, position)->sha, true, error);
}

static TcHold *hold_for(TcHolds *holds, TcHoldReason reason, TcHoldMark mark, const char *text)
{
    TcHold *hold = tc_holds_find(holds, reason, mark, text);
    return hold ? hold : tc_holds_add(holds, reason);
}

/* Of a hash that no hold was made for yet. */
static bool resolve_listed(TcSource *source, const char *hash, TcSha sha, GError **error)
{
    const TcEntry *page = tc_catalog_find_abbreviated(source->publication->catalog, hash);
    if (page)
        return g_strlcpy(sha, page->key, sizeof(TcSha)) > 0;
    if (!tc_source_resolve(source, hash, sha, error))
        return false;
    return tc_store_position(source->store, sha) >= 0 ||
           !tc_history_is_abandoned(source->history, sha) ||
           tc_fail_usage(error,
                         "%s is on no branch, so it was rewritten or dropped before it was held. "
                         "List the hash that it has now, or take it off the list",
                         hash);
}

static bool hold_listed(Holding *holding, const char *hash, GError **error)
{
    TcSource *source = holding->source;
    TcHold *hold = tc_holds_find(holding->holds, TC_HELD_WITHHELD, TC_MARK_LISTED, hash);
    TcSha sha;
    const TcConfig *whole = source->config->several.whole;
    bool is_shared = whole && g_strv_contains((const char *const *)whole->source.withhold, hash);
    if (!hold && !resolve_listed(source, hash, sha, is_shared ? NULL : error)) {
        if (is_shared)
            return true;
        g_prefix_error(error, "[source] withhold: ");
        return false;
    }
    /* One that is known may have been merged since. */
    bool is_found = !hold || tc_history_resolve(source->history, hash, sha, NULL);
    hold = hold ? hold : tc_holds_add(holding->holds, TC_HELD_WITHHELD);
    tc_holds_mark(holding->holds, hold, TC_MARK_LISTED, hash);
    g_hash_table_add(holding->asked_for, hold);
    return !is_found || learn(source, hold, sha, error);
}

static bool hold_pages(Holding *holding, GError **error)
{
    const TcPublication *publication = holding->source->publication;
    g_autoptr(GPtrArray) pages = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        bool is_redacted = tc_redactions_has_commit(publication->redactions, page->key);
        if (!page->hidden && !is_redacted)
            continue;
        TcHold *hold = hold_for(holding->holds, is_redacted ? TC_HELD_REDACTED : TC_HELD_HIDDEN,
                                TC_MARK_LISTED, page->key);
        tc_holds_mark(holding->holds, hold, TC_MARK_LISTED, page->key);
        g_hash_table_add(holding->asked_for, hold);
        if (!learn(holding->source, hold, page->key, error))
            return false;
    }
    return true;
}

static bool is_to_be_told(const TcSource *source, const TcChainLink *link)
{
    for (char **hash = source->config->source.tell; *hash; hash++)
        if (g_str_has_prefix(link->sha, *hash))
            return true;
    return tc_source_is_released(source, link);
}

static bool hold_links(Holding *holding, GError **error)
{
    TcSource *source = holding->source;
    bool has_embargo = false;
    for (guint i = 0; i < holding->holds->list->len; i++)
        has_embargo |= ((TcHold *)holding->holds->list->pdata[i])->reason == TC_HELD_EMBARGOED;
    for (guint i = 0; i < source->chain->len; i++) {
        const TcChainLink *link = tc_source_link(source, i);
        TcHold *embargo = has_embargo ? tc_holds_find(holding->holds, TC_HELD_EMBARGOED,
                                                      TC_MARK_COMMIT, link->sha)
                                      : NULL;
        bool is_free = (embargo || link->asks == TC_HELD_EMBARGOED) && is_to_be_told(source, link);
        if (embargo && is_free)
            g_hash_table_add(holding->over, embargo);
        if (link->asks == TC_NOT_HELD || (link->asks == TC_HELD_EMBARGOED && is_free))
            continue;
        if (!learn(source, hold_for(holding->holds, link->asks, TC_MARK_COMMIT, link->sha),
                   link->sha, error))
            return false;
    }
    return true;
}

static bool is_over(const TcHold *hold, void *data)
{
    const Holding *holding = data;
    const TcConfig *config = holding->source->config;
    /* Without its settings file, a record keeps its own rules. */
    bool may_be_unlisted =
        hold->reason == TC_HELD_WITHHELD && config->has_file && !config->mends_only;
    if (hold->reason == TC_HELD_HIDDEN || may_be_unlisted)
        return !g_hash_table_contains(holding->asked_for, hold);
    return g_hash_table_contains(holding->over, hold);
}

bool tc_source_hold(TcSource *source, GError **error)
{
    g_autoptr(GHashTable) asked_for = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) over = g_hash_table_new(NULL, NULL);
    Holding holding = {source, source->publication->holds, asked_for, over};
    for (char **hash = source->config->source.withhold; *hash; hash++)
        if (!hold_listed(&holding, *hash, error))
            return false;
    if (!hold_pages(&holding, error) || !tc_source_find_released(source, error) ||
        !hold_links(&holding, error))
        return false;
    tc_holds_lift(holding.holds, is_over, &holding);
    if (!tc_source_delay(source, error))
        return false;
    tc_mark_links(source);
    return true;
}

static void add_holds(GPtrArray *found, const GPtrArray *having)
{
    if (having)
        g_ptr_array_extend(found, (GPtrArray *)having, NULL, NULL);
}

static bool find_by_messages(TcSource *source, const TcChainLink *link, GPtrArray *found,
                             GError **error)
{
    g_autoptr(GPtrArray) hashes = tc_store_branch(source->store, link->position);
    g_ptr_array_add(hashes, g_strdup(link->sha));
    for (guint i = 0; i < hashes->len; i++) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, hashes->pdata[i], error);
        if (!node)
            return false;
        tc_hold_words_follow(&source->hold_words, source->publication->holds, node, found);
    }
    return true;
}

static void find_by_patch(TcSource *source, const TcChainLink *link, GPtrArray *found)
{
    const TcHolds *holds = source->publication->holds;
    TcIdentity identity = tc_store_identity(source->store, link->sha);
    add_holds(found, tc_holds_with(holds, TC_MARK_PATCH, identity.patch));
    add_holds(found, tc_holds_with(holds, TC_MARK_PATCH, tc_identity_undone(&identity).patch));
}

/* What came before a held commit is not its pick or its revert, however alike they are. */
static bool precedes_its_commits(const TcSource *source, const TcHold *hold, int position)
{
    for (guint i = 0; i < source->chain->len; i++)
        if (tc_source_link(source, i)->withheld &&
            tc_hold_has(source->publication->holds, hold, TC_MARK_COMMIT,
                        tc_source_link(source, i)->sha))
            return position < (int)i;
    return false;
}

static bool join_holds(TcSource *source, TcChainLink *link, const GPtrArray *found, GError **error)
{
    for (guint i = 0; i < found->len; i++) {
        TcHold *hold = found->pdata[i];
        if (hold->reason == TC_HELD_DELAYED ||
            (tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, link->sha) &&
             precedes_its_commits(source, hold, link->position)))
            continue;
        if (!link->withheld)
            tc_info("%.7s is held back: it repeats or reverts a change that is %s.", link->sha,
                    tc_hold_reason_name(hold->reason));
        link->withheld = true;
        if (!tc_mark_commit(source, hold, link->sha, true, error))
            return false;
    }
    return true;
}

/* Sets `*joined` if any of `links` is held now that was not. Oldest first, so that the revert of a
 * revert follows too. A link with a page was looked at before, unless the holds are new. */
static bool follow(TcSource *source, const GPtrArray *links, bool by_patch, bool *joined,
                   GError **error)
{
    const TcPublication *publication = source->publication;
    *joined = false;
    for (guint i = 0; tc_redactions_count(publication->holds->words) > 0 && i < links->len; i++) {
        TcChainLink *link = links->pdata[i];
        const TcEntry *page = tc_catalog_find(publication->catalog, TC_PAGE_COMMIT, link->sha);
        if (link->withheld || (page && !page->dropped && !publication->holds->unsettled))
            continue;
        g_autoptr(GPtrArray) found = g_ptr_array_new();
        if (by_patch)
            find_by_patch(source, link, found);
        if ((!by_patch && !find_by_messages(source, link, found, error)) ||
            !join_holds(source, link, found, error))
            return false;
        *joined |= link->withheld;
    }
    if (*joined)
        tc_mark_links(source);
    return true;
}

bool tc_source_gather(TcSource *source, const GPtrArray *links, TcDiffDetail detail, GError **error)
{
    for (bool joined = true; joined;) {
        g_autoptr(GPtrArray) told = g_ptr_array_new();
        if (!follow(source, links, false, &joined, error))
            return false;
        for (guint i = 0; i < links->len; i++)
            if (!((const TcChainLink *)links->pdata[i])->withheld)
                g_ptr_array_add(told, links->pdata[i]);
        if (!tc_source_read_facts(source, told, detail, error) ||
            !follow(source, told, true, &joined, error))
            return false;
    }
    return true;
}

void tc_source_mention_held(const TcSource *source, const GPtrArray *links)
{
    for (guint i = 0; i < links->len; i++) {
        const TcChainLink *link = links->pdata[i];
        if (link->withheld && link->asks == TC_HELD_EMBARGOED &&
            tc_holds_reason(source->publication->holds, link->sha) == TC_HELD_EMBARGOED)
            tc_warn("%.12s says that it is under embargo, so it is held back until a release has "
                    "it. To tell it sooner, set \"tell = %.12s\" in [source]",
                    link->sha, link->sha);
    }
}
