#include "writer/schedule.h"
#include "base/notice.h"

typedef struct {
    TcWriter *writer;
    GTree *slots;        /* day to TcSlot */
    GHashTable *told_in; /* hash to the TcSlot that has it for good */
    GHashTable *passed;  /* the days that a later episode passed over */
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
        for (const char *const *sha = entry->commits; *sha; sha++)
            g_hash_table_insert(schedule->told_in, (void *)*sha, slot);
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

/* Sets `*slot` to the episode of the commit's own day or week, or to NULL if that is over. */
static bool find_own_slot(Schedule *schedule, const TcTrunkCommit *commit, TcSlot **slot,
                          GError **error)
{
    TcWriter *writer = schedule->writer;
    TcDay day =
        writer->publication->config->podcast.weekly ? tc_day_monday(commit->day) + 6 : commit->day;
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
    Schedule schedule = {writer, by_day, told_in, passed};
    enter_record(&schedule);
    bool assigned = assign(&schedule, listed, error);
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(free_slot);
    g_tree_foreach(by_day, collect, slots);
    return assigned ? g_steal_pointer(&slots) : NULL;
}
