#include "site/lists.h"
#include "site/chart.h"
#include "site/paging.h"
#include "site/views.h"
#include <string.h>

cJSON *tc_list_days(const TcSite *site, const GPtrArray *cards, guint first, guint end)
{
    cJSON *days = cJSON_CreateArray();
    while (end > first) {
        TcDay day = ((const TcCard *)cards->pdata[end - 1])->entry->day;
        guint start = end - 1;
        while (start > first && tc_cards_at(cards, start - 1)->entry->day == day)
            start--;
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
    tc_view_add(view, "days",
                tc_list_days(site, target->cards, target->number, target->cards->len));
    return tc_view_render(site, target, view, out, error);
}

/* The months that have any of `cards`, newest first: each has `date`, `until` and `count`. */
static cJSON *months_view(const TcSite *site, const GPtrArray *cards)
{
    cJSON *months = cJSON_CreateArray();
    for (guint end = cards->len; end > 0;) {
        TcMonth month = tc_month_of(tc_cards_at(cards, end - 1)->entry->day);
        guint first = MIN(tc_cards_find_day(cards, month.first), end - 1);
        cJSON *item = tc_json_append_object(months);
        tc_view_date(site, item, "date", month.first);
        tc_view_take(item, "until", g_strdup(tc_day_iso(month.end - 1).text));
        tc_view_count(item, "count", end - first);
        end = first;
    }
    return months;
}

/* The newest page of an area or an author, which is given every commit of theirs. */
static bool make_overview(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const GPtrArray *cards = target->cards;
    bool is_area = g_str_equal(target->template, "area");
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_add(view, "days", tc_list_days(site, cards, target->number, cards->len));
    tc_view_take(view, "topic_query",
                 g_uri_escape_string(
                     tc_json_string(tc_json_get(target->view, "topic"),
                                    g_str_equal(target->template, "author") ? "name" : "id", ""),
                     NULL, FALSE));
    tc_view_add(view, "months", months_view(site, cards));
    tc_view_add(view, "kinds", tc_chart_shares(cards, TC_BY_KIND));
    tc_view_add(view, is_area ? "people" : "areas",
                tc_chart_shares(cards, is_area ? TC_BY_AUTHOR : TC_BY_AREA));
    return tc_view_render(site, target, view, out, error);
}

static TcTarget *plan_page(TcOutput *output, const TcTopic *topic, guint page)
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
    return target;
}

static void plan_former_pages(TcOutput *output, const TcTopic *topic, const char *stem)
{
    for (guint page = 1; page <= tc_paging_count(topic); page++) {
        g_autofree char *path = tc_paging_path(topic, page);
        g_autofree char *former = g_strconcat(stem, path + strlen(topic->stem), NULL);
        if (tc_output_has(output, former))
            continue;
        TcTarget *target = tc_output_plan(output, former, tc_make_page, "moved");
        target->unlisted = true;
        tc_view_add(tc_target_view(target), "topic", tc_view_label(&topic->label));
        tc_view_take(target->view, "moved_to", g_steal_pointer(&path));
    }
}

TcTarget *tc_list_plan(TcOutput *output, const TcTopic *topic)
{
    for (guint i = 0; i < topic->former_stems->len; i++)
        plan_former_pages(output, topic, topic->former_stems->pdata[i]);
    for (guint page = 1; page < tc_paging_count(topic); page++)
        plan_page(output, topic, page);
    return plan_page(output, topic, tc_paging_count(topic));
}

void tc_lists_plan(const TcPlanner *planner)
{
    const TcIndex *index = planner->index;
    for (TcPageType type = TC_PAGE_COMMIT; type <= TC_PAGE_RELEASE; type++)
        tc_list_plan(planner->output, index->all[type]);
    for (guint i = 0; i < index->areas->len; i++)
        tc_list_plan(planner->output, index->areas->pdata[i]);
    for (guint i = 0; i < index->authors->len; i++)
        tc_list_plan(planner->output, index->authors->pdata[i]);
}
