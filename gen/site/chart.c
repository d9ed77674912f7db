#include "site/chart.h"
#include <math.h>
#include <string.h>

#define MAX_ROWS 8
#define COLUMN_PITCH 10
#define FULL 100

typedef struct {
    const TcLabel *label;
    guint count;
} Share;

TcMonth tc_month_of(TcDay day)
{
    GDate date = tc_day_date(day);
    TcDay first = day - g_date_get_day(&date) + 1;
    return (TcMonth){
        first, first + g_date_get_days_in_month(g_date_get_month(&date), g_date_get_year(&date))};
}

static void tally(GHashTable *shares, const TcLabel *label)
{
    if (!label)
        return;
    Share *share = g_hash_table_lookup(shares, label);
    if (!share) {
        share = g_new0(Share, 1);
        share->label = label;
        g_hash_table_insert(shares, (void *)label, share);
    }
    share->count++;
}

static int compare_shares(gconstpointer a, gconstpointer b)
{
    const Share *first = a;
    const Share *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->label->id, second->label->id);
}

/* Rounded up, so that what is there can be seen. */
static double scale(guint count, guint most)
{
    return most > 0 ? ceil(FULL * (double)count / most) : 0;
}

cJSON *tc_chart_shares(const GPtrArray *cards, TcChartAxis axis)
{
    g_autoptr(GHashTable) shares = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < cards->len; i++) {
        const TcCard *card = cards->pdata[i];
        if (axis != TC_BY_AUTHOR)
            tally(shares, axis == TC_BY_AREA ? card->area : card->kind);
        for (const TcLabel **author = card->authors; axis == TC_BY_AUTHOR && *author; author++)
            tally(shares, *author);
    }
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(shares), compare_shares);
    if (!sorted)
        return cJSON_CreateNull();

    cJSON *chart = cJSON_CreateObject();
    cJSON *rows = tc_view_add(chart, "rows", cJSON_CreateArray());
    cJSON *others = tc_view_add(chart, "others", cJSON_CreateArray());
    int count = 0;
    for (const GList *item = sorted; item; item = item->next, count++) {
        const Share *share = item->data;
        cJSON *row = tc_json_append_object(count < MAX_ROWS ? rows : others);
        tc_view_add(row, "topic", tc_view_label(share->label));
        tc_view_count(row, "count", share->count);
        tc_view_number(row, "width", scale(share->count, ((const Share *)sorted->data)->count));
    }
    tc_view_count(chart, "rest", count - MAX_ROWS);
    tc_view_text(chart, "axis",
                 axis == TC_BY_AREA   ? "areas"
                 : axis == TC_BY_KIND ? "kinds"
                                      : "authors");
    return chart;
}

cJSON *tc_chart_activity(const TcSite *site, const GPtrArray *cards, TcDay first, int count,
                         int span_days)
{
    if (first <= TC_NO_DAY)
        return cJSON_CreateNull();
    TcDay end = first + count * span_days;
    g_autofree guint *counts = g_new0(guint, count);
    guint most = 0;
    guint total = 0;
    for (guint i = 0; i < cards->len; i++) {
        TcDay day = ((const TcCard *)cards->pdata[i])->entry->day;
        if (day >= first && day < end) {
            guint reached = ++counts[(day - first) / span_days];
            most = MAX(most, reached);
            total++;
        }
    }
    cJSON *chart = cJSON_CreateObject();
    cJSON *columns = tc_view_add(chart, "columns", cJSON_CreateArray());
    for (int i = 0; i < count; i++) {
        cJSON *column = tc_json_append_object(columns);
        tc_view_date(site, column, "date", first + i * span_days);
        tc_view_count(column, "count", counts[i]);
        tc_view_number(column, "x", i * COLUMN_PITCH);
        tc_view_number(column, "y", FULL - scale(counts[i], most));
        tc_view_number(column, "height", scale(counts[i], most));
    }
    tc_view_count(chart, "total", total);
    tc_view_number(chart, "width", count * COLUMN_PITCH);
    tc_view_date(site, chart, "from", first);
    tc_view_date(site, chart, "until", end - 1);
    return chart;
}

int tc_chart_heat(guint count, guint most)
{
    return (int)ceil(scale(count, most) * 4 / FULL);
}
