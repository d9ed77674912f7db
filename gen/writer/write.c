#include "writer/write.h"
#include "base/jobs.h"
#include "content/parts.h"
#include "content/renaming.h"
#include "content/telling.h"
#include "writer/commits.h"
#include "writer/episodes.h"
#include "writer/migration.h"
#include "writer/parts.h"
#include "writer/releases.h"
#include "writer/stubs.h"
#include "writer/weeks.h"

/* These are made from commits' and releases' pages and not from one another's, and each is mostly
 * worded in order, on one thread. So they go side by side. */
static bool (*const periodicals[])(TcWriter *writer, GError **error) = {tc_write_episodes,
                                                                        tc_write_reports};

static bool write_periodical(size_t index, G_GNUC_UNUSED int worker, void *writer, GError **error)
{
    return periodicals[index](writer, error);
}

static bool judge_pages(TcPublication *publication, GError **error)
{
    return tc_catalog_judge(publication->catalog, publication->holds, error);
}

/* Whether a page that this run could not write again may still hold a held commit's words. */
static bool is_unsettled(TcCatalog *catalog)
{
    g_autoptr(GPtrArray) entries = tc_catalog_entries(catalog);
    for (guint i = 0; i < entries->len; i++)
        if (((const TcEntry *)entries->pdata[i])->barred &&
            !((const TcEntry *)entries->pdata[i])->edited)
            return true;
    return false;
}

static bool write_own_pages(TcWriter *writer, GError **error)
{
    return tc_write_stubs(writer, error) && judge_pages(writer->publication, error) &&
           tc_write_commits(writer, error) && tc_migrate_pages(writer, error) &&
           judge_pages(writer->publication, error) && tc_write_releases(writer, error);
}

/* A page is written before those that link to it, and removed after them. */
static bool write_pages(TcWriter *writer, GError **error)
{
    /* A model is asked in a fixed order. */
    int jobs = writer->model ? 1 : writer->publication->config->jobs;
    return tc_writer_open_parts(writer, error) &&
           tc_writer_for_each(writer, write_own_pages, error) &&
           (!writer->parts || judge_pages(writer->publication, error)) &&
           tc_writer_gather_areas(writer, error) &&
           tc_jobs_run(NULL, G_N_ELEMENTS(periodicals), jobs, write_periodical, writer, error) &&
           judge_pages(writer->publication, error) &&
           tc_writer_for_each(writer, tc_remove_held, error);
}

/* It goes no further than the newest episode, so that a day without commits changes no file. */
static void record_closed_days(TcWriter *writer)
{
    TcShow *show = &writer->publication->show;
    g_autoptr(GPtrArray) episodes = tc_catalog_list(writer->publication->catalog, TC_PAGE_EPISODE);
    if (episodes->len) {
        const TcEntry *newest = episodes->pdata[episodes->len - 1];
        show->closed_through = MAX(show->closed_through, MIN(writer->closed_through, newest->day));
    }
}

bool tc_write(TcPublication *publication, TcStore *store, TcWriteSummary *summary, GError **error)
{
    g_autoptr(TcWriter) writer = tc_writer_new(publication, store, error);
    bool mends_only = publication->config->mends_only;
    if (!writer || (!mends_only && !tc_rename_people(publication, error)) ||
        !write_pages(writer, error))
        return false;
    *summary = writer->summary;
    for (guint i = 0; writer->parts && i < writer->parts->len; i++)
        for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++)
            summary->written[type] +=
                ((const TcWriter *)writer->parts->pdata[i])->summary.written[type];
    record_closed_days(writer);
    for (guint i = 0; !mends_only && i < tc_repository_count(publication); i++) {
        TcHolds *holds = tc_repository_at(publication, i)->holds;
        holds->unsettled = holds->unsettled && is_unsettled(publication->catalog);
    }
    return tc_publication_save(publication, error);
}
