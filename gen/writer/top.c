#include "writer/top.h"
#include "plan/episode.h"
#include "writer/stories.h"

static void offer(GPtrArray *top, const TcWriter *writer, const TcStory *story)
{
    const TcEntry *entry =
        tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, story->sha);
    if (entry && (int)top->len < writer->publication->config->model.top && !entry->bot &&
        entry->kind != TC_KIND_REVERT && !g_ptr_array_find(top, entry, NULL))
        g_ptr_array_add(top, (TcEntry *)entry);
}

/* Score alone favours large commits that say nothing, of which a model has nothing to retell. */
GPtrArray *tc_top_of_day(TcWriter *writer, const GPtrArray *day, GError **error)
{
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    for (guint i = 0; i < day->len; i++) {
        const TcEntry *entry = day->pdata[i];
        if (tc_writer_may_tell(writer, entry->key))
            g_ptr_array_add(hashes, (char *)entry->key);
    }
    if (hashes->len == 0)
        return g_ptr_array_new();
    g_autoptr(GPtrArray) stories = tc_writer_stories(writer, hashes, error);
    if (!stories)
        return NULL;
    g_autoptr(TcEpisode) plan = tc_episode_plan(writer->passage_rules, stories, false);
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(stories);
    GPtrArray *top = g_ptr_array_new();
    offer(top, writer, plan->lead);
    for (guint i = 0; i < plan->features->len; i++)
        offer(top, writer, ((const TcSegment *)plan->features->pdata[i])->story);
    for (guint i = 0; i < ranked->len; i++)
        offer(top, writer, ranked->pdata[i]);
    return top;
}
