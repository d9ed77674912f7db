#include "writer/top.h"
#include "base/jobs.h"
#include "base/notice.h"
#include "base/text.h"
#include "model/author.h"
#include "plan/episode.h"
#include "writer/stories.h"

typedef struct {
    TcWriter *writer;
    GHashTable *unwritten;
    const GPtrArray *hashes;
    GPtrArray *stories;
} Day;

static const TcEntry *entry_of(const Day *day, const char *sha)
{
    return tc_catalog_find(day->writer->publication->catalog, TC_PAGE_COMMIT, sha);
}

/* The story as the episode will read it from the page. */
static TcStory *story_to_come(TcWriter *writer, const char *sha, GError **error)
{
    g_autoptr(TcCommit) commit = tc_store_commit(writer->store, sha, error);
    if (!commit)
        return NULL;
    g_autoptr(TcStory) story = tc_editor_story(writer->editor, commit);
    tc_links_complete(writer->links, story, NULL);
    g_autoptr(cJSON) front = tc_story_to_front(story);
    return tc_story_from_front(front);
}

static bool read_story(size_t index, int worker G_GNUC_UNUSED, void *data, GError **error)
{
    Day *day = data;
    const char *sha = day->hashes->pdata[index];
    day->stories->pdata[index] = g_hash_table_contains(day->unwritten, sha)
                                     ? story_to_come(day->writer, sha, error)
                                     : tc_writer_story(day->writer, sha, error);
    return day->stories->pdata[index] != NULL;
}

static void offer(GPtrArray *top, int most, const TcStory *story)
{
    if ((int)top->len < most && !story->bot && story->kind != TC_KIND_REVERT &&
        !tc_strings_contain(top, story->sha))
        g_ptr_array_add(top, g_strdup(story->sha));
}

/* Score alone favours large commits that say nothing, of which a model has nothing to retell. */
static GPtrArray *top_of_day(Day *day, GError **error)
{
    const TcConfig *config = day->writer->publication->config;
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
    g_ptr_array_set_size(stories, (int)day->hashes->len);
    day->stories = stories;
    if (!tc_jobs_run(NULL, stories->len, config->jobs, read_story, day, error))
        return NULL;
    g_autoptr(TcEpisode) plan = tc_episode_plan(day->writer->plan_rules, stories, false);
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(stories);
    GPtrArray *top = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; !plan->warnings->len && i < plan->features->len; i++) {
        const TcSegment *segment = plan->features->pdata[i];
        if (segment->passage.opening && tc_kind_is_news(segment->story->kind))
            offer(top, config->model.top, segment->story);
    }
    offer(top, config->model.top, plan->lead);
    for (guint i = 0; i < plan->features->len; i++)
        offer(top, config->model.top, ((const TcSegment *)plan->features->pdata[i])->story);
    for (guint i = 0; i < ranked->len; i++)
        offer(top, config->model.top, ranked->pdata[i]);
    return top;
}

static bool lacks_model(const Day *day, const char *sha)
{
    void *will_lack = NULL;
    if (g_hash_table_lookup_extended(day->unwritten, sha, NULL, &will_lack))
        return will_lack != NULL;
    const TcEntry *entry = entry_of(day, sha);
    return tc_entry_lacks_model(entry) && !entry->edited;
}

/* A run that sees less than the one that wrote the page must leave it alone. */
static bool can_write(const Day *day, const char *sha)
{
    if (g_hash_table_contains(day->unwritten, sha))
        return true;
    const TcTrunkCommit *commit = tc_trunk_find(day->writer->trunk, sha);
    const TcEntry *entry = entry_of(day, sha);
    return commit &&
           tc_entry_may_grow(entry, tc_lacks_of_facts(commit->lacks_diff, commit->lacks_forge));
}

/* A day's other pages stop waiting once it is over: until then any of them may come to lead. */
static bool sort_out_day(TcTop *top, Day *day, bool is_over, GError **error)
{
    const TcWriter *writer = day->writer;
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < day->hashes->len; i++)
        if (lacks_model(day, day->hashes->pdata[i]))
            g_ptr_array_add(waiting, day->hashes->pdata[i]);
    if (waiting->len == 0)
        return true;
    /* Choosing reads the day's stories, which a backlog beyond this run's reach is spared. */
    bool is_backlog = (int)top->asked->len >= tc_retell_capacity(writer->reteller) &&
                      (int)waiting->len <= writer->publication->config->model.top;
    g_autoptr(GPtrArray) best = is_backlog ? g_ptr_array_ref(waiting) : top_of_day(day, error);
    if (!best)
        return false;
    for (guint i = 0; i < best->len; i++)
        if (lacks_model(day, best->pdata[i]) && can_write(day, best->pdata[i]))
            g_ptr_array_add(top->asked, g_strdup(best->pdata[i]));
    for (guint i = 0; is_over && i < waiting->len; i++)
        if (!tc_strings_contain(best, waiting->pdata[i]))
            g_ptr_array_add(top->passed_over, g_strdup(waiting->pdata[i]));
    return true;
}

static bool sort_out_days(TcTop *top, TcWriter *writer, GHashTable *unwritten, GError **error)
{
    g_autoptr(GArray) listed = tc_writer_listed(writer);
    for (guint end = listed->len; end > 0;) {
        TcDay date = g_array_index(listed, TcTrunkCommit, end - 1).day;
        g_autoptr(GPtrArray) hashes = tc_listed_between(listed, date, date);
        end -= hashes->len;
        Day day = {writer, unwritten, .hashes = hashes};
        if (!sort_out_day(top, &day, date <= writer->closed_through, error))
            return false;
    }
    return true;
}

static void set_turns(TcTop *top, const GPtrArray *hashes, TcModelTurn turn)
{
    for (guint i = 0; i < hashes->len; i++)
        g_hash_table_insert(top->turns, hashes->pdata[i], GINT_TO_POINTER(turn));
}

TcTop *tc_top_choose(TcWriter *writer, GHashTable *unwritten, GError **error)
{
    const TcConfig *config = writer->publication->config;
    g_autoptr(TcTop) top = g_new(TcTop, 1);
    *top = (TcTop){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new(g_str_hash, g_str_equal)};
    if (writer->model && !config->dry_run && !sort_out_days(top, writer, unwritten, error))
        return NULL;
    /* Episodes and reports come later, and a third of the requests are theirs. */
    int most = tc_author_capacity(
        MAX(tc_model_allowance(writer->model) - config->model.max_requests / 3, 0));
    if ((int)top->asked->len > most) {
        if (!config->offline)
            tc_info("Commits left for a later run, by [model] max_requests: %u.",
                    top->asked->len - (guint)most);
        g_ptr_array_set_size(top->asked, most);
    }
    set_turns(top, top->asked, TC_MODEL_ASKS);
    set_turns(top, top->passed_over, TC_MODEL_PASSES);
    return g_steal_pointer(&top);
}

void tc_top_free(TcTop *top)
{
    g_hash_table_unref(top->turns);
    g_ptr_array_unref(top->asked);
    g_ptr_array_unref(top->passed_over);
    g_free(top);
}

TcModelTurn tc_top_turn(const TcTop *top, const char *sha)
{
    return (TcModelTurn)GPOINTER_TO_INT(g_hash_table_lookup(top->turns, sha));
}
