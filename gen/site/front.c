/* The front page. */
#include "site/chart.h"
#include "site/views.h"

#define RECENT_COMMITS 12
#define EARLIER_EPISODES 4
#define RECENT_BREAKING 3
#define RECENT_DAYS 28
/* A closed episode leads instead of the open one, unless it is older than this. */
#define FRESH_DAYS 7

static void add_commits(const TcSite *site, const TcIndex *index, cJSON *view)
{
    const TcTopic *commits = index->all[TC_PAGE_COMMIT];
    const TcCard *newest = tc_cards_last(commits->cards);
    if (!newest)
        return;
    TcDay first = newest->entry->day - RECENT_DAYS + 1;
    tc_view_add(view, "commits", tc_view_newest(site, commits->cards, RECENT_COMMITS));
    tc_view_add(view, "activity", tc_chart_activity(site, commits->cards, first, RECENT_DAYS, 1));
    const GPtrArray *breaking = index->breaking->cards;
    guint recent = breaking->len - tc_cards_find_day(breaking, first);
    tc_view_add(view, "breaking", tc_view_newest(site, breaking, MIN(recent, RECENT_BREAKING)));
}

/* Its subject is the episode that it leads with. */
static bool make_front(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const TcCard *lead = target->subject;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *episode = tc_view_add(view, "episode", tc_view_entry(site, lead));
    if (lead) {
        g_autoptr(TcPage) page = tc_catalog_read(site->catalog, lead->entry, error);
        if (!page)
            return false;
        tc_view_add(episode, "audio", tc_view_audio(lead, ""));
        tc_view_add(episode, "model", tc_view_model(page));
        tc_view_add(view, "stories", tc_view_stories(site, page, target->cards));
    }
    return tc_view_render(site, target, view, out, error);
}

static void add_episodes(const TcSite *site, const TcIndex *index, TcTarget *target)
{
    const GPtrArray *episodes = index->all[TC_PAGE_EPISODE]->cards;
    if (episodes->len == 0)
        return;
    guint lead = episodes->len - 1;
    const TcCard *newest = episodes->pdata[lead];
    const TcCard *before = tc_cards_at(episodes, lead - 1);
    if (newest->entry->draft && before && newest->entry->day - before->entry->day <= FRESH_DAYS) {
        tc_view_add(target->view, "so_far", tc_view_entry(site, newest));
        lead--;
    }
    target->subject = episodes->pdata[lead];
    g_ptr_array_extend_and_steal(target->cards,
                                 tc_index_commits(index, target->subject->entry->commits));
    tc_view_add(target->view, "earlier",
                tc_view_entries(site, episodes, lead - MIN(lead, EARLIER_EPISODES), lead));
}

/* The project's own release outranks a package's, unless it is much older. */
static const TcCard *latest_release(const GPtrArray *releases)
{
    const TcCard *newest = tc_cards_last(releases);
    for (guint i = releases->len; i-- > 0;) {
        const TcCard *card = releases->pdata[i];
        if (!card->entry->package && newest->entry->day - card->entry->day <= RECENT_DAYS)
            return card;
    }
    return newest;
}

void tc_front_plan(const TcPlanner *planner)
{
    const TcSite *site = planner->site;
    TcTopic *const *all = planner->index->all;
    TcTarget *target = tc_output_plan(planner->output, TC_FRONT_PAGE, make_front, "index");
    cJSON *view = tc_target_view(target);
    tc_view_add(view, "report", tc_view_entry(site, tc_cards_last(all[TC_PAGE_REPORT]->cards)));
    tc_view_add(view, "release", tc_view_entry(site, latest_release(all[TC_PAGE_RELEASE]->cards)));
    add_commits(site, planner->index, view);
    add_episodes(site, planner->index, target);
}
