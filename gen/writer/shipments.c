#include "writer/shipments.h"
#include "base/version.h"
#include "store/releases.h"
#include "writer/releases.h"

static int compare_releases(gconstpointer a, gconstpointer b)
{
    const TcShipped *first = *(TcShipped *const *)a, *second = *(TcShipped *const *)b;
    int order = g_strcmp0(first->announcement->package, second->announcement->package);
    g_autoptr(TcVersion) one = tc_version_parse(first->tag);
    g_autoptr(TcVersion) other = tc_version_parse(second->tag);
    if (order == 0)
        order = !one - !other;
    if (order == 0 && one)
        order = tc_version_compare(other, one);
    if (order == 0 && one)
        order = one->pre_release - other->pre_release;
    return order ? order : strcmp(second->tag, first->tag);
}

GPtrArray *tc_shipments_published(TcCatalog *catalog, TcDay since, TcDay until, GError **error)
{
    g_autoptr(GPtrArray) releases = g_ptr_array_new_with_free_func((GDestroyNotify)tc_shipped_free);
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_RELEASE);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->day < since || entry->day > until || !tc_entry_is_listed(entry))
            continue;
        g_autoptr(TcPage) page = tc_catalog_read(catalog, entry, error);
        if (!page)
            return NULL;
        g_ptr_array_add(releases, tc_shipped_new(page->front, true));
    }
    g_ptr_array_sort(releases, compare_releases);
    return g_steal_pointer(&releases);
}

GPtrArray *tc_shipments_known(TcWriter *writer, TcDay since, TcDay until, GError **error)
{
    const TcPublication *publication = writer->publication;
    g_autoptr(GPtrArray) releases =
        tc_shipments_published(publication->catalog, since, until, error);
    g_autoptr(GPtrArray) stored = tc_store_releases(writer->store);
    for (guint i = 0; releases && i < stored->len; i++) {
        const TcRelease *release = stored->pdata[i];
        TcDay day = tc_day_of(release->time, publication->zone);
        g_autofree char *key = tc_release_key(release->tag);
        if (day < since || day > until ||
            tc_catalog_find(publication->catalog, TC_PAGE_RELEASE, key))
            continue;
        g_autoptr(TcReleaseDraft) draft =
            tc_writer_draft_release(writer, release, (TcNotesStyle){0}, error);
        if (!draft)
            return NULL;
        g_autoptr(cJSON) front = tc_release_front(draft, publication->zone);
        g_ptr_array_add(releases, tc_shipped_new(front, false));
    }
    if (releases)
        g_ptr_array_sort(releases, compare_releases);
    return g_steal_pointer(&releases);
}
