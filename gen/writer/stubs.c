#include "writer/stubs.h"
#include "base/notice.h"
#include "content/parts.h"

static void set_or_remove(cJSON *front, const char *key, cJSON *value)
{
    if (value)
        tc_json_set(front, key, value);
    else
        cJSON_DeleteItemFromObjectCaseSensitive(front, key);
}

static void set_fate(cJSON *front, const char *twin, bool reworded)
{
    tc_json_set_bool(front, "dropped", true);
    set_or_remove(front, "twin", twin ? cJSON_CreateString(twin) : NULL);
    set_or_remove(front, "reworded", twin && reworded ? cJSON_CreateTrue() : NULL);
}

static bool flag_edited(TcWriter *writer, const TcEntry *entry, const char *twin, bool reworded,
                        GError **error)
{
    if (!entry->dropped && !entry->hidden)
        tc_warn("content/%s was edited, so it keeps its text, off the site: its commit has left "
                "the trunk. Delete the file if the text must go.",
                entry->path);
    g_autoptr(TcPage) page = tc_catalog_read(writer->publication->catalog, entry, error);
    if (page)
        set_fate(page->front, twin, reworded);
    return page && tc_writer_amend(writer, entry, page, error);
}

static bool write_stub(TcWriter *writer, const TcEntry *entry, const TcDropped *dropped,
                       GError **error)
{
    const char *twin =
        *dropped->twin && tc_may_tell(writer->publication->holds, dropped->twin, NULL)
            ? dropped->twin
            : NULL;
    if (entry->dropped && g_strcmp0(entry->twin, twin) == 0)
        return true;
    if (entry->edited)
        return flag_edited(writer, entry, twin, dropped->reworded, error);
    g_autoptr(cJSON) front = cJSON_CreateObject();
    tc_json_set_string(front, "type", "commit");
    tc_json_take_string(front, "title", g_strndup(entry->key, TC_SHORT_HASH_DIGITS));
    tc_json_set_string(front, "date", tc_time_rfc3339(entry->time, writer->publication->zone).text);
    tc_json_set_string(front, "day", tc_day_iso(entry->day).text);
    tc_json_set_string(front, "sha", entry->key);
    if (*dropped->identity.origin)
        tc_json_take_string(front, "identity", tc_identity_print(&dropped->identity));
    set_fate(front, twin, dropped->reworded);
    char *body = tc_writer_render(writer, "text/dropped.md", front, error);
    g_autoptr(TcPage) page = body ? tc_page_new(g_steal_pointer(&front), body) : NULL;
    return page && tc_writer_put(writer, TC_PAGE_COMMIT, entry->key, entry->day, page, error);
}

bool tc_write_stubs(TcWriter *writer, GError **error)
{
    TcCatalog *catalog = writer->publication->catalog;
    g_autoptr(GArray) all_dropped = tc_store_dropped(writer->store);
    for (guint i = 0; i < all_dropped->len; i++) {
        const TcDropped *dropped = &g_array_index(all_dropped, TcDropped, i);
        const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, dropped->sha);
        if (entry && !write_stub(writer, entry, dropped, error))
            return false;
    }
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->dropped && entry->edited && tc_trunk_find(writer->trunk, entry->key) &&
            !tc_writer_flag(writer, entry, "dropped", false, error))
            return false;
    }
    return true;
}

/* A redaction learns from the commit's page what to cut out of these. */
static bool is_told_by_barred_page(const TcPublication *repository, const char *hash)
{
    TcCatalog *catalog = (repository->part.whole ? repository->part.whole : repository)->catalog;
    g_autofree char *sha = tc_reference_new(hash, tc_repository_mark(repository));
    g_autoptr(GPtrArray) entries = tc_catalog_entries(catalog);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->barred && g_strv_contains(entry->commits, sha))
            return true;
    }
    return false;
}

static bool must_go(const TcWriter *writer, const TcEntry *entry)
{
    const TcPublication *publication = writer->publication;
    /* A redaction learns the commit's words from its page, and deletes that last. */
    if (tc_redactions_has_commit(publication->redactions, entry->key))
        return !tc_redactions_are_unfinished(publication->redactions);
    if (entry->edited)
        return false;
    const TcTrunkCommit *commit = tc_trunk_find(writer->trunk, entry->key);
    return tc_holds_reason(publication->holds, entry->key) == TC_HELD_REDACTED ||
           (commit && !commit->lacks_diff && !entry->retold &&
            !is_told_by_barred_page(publication, entry->key));
}

bool tc_remove_held(TcWriter *writer, GError **error)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(writer->publication->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->held_back && must_go(writer, entry) &&
            !tc_catalog_remove(writer->publication->catalog, entry, error))
            return false;
    }
    return true;
}
