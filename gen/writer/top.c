#include "writer/top.h"
#include "editor/episode.h"
#include "writer/stories.h"

static void offer(GPtrArray *top, const TcDesk *desk, const TcStory *story)
{
    const TcEntry *entry = tc_catalog_find(desk->publication->catalog, TC_PAGE_COMMIT, story->sha);
    if (entry && (int)top->len < desk->publication->config->model.top && !entry->bot &&
        g_strcmp0(entry->kind, "revert") != 0 && !g_ptr_array_find(top, entry, NULL))
        g_ptr_array_add(top, (TcEntry *)entry);
}

/* Score alone favours large commits that say nothing, of which a model has nothing to retell. */
GPtrArray *tc_top_of_day(TcDesk *desk, const GPtrArray *day, GError **error)
{
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    for (guint i = 0; i < day->len; i++) {
        const TcEntry *entry = day->pdata[i];
        if (tc_desk_may_tell(desk, entry->key))
            g_ptr_array_add(hashes, (char *)entry->key);
    }
    if (hashes->len == 0)
        return g_ptr_array_new();
    g_autoptr(GPtrArray) stories = tc_desk_stories(desk, hashes, error);
    if (!stories)
        return NULL;
    g_autoptr(TcEpisode) plan = tc_episode_plan(desk->passage_rules, stories, false);
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(stories);
    GPtrArray *top = g_ptr_array_new();
    offer(top, desk, plan->lead);
    for (guint i = 0; i < plan->features->len; i++)
        offer(top, desk, ((const TcSegment *)plan->features->pdata[i])->story);
    for (guint i = 0; i < ranked->len; i++)
        offer(top, desk, ranked->pdata[i]);
    return top;
}
