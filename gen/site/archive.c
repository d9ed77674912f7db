/* The archive: a calendar for each month that has commits, and a table of those months. */
#include "site/chart.h"
#include "site/lists.h"
#include "site/paging.h"
#include "site/views.h"

#define MONTHS 12
#define WEEKDAYS 7

static char *month_path(TcDay day)
{
    return g_strdup_printf("archive/%.7s.html", tc_day_iso(day).text);
}

static guint count_between(const GPtrArray *cards, TcDay first, TcDay end)
{
    return tc_cards_find_day(cards, end) - tc_cards_find_day(cards, first);
}

static TcDay day_at(const GPtrArray *cards, guint position)
{
    return position < cards->len ? ((const TcCard *)cards->pdata[position])->entry->day : TC_NO_DAY;
}

static cJSON *month_link(const TcSite *site, TcDay day)
{
    if (day == TC_NO_DAY)
        return cJSON_CreateNull();
    cJSON *link = cJSON_CreateObject();
    tc_view_take(link, "href", month_path(day));
    tc_view_date(site, link, "date", tc_month_of(day).first);
    return link;
}

static bool make_day(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_date(site, view, "date", target->number);
    tc_view_count(view, "total", target->cards->len);
    tc_view_add(view, "days", tc_list_days(site, target->cards, 0, target->cards->len));
    return tc_view_render(site, target, view, out, error);
}

/* The page that has all the commits of `day`, or NULL if there are none. That is a page of the list
 * of commits, unless the list's pages cut the day: then it is one of its own, which this plans. */
static char *plan_day(TcOutput *output, const TcTopic *commits, TcDay day)
{
    guint first = tc_cards_find_day(commits->cards, day);
    guint end = tc_cards_find_day(commits->cards, day + 1);
    if (first == end)
        return NULL;
    guint page = tc_paging_find(commits, first);
    if (page == tc_paging_find(commits, end - 1))
        return tc_paging_path(commits, page);
    char *path = g_strdup_printf("archive/%s.html", tc_day_iso(day).text);
    TcTarget *target = tc_output_plan(output, path, make_day, "day");
    target->number = day;
    tc_target_give(target, commits->cards, first, end);
    return path;
}

static cJSON *calendar_view(const TcSite *site, TcMonth month, const GPtrArray *commits,
                            const cJSON *day_pages)
{
    guint most = 0;
    for (TcDay day = month.first; day < month.end; day++)
        most = MAX(most, count_between(commits, day, day + 1));
    cJSON *weeks = cJSON_CreateArray();
    for (TcDay monday = tc_day_monday(month.first); monday < month.end; monday += WEEKDAYS) {
        cJSON *days = tc_view_add(tc_json_append_object(weeks), "days", cJSON_CreateArray());
        for (TcDay day = monday; day < monday + WEEKDAYS; day++) {
            cJSON *cell = tc_json_append_object(days);
            guint count = count_between(commits, day, day + 1);
            tc_view_date(site, cell, "date", day);
            tc_view_flag(cell, "inside", day >= month.first && day < month.end);
            tc_view_count(cell, "count", count);
            tc_view_number(cell, "heat", tc_chart_heat(MIN(count, most), most));
            tc_view_text(cell, "href",
                         cJSON_GetStringValue(cJSON_GetArrayItem(day_pages, day - month.first)));
        }
    }
    return weeks;
}

static bool make_month(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    static const char *const keys[] = {[TC_PAGE_EPISODE] = "episodes",
                                       [TC_PAGE_REPORT] = "reports",
                                       [TC_PAGE_RELEASE] = "releases"};
    TcMonth month = tc_month_of(target->number);
    g_autoptr(GPtrArray) commits = tc_cards_of_type(target->cards, TC_PAGE_COMMIT);
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_date(site, view, "date", month.first);
    tc_view_count(view, "total", commits->len);
    const cJSON *weeks = tc_view_add(
        view, "weeks", calendar_view(site, month, commits, tc_json_get(target->view, "day_pages")));
    tc_view_add(view, "weekdays",
                cJSON_CreateArrayReference(tc_json_get(weeks->child, "days")->child));
    for (TcPageType type = TC_PAGE_EPISODE; type <= TC_PAGE_RELEASE; type++) {
        g_autoptr(GPtrArray) cards = tc_cards_of_type(target->cards, type);
        tc_view_add(view, keys[type], tc_view_entries(site, cards, 0, cards->len));
    }
    return tc_view_render(site, target, view, out, error);
}

static void plan_month(const TcPlanner *planner, TcMonth month)
{
    g_autofree char *path = month_path(month.first);
    TcTarget *target = tc_output_plan(planner->output, path, make_month, "month");
    target->number = month.first;
    for (TcPageType type = TC_PAGE_COMMIT; type <= TC_PAGE_RELEASE; type++) {
        const GPtrArray *cards = planner->index->all[type]->cards;
        tc_target_give(target, cards, tc_cards_find_day(cards, month.first),
                       tc_cards_find_day(cards, month.end));
    }
    const TcTopic *commits = planner->index->all[TC_PAGE_COMMIT];
    cJSON *view = tc_target_view(target);
    cJSON *pages = tc_view_add(view, "day_pages", cJSON_CreateArray());
    for (TcDay day = month.first; day < month.end; day++) {
        g_autofree char *page = plan_day(planner->output, commits, day);
        cJSON_AddItemToArray(pages, page ? cJSON_CreateString(page) : cJSON_CreateNull());
    }
    TcDay before = day_at(commits->cards, tc_cards_find_day(commits->cards, month.first) - 1);
    TcDay after = day_at(commits->cards, tc_cards_find_day(commits->cards, month.end));
    tc_view_add(view, "previous", month_link(planner->site, before));
    tc_view_add(view, "next", month_link(planner->site, after));
}

/* Adds the year of `day` to `years`, and returns its first day. */
static TcDay add_year(const TcSite *site, const GPtrArray *commits, cJSON *years, TcDay day,
                      guint most)
{
    GDate date = tc_day_date(day);
    TcDay first = day - (TcDay)g_date_get_day_of_year(&date) + 1;
    cJSON *year = tc_json_append_object(years);
    cJSON *months = tc_view_add(year, "months", cJSON_CreateArray());
    TcDay next = first;
    for (int i = 0; i < MONTHS; i++) {
        TcMonth month = tc_month_of(next);
        guint count = count_between(commits, month.first, month.end);
        cJSON *cell = month_link(site, month.first);
        tc_view_count(cell, "count", count);
        tc_view_number(cell, "heat", tc_chart_heat(count, most));
        cJSON_AddItemToArray(months, cell);
        next = month.end;
    }
    tc_view_number(year, "year", g_date_get_year(&date));
    tc_view_count(year, "total", count_between(commits, first, next));
    return first;
}

void tc_archive_plan(const TcPlanner *planner)
{
    const GPtrArray *commits = planner->index->all[TC_PAGE_COMMIT]->cards;
    cJSON *view =
        tc_target_view(tc_output_plan(planner->output, "archive.html", tc_make_page, "archive"));
    guint most = 0;
    for (guint first = tc_cards_find_day(commits, TC_NO_DAY + 1); first < commits->len;) {
        TcMonth month = tc_month_of(day_at(commits, first));
        guint end = tc_cards_find_day(commits, month.end);
        plan_month(planner, month);
        most = MAX(most, end - first);
        first = end;
    }
    tc_view_count(view, "total", commits->len);
    cJSON *years = tc_view_add(view, "years", cJSON_CreateArray());
    for (guint end = commits->len; day_at(commits, end - 1) != TC_NO_DAY;)
        end = tc_cards_find_day(
            commits, add_year(planner->site, commits, years, day_at(commits, end - 1), most));
}
