/* Where there are several repositories: a page for each, their list, and the way from a pull
 * request's address on a forge to its story. */
#include "site/chart.h"
#include "site/lists.h"
#include "site/view.h"
#include "site/views.h"

enum { ACTIVITY_DAYS = 28, RECENT_RELEASES = 5 };

static void plan_page(const TcPlanner *planner, const TcTopic *repository)
{
    const TcShow *show = &repository->part->show;
    g_autoptr(GPtrArray) releases = tc_index_own(planner->index, TC_PAGE_RELEASE, repository);
    cJSON *view = tc_list_plan(planner->output, repository)->view;
    tc_view_text(view, "forge", tc_forge_home(&show->forge));
    tc_view_text(view, "branch", show->branch);
    tc_view_take(view, "upgrade_href", tc_upgrade_path(repository));
    tc_view_add(view, "releases", tc_view_newest(planner->site, releases, RECENT_RELEASES));
}

static void plan_list(const TcPlanner *planner)
{
    const TcCard *newest = tc_cards_last(planner->index->all[TC_PAGE_COMMIT]->cards);
    TcTarget *target = tc_output_plan(planner->output, "repos.html", tc_make_page, "repos");
    cJSON *list = tc_view_add(tc_target_view(target), "repos", cJSON_CreateArray());
    for (guint i = 0; i < planner->index->repositories->len; i++) {
        const TcTopic *repository = planner->index->repositories->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_view_add(item, "topic", tc_view_label(&repository->label));
        tc_view_text(item, "stem", repository->stem);
        tc_view_count(item, "count", repository->cards->len);
        if (newest)
            tc_view_add(item, "activity",
                        tc_chart_activity(planner->site, repository->cards,
                                          newest->entry->day - ACTIVITY_DAYS + 1, ACTIVITY_DAYS,
                                          1));
    }
}

/* "acme/lark#12" is linked as an issue, which a forge leads on to the pull request. */
static void name_stories(const TcPlanner *planner, const TcTopic *repository)
{
    const TcForge *forge = &repository->part->show.forge;
    for (guint i = 0; i < repository->cards->len; i++) {
        const TcCard *card = repository->cards->pdata[i];
        int pr = card->entry->pr;
        if (pr > 0)
            tc_output_stand_in(planner->output, tc_forge_link_number(forge, TC_FORGE_PULL, pr),
                               card->mention.path);
        if (pr > 0 && *tc_forge_pull_sign(forge) == '#')
            tc_output_stand_in(planner->output, tc_forge_link_number(forge, TC_FORGE_ISSUE, pr),
                               card->mention.path);
    }
}

void tc_repositories_plan(const TcPlanner *planner)
{
    const GPtrArray *repositories = planner->index->repositories;
    for (guint i = 0; i < repositories->len; i++) {
        plan_page(planner, repositories->pdata[i]);
        name_stories(planner, repositories->pdata[i]);
    }
    if (repositories->len > 0)
        plan_list(planner);
}
