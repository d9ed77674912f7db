#include "writer/writer.h"
#include "base/jobs.h"
#include "base/text.h"
#include "writer/commits.h"
#include "writer/episodes.h"
#include "writer/releases.h"
#include "writer/retell.h"
#include "writer/weeks.h"

/* These are made from commits' pages and not from one another's, and each is mostly worded in
 * order, on one thread. So they go side by side. */
static bool (*const periodicals[])(TcDesk *desk, GError **error) = {
    tc_write_episodes, tc_write_reports, tc_write_releases};

static bool write_periodical(size_t index, G_GNUC_UNUSED int worker, void *desk, GError **error)
{
    return periodicals[index](desk, error);
}

/* A page is written before those that link to it, and removed after them. */
static bool write_pages(TcDesk *desk, GError **error)
{
    /* A model is asked in a fixed order. */
    int jobs = desk->model ? 1 : desk->publication->config->jobs;
    return tc_write_stubs(desk, error) && tc_write_commits(desk, error) &&
           tc_retell_commits(desk, error) &&
           tc_jobs_run(NULL, G_N_ELEMENTS(periodicals), jobs, write_periodical, desk, error) &&
           tc_remove_withheld(desk, error);
}

static char *tell_rehearsal(TcDesk *desk)
{
    g_ptr_array_sort(desk->rehearsed, tc_text_compare_indirect);
    GString *text = g_string_new(desk->rehearsed->len ? "" : "Nothing would change.\n");
    for (guint i = 0; i < desk->rehearsed->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)desk->rehearsed->pdata[i]);
    return g_string_free(text, false);
}

/* It goes no further than the newest episode, so that a day without commits changes no file. */
static bool record_closed_days(TcDesk *desk, GError **error)
{
    TcShow *show = &desk->publication->show;
    g_autoptr(GPtrArray) episodes = tc_catalog_list(desk->publication->catalog, TC_PAGE_EPISODE);
    if (episodes->len) {
        const TcEntry *newest = episodes->pdata[episodes->len - 1];
        show->closed_through = MAX(show->closed_through, MIN(desk->closed_through, newest->day));
    }
    return tc_publication_save_show(desk->publication, error);
}

bool tc_write(TcPublication *publication, TcStore *store, TcWriteSummary *summary, GError **error)
{
    g_autoptr(TcDesk) desk = tc_desk_new(publication, store, error);
    if (!desk || !write_pages(desk, error))
        return false;
    *summary = desk->summary;
    if (!publication->config->dry_run)
        return record_closed_days(desk, error);
    summary->rehearsal = tell_rehearsal(desk);
    return true;
}
