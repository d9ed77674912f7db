#include "plan/report.h"
#include "plan/category_view.h"
#include "plan/news.h"
#include "plan/passage.h"
#include "record/reverts.h"

enum {
    BUSY = 20, /* commits, of which two are no focus */
    COMMITS_A_HIGHLIGHT = 4,
    MAX_FOCUS = 3,
    MIN_MOVE = 5,
    MAX_NOTICES = 12,
    MAX_HIGHLIGHTS = 6,
    MAX_QUOTE_WORDS = 50,
};

#define HIGHLIGHT_WORTH 0.78 /* that of a fix which its author explains */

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

TcReport *tc_report_plan(const TcReportSource *source)
{
    TcReport *report = g_new(TcReport, 1);
    *report = (TcReport){
        .source = *source,
        .reverts = tc_reverts_among(source->stories),
        .kept = g_ptr_array_new(),
        .warnings = g_ptr_array_new(),
        .highlights = g_ptr_array_new(),
        .categories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_category_free),
    };
    g_autoptr(GPtrArray) kept = kept_stories(source->stories, report->reverts);
    g_autoptr(GArray) ranked = tc_news_ranked(source->rules, kept);
    for (guint i = 0; i < ranked->len; i++) {
        const TcNews *news = &g_array_index(ranked, TcNews, i);
        g_ptr_array_add(report->kept, news->story);
        guint told = report->highlights->len;
        bool is_good = news->worth >= HIGHLIGHT_WORTH && told <= kept->len / COMMITS_A_HIGHLIGHT;
        if (tc_need_is_warning(news->need))
            g_ptr_array_add(report->warnings, news->story);
        else if ((news->need != TC_NEED_NONE || is_good) && told < MAX_HIGHLIGHTS)
            g_ptr_array_add(report->highlights, news->story);
    }
    g_autoptr(GPtrArray) groups = tc_categories(report->kept, source->areas);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(report->categories,
                        tc_category_new(groups->pdata[i], source->areas, source->rules));
    return report;
}

void tc_report_free(TcReport *report)
{
    g_ptr_array_unref(report->reverts);
    g_ptr_array_unref(report->kept);
    g_ptr_array_unref(report->warnings);
    g_ptr_array_unref(report->highlights);
    g_ptr_array_unref(report->categories);
    g_free(report);
}

static void add_reverts(cJSON *view, const GPtrArray *undoings, guint commit_count,
                        const TcLinker *linker)
{
    tc_json_set(view, "undone", tc_count_view(commit_count));
    cJSON *list = cJSON_AddArrayToObject(view, "reverts");
    for (guint i = 0; i < undoings->len; i++)
        cJSON_AddItemToArray(list, tc_reverted_view(undoings->pdata[i], linker));
}

static cJSON *news_view(const TcPlanRules *rules, const TcStory *story, const TcLinker *linker)
{
    cJSON *view = tc_mention_in_full(story, linker);
    tc_view_set_choice(view, "need", tc_need_name(tc_story_need(rules, story)));
    tc_json_set_bool(view, "is_sentence", tc_subject_is_sentence(story));
    bool has_note = false;
    for (guint i = 0; i < story->notices->len; i++)
        has_note = has_note || ((const TcUpdateNotice *)story->notices->pdata[i])->note;
    tc_json_take_string(view, "quote",
                        has_note ? NULL : tc_passage_caption(rules, story, MAX_QUOTE_WORDS));
    return view;
}

/* The first `max` are told, and the others cited. */
static void add_warnings(cJSON *view, const TcPlanRules *rules, const GPtrArray *warnings,
                         guint max, const TcLinker *linker)
{
    cJSON *told = cJSON_AddArrayToObject(view, "before_you_update");
    cJSON *cited = cJSON_AddArrayToObject(view, "other_warnings");
    for (guint i = 0; i < warnings->len; i++) {
        const TcStory *story = warnings->pdata[i];
        cJSON_AddItemToArray(i < max ? told : cited,
                             i < max ? news_view(rules, story, linker)
                                     : tc_citation(story->sha, story->pr, linker));
    }
    tc_json_set_number(view, "more_before_you_update", MAX(warnings->len, max) - max);
}

/* The part of the product that it changes: its area, or one of several repositories. */
static const char *part_of(const void *item, const void *areas)
{
    const TcStory *story = item;
    if (story->home.name)
        return story->home.name;
    return tc_story_is_code(story) && tc_story_area(story) ? tc_areas_name(areas, story->area)
                                                           : NULL;
}

static guint size_of(const GPtrArray *groups, const char *name)
{
    const TcGroup *group = tc_group_find(groups, name);
    return group ? group->items->len : 0;
}

/* The part that grew most from `before` to `after`, of those that grew by half at least. */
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

static cJSON *previous_view(const TcReportSource *source, const GPtrArray *kept)
{
    if (source->previous_count == TC_UNKNOWN)
        return cJSON_CreateNull();
    cJSON *view = tc_count_view((guint)source->previous_count);
    if (source->running || !source->previous || source->previous->len == 0)
        return view;
    g_autoptr(GPtrArray) undoings = tc_reverts_among(source->previous);
    g_autoptr(GPtrArray) earlier = kept_stories(source->previous, undoings);
    g_autoptr(GPtrArray) then = tc_group(earlier, part_of, source->areas, 1, G_MAXUINT);
    g_autoptr(GPtrArray) now = tc_group(kept, part_of, source->areas, 1, G_MAXUINT);
    tc_json_set(view, "rose", move_view(then, now));
    tc_json_set(view, "fell", move_view(now, then));
    return view;
}

static bool is_all_upkeep(const GPtrArray *stories)
{
    for (guint i = 0; i < stories->len; i++)
        if (!tc_story_is_upkeep(stories->pdata[i]))
            return false;
    return true;
}

/* The busiest parts, each with the `number` of the category that tells it. */
static void add_focus(cJSON *view, const TcReport *report)
{
    g_autoptr(GPtrArray) parts = tc_group(report->kept, part_of, report->source.areas,
                                          report->kept->len < BUSY ? 2 : 3, G_MAXUINT);
    cJSON *focus = cJSON_AddArrayToObject(view, "focus");
    for (guint i = 0; i < parts->len && cJSON_GetArraySize(focus) < MAX_FOCUS; i++) {
        const TcGroup *part = parts->pdata[i];
        if (!part->name || is_all_upkeep(part->items))
            continue;
        guint place = 0;
        while (!g_ptr_array_find(((TcCategory *)report->categories->pdata[place])->stories,
                                 part->items->pdata[0], NULL))
            place++;
        cJSON *item = tc_count_view(part->items->len);
        tc_json_set_string(item, "name", part->name);
        tc_json_set_number(item, "number", place + 1);
        tc_json_set_bool(item, "third", cJSON_GetArraySize(focus) == 2);
        cJSON_AddItemToArray(focus, item);
    }
}

static void add_news(cJSON *view, const TcReport *report, const TcLinker *linker)
{
    const TcPlanRules *rules = report->source.rules;
    g_autoptr(GPtrArray) quoted = g_ptr_array_copy(report->highlights, NULL, NULL);
    for (guint i = 0; i < MIN(report->warnings->len, MAX_NOTICES); i++)
        g_ptr_array_add(quoted, report->warnings->pdata[i]);
    add_warnings(view, rules, report->warnings, MAX_NOTICES, linker);
    cJSON *highlights = cJSON_AddArrayToObject(view, "highlights");
    for (guint i = 0; i < report->highlights->len; i++)
        cJSON_AddItemToArray(highlights, news_view(rules, report->highlights->pdata[i], linker));
    cJSON *categories = cJSON_AddArrayToObject(view, "categories");
    TcCategorySetting setting = {rules, report->source.project, quoted, linker};
    for (guint i = 0; i < report->categories->len; i++)
        cJSON_AddItemToArray(categories, tc_category_view(report->categories->pdata[i], &setting));
    tc_json_set_bool(view, "undivided",
                     report->categories->len == 1 &&
                         !((const TcCategory *)report->categories->pdata[0])->name);
}

/* After the first, a package's release that has nothing of its own to say is only named. */
static void add_releases(cJSON *view, const GPtrArray *releases, const TcLinker *linker)
{
    cJSON *told = tc_json_set(view, "releases", tc_shipped_view(releases, linker, NULL));
    cJSON *named = cJSON_AddArrayToObject(view, "more_releases");
    for (cJSON *item = told->child ? told->child->next : NULL, *next; item; item = next) {
        next = item->next;
        if (tc_json_string(item, "package", NULL) && !tc_json_get(item, "headlines")->child &&
            !cJSON_IsObject(tc_json_get(item, "advisories")) &&
            !cJSON_IsObject(tc_json_get(item, "breaks")))
            cJSON_AddItemToArray(named, cJSON_DetachItemViaPointer(told, item));
    }
    tc_json_set_bool(view, "has_more_releases", named->child != NULL);
}

static cJSON *opening_view(const TcReportSource *source, const TcLinker *linker)
{
    g_autoptr(GPtrArray) people = tc_stories_people(source->stories);
    cJSON *view = cJSON_CreateObject();
    tc_json_set(view, "total", tc_count_view(source->stories->len));
    tc_json_set(view, "people", tc_count_view(people->len));
    add_releases(view, source->releases, linker);
    return view;
}

cJSON *tc_report_view(const TcReport *report, const TcLinker *linker)
{
    const TcReportSource *source = &report->source;
    cJSON *view = opening_view(source, linker);
    tc_json_set_bool(view, "running", source->running);
    tc_json_set(view, "previous", previous_view(source, report->kept));
    add_news(view, report, linker);
    add_focus(view, report);
    add_reverts(view, report->reverts, source->stories->len - report->kept->len, linker);
    tc_json_set(view, "newcomers", tc_newcomers_view(source->stories, linker));
    return view;
}

cJSON *tc_digest_view(const TcReportSource *source, TcDigestSize most, const TcLinker *linker)
{
    g_autoptr(GPtrArray) standing = tc_stories_standing(source->stories);
    g_autoptr(GArray) ranked = tc_news_ranked(source->rules, standing);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    cJSON *view = opening_view(source, linker);
    cJSON *list = cJSON_AddArrayToObject(view, "stories");
    for (guint i = 0; i < ranked->len; i++) {
        const TcNews *news = &g_array_index(ranked, TcNews, i);
        if (tc_need_is_warning(news->need))
            g_ptr_array_add(warnings, news->story);
        else if (cJSON_GetArraySize(list) < (int)most.stories &&
                 (i == 0 || !tc_story_is_routine(news->story)))
            cJSON_AddItemToArray(list, news_view(source->rules, news->story, linker));
    }
    add_warnings(view, source->rules, warnings, most.notices, linker);
    return view;
}
