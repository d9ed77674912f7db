#include "writer/write.h"
#include "base/jobs.h"
#include "base/text.h"
#include "writer/commits.h"
#include "writer/episodes.h"
#include "writer/migration.h"
#include "writer/releases.h"
#include "writer/weeks.h"

/* These are made from commits' and releases' pages and not from one another's, and each is mostly
 * worded in order, on one thread. So they go side by side. */
static bool (*const periodicals[])(TcWriter *writer, GError **error) = {tc_write_episodes,
                                                                        tc_write_reports};

static bool write_periodical(size_t index, G_GNUC_UNUSED int worker, void *writer, GError **error)
{
    return periodicals[index](writer, error);
}

/* A page is written before those that link to it, and removed after them. */
static bool write_pages(TcWriter *writer, GError **error)
{
    /* A model is asked in a fixed order. */
    int jobs = writer->model ? 1 : writer->publication->config->jobs;
    return tc_write_stubs(writer, error) && tc_write_commits(writer, error) &&
           tc_migrate_pages(writer, error) && tc_write_releases(writer, error) &&
           tc_jobs_run(NULL, G_N_ELEMENTS(periodicals), jobs, write_periodical, writer, error) &&
           tc_remove_withheld(writer, error);
}

static char *tell_rehearsal(TcWriter *writer)
{
    g_ptr_array_sort(writer->rehearsed, tc_text_compare_indirect);
    GString *text = g_string_new(writer->rehearsed->len ? "" : "Nothing would change.\n");
    for (guint i = 0; i < writer->rehearsed->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)writer->rehearsed->pdata[i]);
    return g_string_free(text, false);
}

/* It goes no further than the newest episode, so that a day without commits changes no file. */
static bool record_closed_days(TcWriter *writer, GError **error)
{
    TcShow *show = &writer->publication->show;
    g_autoptr(GPtrArray) episodes = tc_catalog_list(writer->publication->catalog, TC_PAGE_EPISODE);
    if (episodes->len) {
        const TcEntry *newest = episodes->pdata[episodes->len - 1];
        show->closed_through = MAX(show->closed_through, MIN(writer->closed_through, newest->day));
    }
    return tc_publication_save_show(writer->publication, error);
}

bool tc_write(TcPublication *publication, TcStore *store, TcWriteSummary *summary, GError **error)
{
    g_autoptr(TcWriter) writer = tc_writer_new(publication, store, error);
    if (!writer || !write_pages(writer, error))
        return false;
    *summary = writer->summary;
    if (!publication->config->dry_run)
        return record_closed_days(writer, error);
    summary->rehearsal = tell_rehearsal(writer);
    return true;
}
