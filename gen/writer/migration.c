#include "writer/migration.h"
#include "base/jobs.h"
#include "base/text.h"

typedef struct {
    TcWriter *writer;
    GPtrArray *entries; /* TcEntry */
} Migration;

/* A key that `from` lacks is taken away. */
static void take_key(cJSON *to, cJSON *from, const char *key)
{
    cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(from, key);
    if (value)
        tc_json_set(to, key, value);
    else
        cJSON_DeleteItemFromObjectCaseSensitive(to, key);
}

static bool migrate_page(size_t index, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    TcWriter *writer = ((const Migration *)data)->writer;
    const TcEntry *entry = ((const Migration *)data)->entries->pdata[index];
    g_autoptr(TcCommit) commit = tc_store_commit(writer->store, entry->key, error);
    g_autoptr(TcPage) page =
        commit ? tc_catalog_read(writer->publication->catalog, entry, error) : NULL;
    if (!page)
        return false;
    g_autoptr(TcStory) story = tc_editor_story(writer->editor, commit);
    g_autoptr(cJSON) front = tc_story_to_front(story);
    take_key(page->front, front, "interface");
    cJSON *details = tc_json_get(page->front, "story");
    /* A person may have corrected what is there, so their page is only added to. */
    g_autoptr(GPtrArray) paths = tc_json_strings(entry->edited ? page->front : NULL, "paths");
    for (guint i = 0; i < story->paths->len; i++)
        if (!entry->edited || !tc_strings_contain(paths, story->paths->pdata[i]))
            g_ptr_array_add(paths, g_strdup(story->paths->pdata[i]));
    if (paths->len > 0)
        tc_json_set_strings(page->front, "paths", paths);
    static const char *const keys[] = {"notices", "more_breaks", "unread", "new_symbols",
                                       "symbols"};
    for (size_t i = 0; cJSON_IsObject(details) && i < G_N_ELEMENTS(keys); i++)
        if (!entry->edited || !tc_json_get(details, keys[i]))
            take_key(details, tc_json_get(front, "story"), keys[i]);
    return tc_writer_amend(writer, entry, page, error);
}

bool tc_migrate_pages(TcWriter *writer, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint i = 0; i < writer->trunk->commits->len; i++) {
        const TcTrunkCommit *commit = &g_array_index(writer->trunk->commits, TcTrunkCommit, i);
        const TcEntry *entry =
            tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, commit->sha);
        if (tc_entry_is_listed(entry) && entry->lacks_interface && !commit->withheld &&
            !commit->lacks_diff)
            g_ptr_array_add(entries, (void *)entry);
    }
    return tc_jobs_run(entries->len > 0 ? "Completing older pages" : NULL, entries->len,
                       writer->publication->config->jobs, migrate_page,
                       &(Migration){writer, entries}, error);
}
