#include "writer/schedule.h"
#include "base/notice.h"
#include "plan/episode.h"
#include "writer/stories.h"

enum { MAX_WAIT_DAYS = 7 };

typedef struct {
    TcWriter *writer;
    GTree *slots;        /* day to TcSlot */
    GHashTable *told_in; /* hash to the TcSlot that has it for good */
    GHashTable *passed;  /* the days that a later episode passed over */
    GHashTable *airs;    /* with every = news, a hash to the day of its episode */
} Schedule;

static void free_slot(void *data)
{
    TcSlot *slot = data;
    g_ptr_array_unref(slot->commits);
    g_free(slot);
}

static int compare_keys(const void *one, const void *other)
{
    return GPOINTER_TO_INT(one) - GPOINTER_TO_INT(other);
}

static TcSlot *add_slot(Schedule *schedule, TcDay day, const TcEntry *entry)
{
    TcSlot *slot = g_new(TcSlot, 1);
    *slot =
        (TcSlot){day, entry, tc_writer_may_write(schedule->writer, entry, 0), g_ptr_array_new()};
    g_tree_insert(schedule->slots, GINT_TO_POINTER(day), slot);
    return slot;
}

static bool is_open(const TcSlot *slot)
{
    return slot->writable && (!slot->entry || slot->entry->draft);
}

static void enter_record(Schedule *schedule)
{
    g_autoptr(GPtrArray) entries =
        tc_catalog_list(schedule->writer->publication->catalog, TC_PAGE_EPISODE);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        TcDay day;
        TcSlot *slot = NULL;
        if (tc_day_parse(entry->key, &day, NULL) && g_str_equal(entry->key, tc_day_iso(day).text))
            slot = add_slot(schedule, day, entry);
        if (slot && is_open(slot))
            continue;
        g_autoptr(GPtrArray) covered = tc_writer_covered(schedule->writer, entry);
        for (guint j = 0; j < covered->len; j++)
            g_hash_table_insert(schedule->told_in, covered->pdata[j], slot);
    }
}

/* A day without a file either lost it, was reached back to, or had nothing to tell at the time. The
 * next episode knows: only in the last case is its `previous` before that day. */
static bool was_passed_over(Schedule *schedule, TcDay day, bool *passed, GError **error)
{
    *passed = g_hash_table_contains(schedule->passed, GINT_TO_POINTER(day));
    GTreeNode *node = g_tree_upper_bound(schedule->slots, GINT_TO_POINTER(day));
    const TcSlot *next = node ? g_tree_node_value(node) : NULL;
    if (*passed || !next || !next->entry || next->entry->draft)
        return true;
    g_autoptr(TcPage) page =
        tc_catalog_read(schedule->writer->publication->catalog, next->entry, error);
    TcDay previous;
    *passed = page && tc_day_parse(tc_json_string(page->front, "previous", ""), &previous, NULL) &&
              previous < day;
    if (*passed)
        g_hash_table_add(schedule->passed, GINT_TO_POINTER(day));
    return page != NULL;
}

/* Commits that wait for news, oldest first. */
typedef struct {
    GPtrArray *hashes, *stories;
    TcDay first, last;
} Waiting;

static void air(Schedule *schedule, Waiting *waiting, TcDay day)
{
    for (guint i = 0; i < waiting->hashes->len; i++)
        g_hash_table_insert(schedule->airs, waiting->hashes->pdata[i], GINT_TO_POINTER(day));
    g_ptr_array_set_size(waiting->hashes, 0);
    g_ptr_array_set_size(waiting->stories, 0);
}

/* The last day on which they may air: that of the next release, or a week after the first of them.
 * Days that were reached back to air before the closed episode that follows them. */
static TcDay deadline_of(const Schedule *schedule, const Waiting *waiting,
                         const GPtrArray *releases)
{
    TcDay deadline = waiting->first + MAX_WAIT_DAYS - 1;
    for (guint i = 0; i < releases->len; i++) {
        const TcEntry *release = releases->pdata[i];
        if (release->day >= waiting->first && tc_entry_is_listed(release))
            deadline = MIN(deadline, release->day);
    }
    for (TcDay day = waiting->last + 1; day <= deadline; day++) {
        const TcSlot *slot = g_tree_lookup(schedule->slots, GINT_TO_POINTER(day));
        if (slot && !is_open(slot))
            return waiting->last;
    }
    return deadline;
}

static bool wait_with(Schedule *schedule, Waiting *waiting, const GPtrArray *hashes, TcDay day,
                      GError **error)
{
    GPtrArray *stories = tc_writer_stories(schedule->writer, hashes, error);
    if (!stories)
        return false;
    waiting->first = waiting->hashes->len ? waiting->first : day;
    waiting->last = day;
    g_ptr_array_extend(waiting->hashes, (GPtrArray *)hashes, NULL, NULL);
    g_ptr_array_extend_and_steal(waiting->stories, stories);
    g_autoptr(TcEpisode) plan =
        tc_episode_plan(schedule->writer->plan_rules, waiting->stories, false);
    if (tc_episode_is_worth_airing(plan))
        air(schedule, waiting, day);
    return true;
}

/* It depends on the commits alone, so a run a day and one run a month make the same episodes. */
static bool wait_for_news(Schedule *schedule, const GArray *listed, GError **error)
{
    g_autoptr(GPtrArray) releases =
        tc_catalog_list(schedule->writer->publication->catalog, TC_PAGE_RELEASE);
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
    Waiting waiting = {.hashes = hashes, .stories = stories};
    for (guint i = 0; i < listed->len;) {
        TcDay day = g_array_index(listed, TcTrunkCommit, i).day;
        g_autoptr(GPtrArray) untold = g_ptr_array_new();
        for (; i < listed->len && g_array_index(listed, TcTrunkCommit, i).day == day; i++) {
            char *sha = g_array_index(listed, TcTrunkCommit, i).sha;
            if (!g_hash_table_contains(schedule->told_in, sha))
                g_ptr_array_add(untold, sha);
        }
        if (!untold->len)
            continue;
        TcDay deadline = hashes->len ? deadline_of(schedule, &waiting, releases) : day;
        if (deadline < day)
            air(schedule, &waiting, deadline);
        if (!wait_with(schedule, &waiting, untold, day, error))
            return false;
    }
    if (hashes->len)
        air(schedule, &waiting, deadline_of(schedule, &waiting, releases));
    return true;
}

static TcDay day_of(const Schedule *schedule, const TcTrunkCommit *commit)
{
    TcCadence cadence = schedule->writer->publication->config->podcast.every;
    if (cadence == TC_EVERY_NEWS)
        return GPOINTER_TO_INT(g_hash_table_lookup(schedule->airs, commit->sha));
    return cadence == TC_EVERY_WEEK ? tc_day_monday(commit->day) + 6 : commit->day;
}

/* Sets `*slot` to the episode of the commit's own day or week, or to NULL if that is over. */
static bool find_own_slot(Schedule *schedule, const TcTrunkCommit *commit, TcSlot **slot,
                          GError **error)
{
    TcWriter *writer = schedule->writer;
    TcDay day = day_of(schedule, commit);
    *slot = g_tree_lookup(schedule->slots, GINT_TO_POINTER(day));
    if (*slot) {
        if (!is_open(*slot) && !((*slot)->writable &&
                                 tc_rewrite_is_asked((*slot)->entry, writer->publication->config)))
            *slot = NULL;
        return true;
    }
    bool passed;
    if (!was_passed_over(schedule, day, &passed, error))
        return false;
    *slot = passed ? NULL : add_slot(schedule, day, NULL);
    return true;
}

static bool assign(Schedule *schedule, const GArray *listed, GError **error)
{
    g_autoptr(GPtrArray) late = g_ptr_array_new();
    for (guint i = 0; i < listed->len; i++) {
        TcTrunkCommit *commit = &g_array_index(listed, TcTrunkCommit, i);
        TcSlot *slot;
        if (g_hash_table_lookup_extended(schedule->told_in, commit->sha, NULL, (void **)&slot)) {
            if (slot && slot->writable)
                g_ptr_array_add(slot->commits, commit);
            continue;
        }
        if (!find_own_slot(schedule, commit, &slot, error))
            return false;
        if (slot && is_open(slot)) {
            g_ptr_array_extend(slot->commits, late, NULL, NULL);
            g_ptr_array_set_size(late, 0);
        }
        g_ptr_array_add(slot ? slot->commits : late, commit);
    }
    if (late->len)
        tc_info("%u %s after %s closed, and will be told in the next one.", late->len,
                late->len == 1 ? "commit came" : "commits came",
                late->len == 1 ? "its episode" : "their episode");
    return true;
}

static gboolean collect(void *day G_GNUC_UNUSED, void *slot, void *slots)
{
    g_ptr_array_add(slots, slot);
    return false;
}

GPtrArray *tc_schedule_episodes(TcWriter *writer, const GArray *listed, GError **error)
{
    g_autoptr(GTree) by_day = g_tree_new(compare_keys);
    g_autoptr(GHashTable) told_in = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) airs = g_hash_table_new(g_str_hash, g_str_equal);
    Schedule schedule = {writer, by_day, told_in, passed, airs};
    enter_record(&schedule);
    bool assigned = (writer->publication->config->podcast.every != TC_EVERY_NEWS ||
                     wait_for_news(&schedule, listed, error)) &&
                    assign(&schedule, listed, error);
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(free_slot);
    g_tree_foreach(by_day, collect, slots);
    return assigned ? g_steal_pointer(&slots) : NULL;
}
