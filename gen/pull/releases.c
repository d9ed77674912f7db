#include "pull/releases.h"
#include "base/notice.h"
#include "pull/ranges.h"
#include "pull/release_facts.h"
#include "store/releases.h"

/* Of the commits before the publication's first day, this many of the newest are read whole. Older
 * ones are judged by their messages and paths, at a fifth of the cost. */
enum { WHOLE_DIFFS = 100, COMPARED_RELEASES = 50 };

#define STAMP_KEY "releases stamp"

static bool is_within(const TcSource *source, gint64 time, TcDay since, TcDay until)
{
    TcDay day = tc_day_of(time, source->publication->zone);
    return day >= since && day <= until;
}

/* Changes with all that the stored releases depend on. NULL if these days have no release. */
static char *stamp_of(const TcSource *source, const GPtrArray *list, TcDay since, TcDay until)
{
    g_autofree char *chain = tc_store_value(source->store, "chain");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s %d", chain, tc_history_origin(source->history)->tip,
                    source->config->source.delay);
    for (guint i = 0; i < source->chain->len; i++)
        if (tc_source_link(source, i)->withheld)
            g_string_append_printf(text, " %u", i);
    g_string_append(text, tc_redactions_stamp(source->publication->holds->words));
    bool has_release = false;
    for (guint i = 0; i < list->len; i++) {
        const GPtrArray *tags = ((const TcSeries *)list->pdata[i])->releases;
        for (guint j = 0; j < tags->len; j++) {
            const TcTag *tag = tags->pdata[j];
            bool within = is_within(source, tag->time, since, until);
            g_string_append_printf(text, " %s %s %d", tag->name, tag->sha, within);
            has_release |= within;
        }
    }
    return has_release ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1) : NULL;
}

static bool forge_answered(TcStore *store)
{
    g_autoptr(GArray) trunk = tc_store_trunk(store, NULL);
    for (guint i = 0; trunk && i < trunk->len; i++)
        if (g_array_index(trunk, TcTrunkCommit, i).lacks_forge)
            return false;
    return true;
}

/* The names of the remote's tags as a set of refs; NULL where nobody can tell. */
static GHashTable *remote_tags(TcSource *source)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    if (!origin->fetched) {
        GHashTable *refs = tc_history_ask_remote(source->history);
        return refs ? g_hash_table_ref(refs) : NULL;
    }
    g_autoptr(GPtrArray) names =
        source->config->offline ? NULL : tc_history_remote_tags(source->history, NULL);
    GHashTable *refs = names ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
    for (guint i = 0; names && i < names->len; i++)
        g_hash_table_add(refs, g_strconcat("refs/tags/", names->pdata[i], NULL));
    return refs;
}

static bool remote_lacks(GHashTable *remote, const char *tag)
{
    g_autofree char *ref = g_strconcat("refs/tags/", tag, NULL);
    return remote && !g_hash_table_contains(remote, ref);
}

/* A clone may simply lack a tag, so only the remote's answer withdraws a release. */
static void find_withdrawn(TcSource *source, GHashTable *remote)
{
    g_autoptr(GPtrArray) pages = tc_catalog_list(source->publication->catalog, TC_PAGE_RELEASE);
    g_autoptr(GPtrArray) withdrawn = g_ptr_array_new();
    const TcOrigin *origin = tc_history_origin(source->history);
    const TcEntry *newest_missing = NULL;
    guint missing = 0;
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        if (!page->tag || page->hidden)
            continue;
        if (remote_lacks(remote, page->tag))
            g_ptr_array_add(withdrawn, (char *)page->tag);
        g_autoptr(TcTag) tag = remote ? NULL : tc_tag_read(source, page->tag);
        if (!remote && !tag && !origin->shallow && !origin->fetched) {
            newest_missing = page;
            missing++;
        }
    }
    tc_store_set_withdrawn(source->store, withdrawn);
    if (newest_missing)
        tc_warn("Release pages whose tag %s does not have: %u. The newest is content/%s. They stay "
                "published: delete each that was withdrawn, or else fetch the tags",
                origin->label, missing, newest_missing->path);
}

/* The remote has the name, but this clone may have moved it to work that it has not pushed. */
static bool was_moved_here(TcSource *source, GHashTable *remote, const TcTag *tag)
{
    if (!tc_history_origin(source->history)->remote ||
        tc_store_position(source->store, tag->sha) >= 0)
        return false;
    g_autofree char *ref = g_strconcat("refs/tags/", tag->name, NULL);
    g_autofree char *peeled = g_strconcat(ref, "^{}", NULL);
    if (remote && (g_strcmp0(g_hash_table_lookup(remote, ref), tag->sha) == 0 ||
                   g_strcmp0(g_hash_table_lookup(remote, peeled), tag->sha) == 0))
        return false;
    return !tc_history_is_pushed(source->history, tag->sha) &&
           (remote || !tc_history_is_abandoned(source->history, tag->sha));
}

/* A tag that the remote does not have is nobody's release yet, or any more. */
static void drop_local_tags(TcSource *source, GPtrArray *list, GHashTable *remote, TcDay since)
{
    for (guint i = 0; i < list->len; i++) {
        TcSeries *series = list->pdata[i];
        g_autoptr(GPtrArray) local = g_ptr_array_new();
        for (guint j = 0; j < series->tags->len; j++) {
            TcTag *tag = series->tags->pdata[j];
            bool is_new = tc_day_of(tag->time, source->publication->zone) >= since &&
                          !tc_catalog_find_release(source->publication->catalog, tag->name);
            bool is_named = remote ? !remote_lacks(remote, tag->name)
                                   : !is_new || tc_history_is_pushed(source->history, tag->sha);
            if (is_named && (tc_history_origin(source->history)->fetched ||
                             tc_day_of(tag->time, source->publication->zone) < since ||
                             !was_moved_here(source, remote, tag)))
                continue;
            if (is_new && !tc_history_origin(source->history)->fetched)
                tc_info("Tag %s is not pushed, so it is no release yet.", tag->name);
            g_ptr_array_add(local, tag);
        }
        tc_series_remove(source, series, local);
    }
}

static bool has_any_release(const TcSource *source, const GPtrArray *list, TcDay since, TcDay until)
{
    g_autoptr(GPtrArray) pages = tc_catalog_list(source->publication->catalog, TC_PAGE_RELEASE);
    g_autofree char *stamp = stamp_of(source, list, since, until);
    return stamp || pages->len > 0;
}

static bool add_releases(TcSides *sides, const TcSeries *series, TcDays days, GPtrArray *all,
                         GError **error)
{
    TcSource *source = tc_sides_source(sides);
    g_autoptr(TcTag) tip = tc_ranges_tip(source, NULL);
    g_autoptr(GPtrArray) releases = tc_ranges_outline(sides, series, tip, false, error);
    for (guint i = releases ? releases->len : 0; i-- > 0;) {
        const TcRelease *release = releases->pdata[i];
        if (!release->tag || !is_within(source, release->time, days.since, days.until))
            g_ptr_array_remove_index(releases, i);
    }
    TcReleaseDetail detail = {.whole_diffs = WHOLE_DIFFS,
                              .compared = COMPARED_RELEASES,
                              .ask_forge = forge_answered(source->store),
                              .finds_own_notes = true};
    if (!releases || !tc_releases_read(sides, series, releases, detail, error))
        return false;
    for (guint i = releases->len; *source->config->source.paths && i-- > 0;)
        if (((const TcRelease *)releases->pdata[i])->commits->len == 0)
            g_ptr_array_remove_index(releases, i);
    g_ptr_array_extend_and_steal(all, g_steal_pointer(&releases));
    return true;
}

bool tc_source_releases(TcSource *source, TcDay since, TcDay until, GError **error)
{
    g_autoptr(GPtrArray) list = tc_series_list(source, error);
    if (!list)
        return false;
    g_autoptr(GHashTable) remote =
        has_any_release(source, list, since, until) ? remote_tags(source) : NULL;
    find_withdrawn(source, remote);
    drop_local_tags(source, list, remote, since);
    g_autofree char *stamp = stamp_of(source, list, since, until);
    g_autofree char *stored_stamp = tc_store_value(source->store, STAMP_KEY);
    if (stamp && g_strcmp0(stamp, stored_stamp) == 0 && !source->config->rewrite)
        return true;

    g_autoptr(GPtrArray) releases = tc_releases_new();
    g_autoptr(TcSides) sides = tc_sides_new(source);
    for (guint i = 0; stamp && i < list->len; i++)
        if (!add_releases(sides, list->pdata[i], (TcDays){.since = since, .until = until}, releases,
                          error))
            return false;
    bool is_final = true;
    for (guint i = 0; i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        is_final = is_final && !release->lacks_diff && !release->lacks_forge;
    }
    tc_store_set_releases(source->store, releases);
    tc_store_set_value(source->store, STAMP_KEY, is_final ? stamp : NULL);
    return true;
}
