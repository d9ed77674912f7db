#include "pull/released.h"
#include "pull/days.h"
#include "pull/sides.h"
#include "pull/tags.h"

/* A branch that parted so many commits before the newest release is not searched for picks. */
enum { MAX_PICK_DISTANCE = 2000 };

/* Tags from before the publication's days are taken to be as public as their commits. */
static bool is_pushed(TcSource *source, const TcTag *tag)
{
    const TcPublication *publication = source->publication;
    const TcChainLink *tip = tc_source_link(source, source->chain->len - 1);
    TcDay since = publication->show.since ? publication->show.since : tip->day - TC_FIRST_RUN_DAYS;
    if (!tc_history_origin(source->history)->remote ||
        tc_day_of(tag->time, publication->zone) < since ||
        tc_catalog_find_release(publication->catalog, tag->name))
        return true;
    GHashTable *refs = tc_history_ask_remote(source->history);
    g_autofree char *ref = g_strconcat("refs/tags/", tag->name, NULL);
    return refs ? g_hash_table_contains(refs, ref)
                : tc_history_is_pushed(source->history, tag->sha);
}

/* The hashes that releases are tagged at, borrowed from `list`. */
static GPtrArray *tagged_hashes(TcSource *source, const GPtrArray *list)
{
    GPtrArray *hashes = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++) {
        const GPtrArray *tags = ((const TcSeries *)list->pdata[i])->tags;
        for (guint j = 0; j < tags->len; j++)
            if (is_pushed(source, tags->pdata[j]))
                g_ptr_array_add(hashes, ((TcTag *)tags->pdata[j])->sha);
    }
    return hashes;
}

/* A fix under embargo may reach the trunk after the release that has its pick. */
static char *stamp_of(const TcSource *source, const GPtrArray *hashes)
{
    g_autoptr(GString) text = g_string_new(source->is_tagging ? "tagging" : "");
    for (guint i = 0; i < hashes->len; i++)
        g_string_append(text, hashes->pdata[i]);
    for (guint i = 0; i < source->chain->len; i++) {
        const TcChainLink *link = tc_source_link(source, i);
        if (link->asks == TC_HELD_EMBARGOED)
            g_string_append(text, link->sha);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

static bool mark_released(TcSource *source, const GPtrArray *hashes, GError **error)
{
    g_autoptr(TcSides) sides = tc_sides_new(source);
    g_autofree TcSidePosition *places = g_new(TcSidePosition, hashes->len);
    int reach = source->is_tagging ? G_MAXINT : -1;
    for (guint i = 0; i < hashes->len; i++) {
        if (!tc_sides_place(sides, hashes->pdata[i], &places[i], error))
            return false;
        reach = MAX(reach, places[i].reach);
    }
    TcChainLink *links = (TcChainLink *)source->chain->data;
    for (guint i = 0; i < source->chain->len; i++)
        links[i].released = links[i].position <= reach;

    /* Older release branches may have picks of what came later, too. */
    g_autoptr(GHashTable) line = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < hashes->len; i++)
        if (places[i].reach >= reach - MAX_PICK_DISTANCE &&
            !tc_sides_own_line(sides, hashes->pdata[i], line, error))
            return false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, line);
    for (void *sha = NULL; g_hash_table_iter_next(&iterator, &sha, NULL);) {
        int original = -1;
        if (!tc_sides_original(sides, sha, &original, error))
            return false;
        if (original >= 0)
            links[original].released = true;
    }
    return true;
}

bool tc_source_find_released(TcSource *source, GError **error)
{
    g_autoptr(GPtrArray) list = tc_series_list(source, error);
    if (!list)
        return false;
    g_autoptr(GPtrArray) hashes = tagged_hashes(source, list);
    g_autofree char *stamp = stamp_of(source, hashes);
    g_autofree char *stored_stamp = tc_store_value(source->store, TC_RELEASED_STAMP);
    if (g_strcmp0(stamp, stored_stamp) == 0)
        return true;
    if (!mark_released(source, hashes, error))
        return false;
    tc_store_set_released(source->store, source->chain);
    tc_store_set_value(source->store, TC_RELEASED_STAMP, stamp);
    return true;
}

bool tc_source_is_released(const TcSource *source, const TcChainLink *link)
{
    g_autoptr(GPtrArray) pages = tc_catalog_list(source->publication->catalog, TC_PAGE_RELEASE);
    for (guint i = 0; !link->released && i < pages->len; i++)
        if (g_strv_contains(((const TcEntry *)pages->pdata[i])->commits, link->sha))
            return true;
    return link->released;
}
