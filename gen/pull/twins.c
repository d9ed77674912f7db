#include "pull/twins.h"

typedef struct {
    TcSource *source;
    GArray *dropped;        /* TcDropped */
    const GPtrArray *pages; /* the TcEntry of each */
    GHashTable *seeking;    /* a digest or a moment to a GArray of places in `dropped` */
    guint sought;           /* how many have no twin yet */
} Search;

static void seek_by(Search *search, const char *key, guint place)
{
    if (!*key)
        return;
    GArray *places = g_hash_table_lookup(search->seeking, key);
    if (!places)
        g_hash_table_insert(search->seeking, g_strdup(key),
                            places = g_array_new(false, false, sizeof(guint)));
    g_array_append_val(places, place);
}

/* All that is left to know a commit by whose page has no identity. A purge keeps both. */
static char *moment_of(gint64 time, const char *author)
{
    return g_strdup_printf("%" G_GINT64_FORMAT " %s", time, author ? author : "");
}

static void seek(Search *search, const TcEntry *page)
{
    TcSource *source = search->source;
    TcDropped dropped = {.identity = tc_identity_parse(page->identity)};
    g_strlcpy(dropped.sha, page->key, sizeof dropped.sha);
    g_autoptr(TcNode) node =
        page->identity ? NULL : tc_history_node(source->history, 0, page->key, NULL);
    g_autoptr(TcCommit) commit =
        node ? tc_source_diff(source, node, TC_DIFF_FULL, NULL, NULL) : NULL;
    if (commit)
        dropped.identity = commit->identity;

    const TcEntry *twin = tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, page->twin);
    if (twin && tc_store_position(source->store, twin->key) >= 0) {
        g_strlcpy(dropped.twin, twin->key, sizeof dropped.twin);
        dropped.reworded = page->reworded;
    } else {
        g_autofree char *moment = moment_of(page->time, page->authors[0]);
        seek_by(search, *dropped.identity.origin ? dropped.identity.origin : moment,
                search->dropped->len);
        seek_by(search, dropped.identity.patch, search->dropped->len);
        search->sought++;
    }
    g_array_append_val(search->dropped, dropped);
}

/* Several stubs find one twin where a commit was rewritten several times. */
static void pair(Search *search, const char *key, const TcChainLink *link, bool reworded)
{
    const GArray *places = g_hash_table_lookup(search->seeking, key);
    for (guint i = 0; places && i < places->len; i++) {
        guint place = g_array_index(places, guint, i);
        TcDropped *dropped = &g_array_index(search->dropped, TcDropped, place);
        const TcEntry *page = search->pages->pdata[place];
        bool is_taken = g_hash_table_contains(search->source->twins, link->sha);
        if (*dropped->twin || (is_taken && !page->dropped && !page->identity))
            continue;
        g_strlcpy(dropped->twin, link->sha, sizeof dropped->twin);
        dropped->reworded = reworded;
        search->sought--;
        g_hash_table_insert(search->source->twins, g_strdup(link->sha), (void *)page);
    }
}

static bool compare(Search *search, const TcChainLink *link, bool by_patch, GError **error)
{
    g_autoptr(TcNode) node = tc_history_node(search->source->history, 0, link->sha, error);
    if (!node)
        return false;
    if (!by_patch) {
        g_autofree char *moment = moment_of(node->time, tc_node_author(node));
        pair(search, tc_node_identity(node).origin, link, false);
        pair(search, moment, link, true);
        return true;
    }
    g_autoptr(TcCommit) commit = tc_source_diff(search->source, node, TC_DIFF_FULL, NULL, error);
    if (commit)
        pair(search, commit->identity.patch, link, true);
    return commit != NULL;
}

bool tc_source_find_twins(TcSource *source, const GPtrArray *dropped, GError **error)
{
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(TcDropped));
    g_autoptr(GHashTable) seeking =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Search search = {source, found, dropped, seeking, 0};
    for (guint i = 0; i < dropped->len; i++)
        seek(&search, dropped->pdata[i]);
    /* Messages first, which are surer and spare most diffs. */
    for (int by_patch = 0; by_patch <= 1; by_patch++) {
        for (guint i = 0; search.sought > 0 && i < source->chain->len; i++) {
            const TcChainLink *link = tc_source_link(source, i);
            if (link->day < source->publication->show.since ||
                (by_patch && g_hash_table_contains(source->twins, link->sha)) ||
                tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, link->sha))
                continue;
            if (!compare(&search, link, by_patch, error))
                return false;
        }
    }
    tc_store_set_dropped(source->store, found);
    return true;
}
