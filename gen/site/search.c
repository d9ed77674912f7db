/* Search and Catch up, and the index that they read. Its parts are cut from the oldest commit, and
 * each has the episodes and reports of its days. */
#include "site/search.h"
#include "site/search_rows.h"
#include "site/views.h"

#define PART_ROWS 1000
/* Releases and the user's pages, which are few and are loaded first. */
#define PAGES_PART "search/pages.js"

static guint count_parts(const GPtrArray *commits)
{
    return MAX(1, (commits->len + PART_ROWS - 1) / PART_ROWS);
}

static char *part_path(guint part)
{
    return g_strdup_printf("search/%u.js", part + 1);
}

/* Its pages are of this day or later, and of the next part's first day or earlier. */
static TcDay first_day(const GPtrArray *commits, guint part)
{
    const TcCard *first = tc_cards_at(commits, part * PART_ROWS);
    return part == 0 ? TC_NO_DAY : first ? first->entry->day : G_MAXINT;
}

static void plan_part(const TcPlanner *planner, guint part)
{
    TcTopic *const *all = planner->index->all;
    const GPtrArray *commits = all[TC_PAGE_COMMIT]->cards;
    g_autofree char *path = part_path(part);
    TcTarget *target = tc_output_plan(planner->output, path, tc_make_search_part, NULL);
    for (TcPageType type = TC_PAGE_EPISODE; type <= TC_PAGE_REPORT; type++) {
        const GPtrArray *cards = all[type]->cards;
        tc_target_give(target, cards, tc_cards_find_day(cards, first_day(commits, part)),
                       tc_cards_find_day(cards, first_day(commits, part + 1)));
    }
    tc_target_give(target, commits, part * PART_ROWS, MIN((part + 1) * PART_ROWS, commits->len));
}

static cJSON *choices_view(const GPtrArray *topics)
{
    cJSON *choices = cJSON_CreateArray();
    for (guint i = 0; i < topics->len; i++) {
        const TcTopic *topic = topics->pdata[i];
        if (topic->cards->len > 0)
            cJSON_AddItemToArray(choices, tc_view_label(&topic->label));
    }
    return choices;
}

void tc_search_describe(const TcIndex *index, cJSON *view)
{
    const GPtrArray *commits = index->all[TC_PAGE_COMMIT]->cards;
    cJSON *parts = tc_view_add(view, "parts", cJSON_CreateArray());
    cJSON *days = tc_view_add(view, "part_days", cJSON_CreateArray());
    cJSON_AddItemToArray(parts, cJSON_CreateString(PAGES_PART));
    for (guint part = count_parts(commits); part-- > 0;) {
        g_autofree char *path = part_path(part);
        cJSON_AddItemToArray(parts, cJSON_CreateString(path));
        if (part > 0)
            cJSON_AddItemToArray(days,
                                 cJSON_CreateString(tc_day_iso(first_day(commits, part)).text));
    }
    tc_view_add(view, "areas", choices_view(index->areas));
    tc_view_add(view, "kinds", choices_view(index->kinds));
    tc_view_add(view, "repos", choices_view(index->repositories));
}

static void plan_catch_up(const TcPlanner *planner)
{
    const GPtrArray *commits = planner->index->all[TC_PAGE_COMMIT]->cards;
    const TcCard *oldest = tc_cards_at(commits, 0);
    cJSON *view =
        tc_target_view(tc_output_plan(planner->output, "catch-up.html", tc_make_page, "catch-up"));
    tc_search_describe(planner->index, view);
    tc_view_date(planner->site, view, "oldest", oldest ? oldest->entry->day : TC_NO_DAY);
    tc_view_date(planner->site, view, "newest",
                 oldest ? tc_cards_last(commits)->entry->day : TC_NO_DAY);
}

void tc_search_plan(const TcPlanner *planner)
{
    TcTopic *const *all = planner->index->all;
    for (guint part = 0; part < count_parts(all[TC_PAGE_COMMIT]->cards); part++)
        plan_part(planner, part);
    TcTarget *pages = tc_output_plan(planner->output, PAGES_PART, tc_make_search_part, NULL);
    for (TcPageType type = TC_PAGE_RELEASE; type <= TC_PAGE_PLAIN; type++)
        tc_target_give(pages, all[type]->cards, 0, all[type]->cards->len);
    cJSON *view =
        tc_target_view(tc_output_plan(planner->output, "search.html", tc_make_page, "search"));
    tc_search_describe(planner->index, view);
    tc_view_add(view, "authors", choices_view(planner->index->authors));
    plan_catch_up(planner);
}
