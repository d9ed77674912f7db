/* Paged lists. */
#include "site/chart.h"
#include "site/paging.h"
#include "site/views.h"

static cJSON *days_view(const TcSite *site, const GPtrArray *cards, guint first, guint end)
{
    cJSON *days = cJSON_CreateArray();
    while (end > first) {
        TcDay day = ((const TcCard *)cards->pdata[end - 1])->entry->day;
        guint start = MAX(first, tc_cards_find_day(cards, day));
        cJSON *group = tc_json_append_object(days);
        tc_view_date(site, group, "date", day);
        tc_view_add(group, "entries", tc_view_entries(site, cards, start, end));
        end = start;
    }
    return days;
}

/* The target's number is the first of its cards that it shows. */
static bool make_list(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_add(view, "days", days_view(site, target->cards, target->number, target->cards->len));
    return tc_view_render(site, target, view, out, error);
}

/* The newest page of an area or an author, which is given every commit of theirs. */
static bool make_overview(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const GPtrArray *cards = target->cards;
    bool is_area = g_str_equal(target->template, "area");
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_add(view, "days", days_view(site, cards, target->number, cards->len));
    tc_view_add(view, "kinds", tc_chart_shares(cards, TC_BY_KIND));
    tc_view_add(view, is_area ? "people" : "areas",
                tc_chart_shares(cards, is_area ? TC_BY_AUTHOR : TC_BY_AREA));
    return tc_view_render(site, target, view, out, error);
}

static void plan_page(TcOutput *output, const TcTopic *topic, guint page)
{
    bool is_newest = page == tc_paging_count(topic);
    bool is_overview = is_newest && topic->label.id;
    guint first = tc_paging_start(topic, page);
    g_autofree char *path = tc_paging_path(topic, page);
    TcTarget *target =
        tc_output_plan(output, path, is_overview ? make_overview : make_list, topic->type);
    tc_target_give(target, topic->cards, is_overview ? 0 : first, tc_paging_start(topic, page + 1));
    target->number = is_overview ? (int)first : 0;
    cJSON *view = tc_target_view(target);
    tc_view_add(view, "topic", tc_view_label(&topic->label));
    tc_view_text(view, "stem", topic->stem);
    tc_view_take(view, "older", tc_paging_path(topic, page - 1));
    tc_view_take(view, "newer", tc_paging_path(topic, page + 1));
    tc_view_number(view, "page", is_newest ? 0 : page);
    if (is_newest)
        tc_view_count(view, "total", topic->cards->len);
}

static void plan_list(TcOutput *output, const TcTopic *topic)
{
    for (guint page = 1; page <= tc_paging_count(topic); page++)
        plan_page(output, topic, page);
}

void tc_lists_plan(const TcPlanner *planner)
{
    const TcIndex *index = planner->index;
    for (TcPageType type = TC_PAGE_COMMIT; type <= TC_PAGE_RELEASE; type++)
        plan_list(planner->output, index->all[type]);
    plan_list(planner->output, index->breaking);
    for (guint i = 0; i < index->areas->len; i++)
        plan_list(planner->output, index->areas->pdata[i]);
    for (guint i = 0; i < index->authors->len; i++)
        plan_list(planner->output, index->authors->pdata[i]);
}
