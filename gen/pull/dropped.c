/* Which recorded commits have left the trunk. */
#include "base/error.h"
#include "base/notice.h"
#include "pull/twins.h"

typedef struct {
    TcSource *source;
    GHashTable *absent;  /* the recorded commits that the trunk does not hold */
    GHashTable *dropped; /* those of them that are certainly gone */
} Search;

/* Whether the clone holds this commit, and every later one of the trunk and its branches. */
static bool knows_all_after(TcSource *source, const char *sha)
{
    int position = tc_store_position(source->store, sha);
    if (position < 0 || !tc_history_origin(source->history)->shallow)
        return position >= 0;
    /* What looks like a commit of a branch may be trunk from behind the clone's edge. */
    const TcChainLink *links = (TcChainLink *)source->chain->data;
    if (!g_str_equal(links[position].sha, sha))
        return false;
    for (guint i = position + 1; i < source->chain->len; i++)
        if (links[i].cut)
            return false;
    return true;
}

/* Being absent is not enough: the clone may be shallow, or behind the record. */
static bool is_dropped(const Search *search, const TcEntry *entry)
{
    TcSource *source = search->source;
    const TcOrigin *origin = tc_history_origin(source->history);
    const char *parent = entry->parent ? entry->parent : "";
    if (entry->dropped || g_hash_table_contains(search->dropped, parent))
        return true;
    if (origin->detached || g_hash_table_contains(search->absent, parent))
        return false;
    if (g_str_equal(parent, origin->tip))
        return tc_history_is_abandoned(source->history, entry->key) ||
               tc_history_is_current(source->history);
    if (knows_all_after(source, parent))
        return true;
    /* Nothing ties it to the trunk, so it was rewritten from further back, if the trunk has gone on
     * to a later time. */
    const TcChainLink *tip = tc_source_link(source, source->chain->len - 1);
    return !origin->shallow &&
           (tip->time >= entry->time || tc_history_is_abandoned(source->history, entry->key) ||
            tc_history_is_current(source->history)) &&
           !tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, tip->sha);
}

/* Judges the absent ancestors of `entry` and then itself, whatever their dates. */
static void judge_line(Search *search, GHashTable *judged, const TcEntry *entry)
{
    g_autoptr(GPtrArray) line = g_ptr_array_new();
    for (; entry && g_hash_table_add(judged, (void *)entry);
         entry = entry->parent ? g_hash_table_lookup(search->absent, entry->parent) : NULL)
        g_ptr_array_add(line, (void *)entry);
    for (guint i = line->len; i-- > 0;) {
        entry = line->pdata[i];
        if (is_dropped(search, entry))
            g_hash_table_add(search->dropped, (void *)entry->key);
    }
}

static bool report_dropped(TcSource *source, guint newly_dropped, guint ahead, GError **error)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    if (newly_dropped > 0 && origin->left_recorded_branch)
        return tc_fail_usage(error,
                             "%s is the publication of branch %s, and %s lacks %u of its commits. "
                             "Give that branch a folder of its own with -C DIR",
                             source->config->folder, source->publication->show.branch,
                             origin->branch, newly_dropped);
    if (newly_dropped > 0)
        tc_warn("the history of %s was rewritten, as by a force-push. Published commits that it "
                "dropped: %u. They leave the site, and their pages become stubs",
                origin->branch, newly_dropped);
    if (ahead > 0 && !origin->shallow)
        tc_warn("%s is behind the publication. Published commits that it lacks: %u. Their pages "
                "stay; \"git pull\" may bring them",
                origin->label, ahead);
    return true;
}

bool tc_source_find_dropped(TcSource *source, GError **error)
{
    g_autoptr(GPtrArray) recorded = tc_catalog_list(source->publication->catalog, TC_PAGE_COMMIT);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GHashTable) absent = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) chain = g_hash_table_new(g_str_hash, g_str_equal);
    /* Pages are as a rule those of the newest links, and asking the store about each is slow. */
    for (guint i = source->chain->len; i-- > 0 && g_hash_table_size(chain) < recorded->len;)
        g_hash_table_add(chain, tc_source_link(source, i)->sha);
    for (guint i = 0; i < recorded->len; i++) {
        TcEntry *entry = recorded->pdata[i];
        if (!g_hash_table_contains(chain, entry->key) &&
            tc_store_position(source->store, entry->key) < 0) {
            g_ptr_array_add(missing, entry);
            g_hash_table_insert(absent, (void *)entry->key, entry);
        }
    }

    g_autoptr(GHashTable) dropped = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) judged = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    Search search = {source, absent, dropped};
    guint newly_dropped = 0;
    for (guint i = 0; i < missing->len; i++) {
        const TcEntry *entry = missing->pdata[i];
        judge_line(&search, judged, entry);
        if (g_hash_table_contains(dropped, entry->key)) {
            g_ptr_array_add(gone, (void *)entry);
            newly_dropped += !entry->dropped;
        }
    }
    return report_dropped(source, newly_dropped, missing->len - gone->len, error) &&
           tc_source_find_twins(source, gone, error);
}
