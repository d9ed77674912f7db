#include "plan/report.h"
#include "plan/category.h"
#include "record/reverts.h"

enum { MAX_FOCUS = 3, MIN_MOVE = 5, MAX_NOTICES = 12 };

/* The stories that are neither reverts nor reverted within the period. */
static GPtrArray *kept_stories(const GPtrArray *stories, const GPtrArray *undoings)
{
    g_autoptr(GHashTable) undone = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < undoings->len; i++) {
        const TcRevert *undoing = undoings->pdata[i];
        g_hash_table_add(undone, undoing->revert);
        for (guint j = 0; j < undoing->targets->len; j++)
            g_hash_table_add(undone, undoing->targets->pdata[j]);
    }
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < stories->len; i++)
        if (!g_hash_table_contains(undone, stories->pdata[i]))
            g_ptr_array_add(kept, stories->pdata[i]);
    return kept;
}

static void add_reverts(cJSON *view, const GPtrArray *undoings, guint commit_count,
                        const TcLinker *linker)
{
    tc_json_set(view, "undone", tc_count_view(commit_count));
    cJSON *list = cJSON_AddArrayToObject(view, "reverts");
    for (guint i = 0; i < undoings->len; i++)
        cJSON_AddItemToArray(list, tc_reverted_view(undoings->pdata[i], linker));
}

/* Tells the first `max` that need a notice, and takes them out of `ranked`. */
static void take_notices(cJSON *view, GPtrArray *ranked, guint max, const TcLinker *linker)
{
    cJSON *list = cJSON_AddArrayToObject(view, "before_you_update");
    guint count = 0;
    for (guint i = 0; i < ranked->len; i++) {
        if (tc_story_needs_notice(ranked->pdata[i]) && ++count <= max)
            cJSON_AddItemToArray(list,
                                 tc_mention_in_full(g_ptr_array_steal_index(ranked, i--), linker));
    }
    tc_json_set_number(view, "more_before_you_update", count > max ? count - max : 0);
}

static guint size_of(const GPtrArray *groups, const char *name)
{
    const TcGroup *group = tc_group_find(groups, name);
    return group ? group->items->len : 0;
}

/* The category that grew most from `before` to `after`, of those that grew by half at least. */
static cJSON *move_view(const GPtrArray *before, const GPtrArray *after)
{
    const TcGroup *best = NULL;
    int best_gain = MIN_MOVE - 1;
    for (guint i = 0; i < after->len; i++) {
        const TcGroup *group = after->pdata[i];
        int low = (int)size_of(before, group->name);
        int gain = (int)group->items->len - low;
        if (group->name && gain > best_gain && gain * 2 >= low) {
            best = group;
            best_gain = gain;
        }
    }
    if (!best)
        return cJSON_CreateNull();
    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "name", best->name);
    tc_json_set_number(view, "low", size_of(before, best->name));
    tc_json_set_number(view, "high", best->items->len);
    return view;
}

static cJSON *previous_view(const TcReportPlan *plan, const GPtrArray *kept)
{
    if (plan->previous_count == TC_UNKNOWN)
        return cJSON_CreateNull();
    cJSON *view = tc_count_view((guint)plan->previous_count);
    if (plan->running || !plan->previous || plan->previous->len == 0)
        return view;
    g_autoptr(GPtrArray) undoings = tc_reverts_among(plan->previous);
    g_autoptr(GPtrArray) earlier = kept_stories(plan->previous, undoings);
    g_autoptr(GPtrArray) then = tc_group(earlier, tc_category_of, plan->areas, 1, G_MAXUINT);
    g_autoptr(GPtrArray) now = tc_group(kept, tc_category_of, plan->areas, 1, G_MAXUINT);
    tc_json_set(view, "rose", move_view(then, now));
    tc_json_set(view, "fell", move_view(now, then));
    return view;
}

static bool is_all_housekeeping(const GPtrArray *stories)
{
    for (guint i = 0; i < stories->len; i++)
        if (!((const TcStory *)stories->pdata[i])->housekeeping)
            return false;
    return true;
}

static void add_categories(cJSON *view, const TcReportPlan *plan, const GPtrArray *kept)
{
    g_autoptr(GPtrArray) categories = tc_categories(kept, plan->areas);
    cJSON *list = cJSON_AddArrayToObject(view, "categories");
    for (guint i = 0; i < categories->len; i++)
        cJSON_AddItemToArray(list,
                             tc_category_view(categories->pdata[i], plan->areas, plan->linker));

    g_autoptr(GPtrArray) busiest = tc_group(kept, tc_category_of, plan->areas, 2, MAX_FOCUS);
    cJSON *focus = cJSON_AddArrayToObject(view, "focus");
    for (guint i = 0; i < busiest->len; i++) {
        const TcGroup *group = busiest->pdata[i];
        if (!group->name || is_all_housekeeping(group->items))
            continue;
        cJSON *item = tc_count_view(group->items->len);
        tc_json_set_string(item, "name", group->name);
        tc_json_set_bool(item, "third", cJSON_GetArraySize(focus) == 2);
        cJSON_AddItemToArray(focus, item);
    }
}

static cJSON *totals_view(const GPtrArray *stories)
{
    g_autoptr(GPtrArray) people = tc_stories_people(stories);
    cJSON *view = cJSON_CreateObject();
    tc_json_set(view, "total", tc_count_view(stories->len));
    tc_json_set(view, "people", tc_count_view(people->len));
    return view;
}

cJSON *tc_report_view(const TcReportPlan *plan)
{
    g_autoptr(GPtrArray) undoings = tc_reverts_among(plan->stories);
    g_autoptr(GPtrArray) kept = kept_stories(plan->stories, undoings);
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(kept);

    cJSON *view = totals_view(plan->stories);
    tc_json_set_bool(view, "running", plan->running);
    tc_json_set(view, "previous", previous_view(plan, kept));
    take_notices(view, ranked, MAX_NOTICES, plan->linker);
    add_categories(view, plan, kept);
    add_reverts(view, undoings, plan->stories->len - kept->len, plan->linker);
    tc_json_set(view, "newcomers", tc_newcomers_view(plan->stories, plan->linker));
    return view;
}

static void move_to_front(GPtrArray *ranked, const GPtrArray *hashes)
{
    gint placed = 0;
    for (guint i = 0; i < hashes->len; i++)
        for (guint j = (guint)placed; j < ranked->len; j++)
            if (g_str_equal(((const TcStory *)ranked->pdata[j])->sha, hashes->pdata[i]))
                g_ptr_array_insert(ranked, placed++, g_ptr_array_steal_index(ranked, j));
}

cJSON *tc_digest_view(const GPtrArray *stories, const GPtrArray *first, guint max_notices,
                      guint max_stories, const TcLinker *linker)
{
    g_autoptr(GPtrArray) standing = tc_stories_standing(stories);
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(standing);
    move_to_front(ranked, first);

    cJSON *view = totals_view(stories);
    take_notices(view, ranked, max_notices, linker);
    cJSON *list = cJSON_AddArrayToObject(view, "stories");
    for (guint i = 0; i < MIN(ranked->len, max_stories); i++) {
        cJSON *item = tc_mention_in_full(ranked->pdata[i], linker);
        tc_json_take_string(item, "quote", tc_story_blurb(ranked->pdata[i]));
        cJSON_AddItemToArray(list, item);
    }
    return view;
}
