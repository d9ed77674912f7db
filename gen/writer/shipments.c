#include "writer/shipments.h"
#include "base/version.h"
#include "content/parts.h"
#include "store/releases.h"
#include "writer/releases.h"

static int compare_releases(gconstpointer a, gconstpointer b)
{
    const TcShipped *first = *(TcShipped *const *)a, *second = *(TcShipped *const *)b;
    int order = g_strcmp0(first->announcement->package, second->announcement->package);
    g_autofree char *first_tag = tc_reference_name(first->tag);
    g_autofree char *second_tag = tc_reference_name(second->tag);
    g_autoptr(TcVersion) one = tc_version_parse(first_tag);
    g_autoptr(TcVersion) other = tc_version_parse(second_tag);
    if (order == 0)
        order = g_strcmp0(first->home.name, second->home.name);
    if (order == 0)
        order = !one - !other;
    if (order == 0 && one)
        order = tc_version_compare(other, one);
    if (order == 0 && one)
        order = one->pre_release - other->pre_release;
    return order ? order : strcmp(second->tag, first->tag);
}

static TcShipped *new_shipped(const TcPublication *publication, const TcPublication *repository,
                              const cJSON *front, const char *key)
{
    if (!publication->parts)
        return tc_shipped_new(front, "", (TcHome){0}, key);
    TcHome home = {tc_repository_name(repository), &repository->show.forge};
    return tc_shipped_new(front, tc_repository_mark(repository), home, key);
}

GPtrArray *tc_shipments_published(const TcPublication *publication, TcDay since, TcDay until,
                                  GError **error)
{
    TcCatalog *catalog = publication->catalog;
    g_autoptr(GPtrArray) releases = g_ptr_array_new_with_free_func((GDestroyNotify)tc_shipped_free);
    g_autoptr(GPtrArray) entries = tc_catalog_list(catalog, TC_PAGE_RELEASE);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->day < since || entry->day > until || !tc_entry_is_listed(entry))
            continue;
        g_autoptr(TcPage) page = tc_catalog_read(catalog, entry, error);
        if (!page)
            return NULL;
        g_ptr_array_add(releases,
                        new_shipped(publication, tc_repository_of(publication, entry->key),
                                    page->front, entry->key));
    }
    g_ptr_array_sort(releases, compare_releases);
    return g_steal_pointer(&releases);
}

static bool add_stored(const TcPublication *whole, TcWriter *writer, TcDay since, TcDay until,
                       GPtrArray *releases, GError **error)
{
    const TcPublication *publication = writer->publication;
    g_autoptr(GPtrArray) stored = tc_store_releases(writer->store);
    for (guint i = 0; i < stored->len; i++) {
        const TcRelease *release = stored->pdata[i];
        TcDay day = tc_day_of(release->time, publication->zone);
        const TcEntry *page = tc_catalog_find_release(publication->catalog, release->tag);
        if (day < since || day > until || (page && (!publication->config->narrows || page->hidden)))
            continue;
        g_autoptr(TcReleaseDraft) draft =
            tc_writer_draft_release(writer, release, (TcNotesStyle){0}, error);
        if (!draft)
            return false;
        g_autoptr(cJSON) front = tc_release_front(draft, publication->zone);
        g_ptr_array_add(releases, new_shipped(whole, publication, front,
                                              page && tc_entry_is_listed(page) ? page->key : NULL));
    }
    return true;
}

GPtrArray *tc_shipments_known(TcWriter *writer, TcDay since, TcDay until, GError **error)
{
    const TcPublication *publication = writer->publication;
    g_autoptr(GPtrArray) releases =
        publication->config->narrows
            ? g_ptr_array_new_with_free_func((GDestroyNotify)tc_shipped_free)
            : tc_shipments_published(publication, since, until, error);
    for (guint i = 0; releases && i < tc_repository_count(publication); i++) {
        TcWriter *own = tc_writer_of(writer, tc_repository_at(publication, i));
        if (own && !add_stored(publication, own, since, until, releases, error))
            return NULL;
    }
    if (releases)
        g_ptr_array_sort(releases, compare_releases);
    return g_steal_pointer(&releases);
}
