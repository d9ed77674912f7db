#include "writer/parts.h"
#include "base/jobs.h"
#include "base/notice.h"
#include "base/own_files.h"
#include "content/parts.h"
#include "content/telling.h"
#include "store/parts.h"
#include "store/releases.h"

#define TASK "Writing for repositories"

static bool is_finished(const TcEntry *page)
{
    return page && !page->lacks && !page->outdated && !page->held_back && !page->dropped &&
           !page->abridged && !page->lacks_interface;
}

static bool has_every_page(const TcPublication *part, TcStore *store, const GArray *trunk)
{
    for (guint i = 0; i < trunk->len; i++)
        if (!is_finished(tc_catalog_find(part->catalog, TC_PAGE_COMMIT,
                                         g_array_index(trunk, TcTrunkCommit, i).sha)))
            return false;
    g_autoptr(GPtrArray) releases = tc_store_releases(store);
    for (guint i = 0; i < releases->len; i++) {
        if (!is_finished(tc_catalog_find_release(part->catalog,
                                                 ((const TcRelease *)releases->pdata[i])->tag)))
            return false;
    }
    return true;
}

static bool is_at_rest(const TcPublication *part, TcStore *store)
{
    g_autofree char *areas = g_build_filename(part->config->content_folder, TC_AREAS_FILE, NULL);
    g_autoptr(GArray) trunk = tc_store_trunk(store, NULL);
    g_autoptr(GArray) dropped = tc_store_dropped(store);
    g_autoptr(GPtrArray) withdrawn = tc_store_withdrawn(store);
    g_autoptr(GPtrArray) pages = tc_catalog_entries(part->catalog);
    for (guint i = 0; i < pages->len; i++)
        if (((const TcEntry *)pages->pdata[i])->held_back)
            return false;
    return trunk && !part->config->rewrite && part->holds->list->len == 0 && dropped->len == 0 &&
           withdrawn->len == 0 && (trunk->len == 0 || g_file_test(areas, G_FILE_TEST_EXISTS)) &&
           has_every_page(part, store, trunk);
}

typedef struct {
    TcWriter *whole;
    GPtrArray *parts, *stores;
} Opening;

static bool open_part(size_t index, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    const Opening *opening = data;
    TcPublication *part = opening->parts->pdata[index];
    TcWriter *own = tc_writer_new_part(opening->whole, part, opening->stores->pdata[index], error);
    opening->whole->parts->pdata[index] = own;
    if (!own)
        g_prefix_error(error, "%s: ", part->show.name);
    return own != NULL;
}

static void free_writer(void *writer)
{
    if (writer)
        tc_writer_free(writer);
}

/* A fork's hold must not take a commit's own hash out of the page that its origin is to write. */
static bool spare_shared_commits(const TcWriter *whole, GError **error)
{
    TcPublication *publication = whole->publication;
    if (tc_redactions_count(publication->holds->words) == 0)
        return true;
    for (guint i = 0; i < whole->trunk->commits->len; i++) {
        const TcTrunkCommit *commit = &g_array_index(whole->trunk->commits, TcTrunkCommit, i);
        if (commit->withheld || !tc_publication_may_tell(publication, commit->sha))
            continue;
        g_autofree char *hash = tc_reference_name(commit->sha);
        for (guint j = 0; j < publication->parts->len; j++) {
            const GPtrArray *having =
                tc_holds_with(tc_repository_at(publication, j)->holds, TC_MARK_COMMIT, hash);
            for (guint k = 0; having && k < having->len; k++)
                ((TcHold *)having->pdata[k])->is_told_elsewhere = true;
        }
    }
    return tc_catalog_judge(publication->catalog, publication->holds, error);
}

bool tc_writer_open_parts(TcWriter *whole, GError **error)
{
    const TcPublication *publication = whole->publication;
    if (!publication->parts)
        return true;
    if (!spare_shared_commits(whole, error))
        return false;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    for (guint i = 0; i < publication->parts->len; i++) {
        TcPublication *part = tc_repository_at(publication, i);
        TcStore *store = tc_store_joined_part(whole->store, part->part.mark, error);
        if (!store)
            return false;
        if (!whole->model && is_at_rest(part, store))
            continue;
        g_ptr_array_add(parts, part);
        g_ptr_array_add(stores, store);
    }
    whole->parts = g_ptr_array_new_with_free_func(free_writer);
    g_ptr_array_set_size(whole->parts, (gint)parts->len);
    return tc_jobs_run(NULL, parts->len, publication->config->jobs, open_part,
                       &(Opening){whole, parts, stores}, error);
}

static cJSON *areas_of(TcWriter *whole, const TcPublication *part, GError **error)
{
    const TcWriter *own = tc_writer_of(whole, part);
    g_autofree char *path = g_build_filename(part->config->content_folder, TC_AREAS_FILE, NULL);
    if (own)
        return tc_areas_to_json(tc_editor_areas(own->editor));
    return g_file_test(path, G_FILE_TEST_EXISTS) ? tc_content_read_json(path, error)
                                                 : cJSON_CreateObject();
}

bool tc_writer_gather_areas(TcWriter *whole, GError **error)
{
    for (guint i = 0; whole->parts && i < whole->publication->parts->len; i++) {
        const TcPublication *part = tc_repository_at(whole->publication, i);
        g_autoptr(cJSON) areas = areas_of(whole, part, error);
        if (!areas)
            return false;
        const cJSON *area = NULL;
        cJSON_ArrayForEach (area, tc_json_get(areas, "areas")) {
            const char *id = tc_json_string(area, "id", "");
            g_autofree char *reference = tc_reference_new(id, part->part.mark);
            tc_areas_adopt(tc_editor_areas(whole->editor), reference,
                           tc_json_string(area, "name", id));
        }
    }
    return true;
}

typedef struct {
    TcWriter *whole;
    bool (*work)(TcWriter *own, GError **error);
} Work;

static bool work_on_part(size_t index, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    const Work *work = data;
    TcWriter *own = work->whole->parts->pdata[index];
    tc_notice_set_subject(own->publication->show.name);
    bool done = work->work(own, error);
    tc_notice_set_subject(NULL);
    return done;
}

bool tc_writer_for_each(TcWriter *writer, bool (*work)(TcWriter *own, GError **error),
                        GError **error)
{
    if (!writer->parts)
        return work(writer, error);
    /* A model is asked in a fixed order. */
    int jobs = writer->model ? 1 : writer->publication->config->jobs;
    tc_progress_only(jobs > 1 && writer->parts->len > 1 ? TASK : NULL);
    bool done =
        tc_jobs_run(NULL, writer->parts->len, jobs, work_on_part, &(Work){writer, work}, error);
    tc_progress_only(NULL);
    return done;
}
