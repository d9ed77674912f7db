#include "writer/retell_periods.h"
#include "writer/assignment.h"

enum {
    MAX_CATEGORIES = 10,
    MAX_CATEGORY_STORIES = 8,
    MAX_RELEASE_STORIES = 20,
    BYTES_FOR_A_HIGHLIGHT = 500,
};

static const TcAnswerPart summary_part = {"summary", TC_PART_PARAGRAPH, 4, .max_words = 45};
static const TcAnswerPart goal_part = {"goal", TC_PART_PHRASE, 1, .max_words = 12};
static const TcAnswerPart introduction_part = {"introduction", TC_PART_PARAGRAPH, 6,
                                               .max_words = 45};

/* The themes take turns, so that each is seen before any is seen twice. */
static void assign_category(TcAssignment *assignment, const TcCategory *category,
                            GHashTable *standing, guint most)
{
    guint before = assignment->items->len;
    for (guint turn = 0; turn < most; turn++) {
        for (guint i = 0; i < category->themes->len && assignment->items->len - before < most;
             i++) {
            const GPtrArray *stories = ((const TcTheme *)category->themes->pdata[i])->stories;
            if (turn < stories->len && g_hash_table_contains(standing, stories->pdata[turn]))
                tc_assignment_add(assignment, stories->pdata[turn], category->name, 1);
        }
    }
    if (assignment->items->len == before)
        return;
    tc_commission_add(assignment->commission, &summary_part, category->name);
    tc_commission_add(assignment->commission, &goal_part, category->name);
}

static void assign_report(TcAssignment *assignment, const TcReport *report)
{
    g_autoptr(GPtrArray) stories = tc_stories_standing(report->source.stories);
    g_autoptr(GHashTable) standing = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < stories->len; i++)
        g_hash_table_add(standing, stories->pdata[i]);
    guint room = (guint)assignment->commission->evidence->room / TC_MIN_STORY_BYTES;
    guint count = MIN(MIN(report->categories->len, room / 2), MAX_CATEGORIES);
    for (guint i = 0; i < count; i++) {
        const TcCategory *category = report->categories->pdata[i];
        /* Other has no name, and its commits nothing in common. */
        if (category->name)
            assign_category(assignment, category, standing,
                            MIN(room / count, MAX_CATEGORY_STORIES));
    }
}

bool tc_retell_report(const TcReteller *reteller, const TcEntry *entry, const TcReport *report,
                      cJSON *view, GError **error)
{
    g_auto(TcRetelling) retelling = {0};
    if (!tc_assignment_recall(reteller, entry, report->source.stories, &retelling, error))
        return false;
    if (!reteller->prompter.model && !retelling.draft && !retelling.is_due)
        return true;
    g_auto(TcAssignment) assignment = tc_assignment_new(reteller, "text/model-category.txt");
    assign_report(&assignment, report);
    if (!tc_assignment_renew(reteller, &assignment, true, &retelling, error))
        return false;
    cJSON *model = tc_view_retelling(view, &retelling);
    cJSON *category = NULL;
    cJSON_ArrayForEach (category, tc_json_get(view, "categories")) {
        const char *name = tc_json_string(category, "name", "");
        tc_json_take_string(category, "summary",
                            tc_view_use_part(model, retelling.draft, summary_part.name, name));
        tc_json_take_string(category, "goal",
                            tc_view_use_part(model, retelling.draft, goal_part.name, name));
    }
    return true;
}

bool tc_retell_release(const TcReteller *reteller, const TcEntry *entry, const TcPlanRules *rules,
                       const GPtrArray *stories, cJSON *view, GError **error)
{
    g_auto(TcRetelling) retelling = {0};
    if (!tc_assignment_recall(reteller, entry, stories, &retelling, error))
        return false;
    if (!reteller->prompter.model && !retelling.draft && !retelling.is_due)
        return true;
    g_auto(TcAssignment) assignment = tc_assignment_new(reteller, "text/model-release.txt");
    g_autoptr(GPtrArray) standing = tc_stories_standing(stories);
    g_autoptr(GArray) ranked = tc_news_ranked(rules, standing);
    guint most = CLAMP(assignment.commission->evidence->room / BYTES_FOR_A_HIGHLIGHT, 1,
                       MAX_RELEASE_STORIES);
    for (guint i = 0; i < ranked->len && assignment.items->len < most; i++) {
        const TcStory *story = g_array_index(ranked, TcNews, i).story;
        if (!tc_story_is_routine(story))
            tc_assignment_add(&assignment, story, NULL, 1);
    }
    if (assignment.items->len > 0)
        tc_commission_add(assignment.commission, &introduction_part, NULL);
    /* A changelog repeats the page's introduction, though it may have read other facts. */
    bool may_ask = !retelling.draft || reteller->publication->config->rewrite || retelling.is_due;
    if (!tc_assignment_renew(reteller, &assignment, may_ask, &retelling, error))
        return false;
    retelling.is_due &= may_ask;
    cJSON *model = tc_view_retelling(view, &retelling);
    tc_json_take_string(model, "introduction",
                        tc_view_use_part(model, retelling.draft, introduction_part.name, NULL));
    return true;
}
