/* The lists of areas and of authors. */
#include "site/chart.h"
#include "site/views.h"

#define ACTIVITY_DAYS 28

static cJSON *topic_view(const TcTopic *topic)
{
    cJSON *view = cJSON_CreateObject();
    tc_view_add(view, "topic", tc_view_label(&topic->label));
    tc_view_text(view, "stem", topic->stem);
    tc_view_count(view, "count", topic->cards->len);
    return view;
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    return (int)(*(TcTopic *const *)b)->cards->len - (int)(*(TcTopic *const *)a)->cards->len;
}

/* The sort is stable, so topics of one size stay in the order of their names. */
static GPtrArray *largest_first(const GPtrArray *topics)
{
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)topics, NULL, NULL);
    g_ptr_array_sort(sorted, compare_sizes);
    return sorted;
}

static void describe_areas(const TcPlanner *planner, cJSON *view)
{
    const TcCard *newest = tc_cards_last(planner->index->all[TC_PAGE_COMMIT]->cards);
    g_autoptr(GPtrArray) areas = largest_first(planner->index->areas);
    cJSON *list = tc_view_add(view, "areas", cJSON_CreateArray());
    for (guint i = 0; i < areas->len; i++) {
        const TcTopic *area = areas->pdata[i];
        cJSON *item = topic_view(area);
        cJSON_AddItemToArray(list, item);
        tc_view_text(item, "group", g_strcmp0(area->group, area->label.name) ? area->group : NULL);
        tc_view_add(item, "activity",
                    tc_chart_activity(planner->site, area->cards,
                                      newest->entry->day - ACTIVITY_DAYS + 1, ACTIVITY_DAYS, 1));
    }
}

static void describe_authors(const TcPlanner *planner, cJSON *view)
{
    const GPtrArray *authors = planner->index->authors;
    tc_view_count(view, "total", authors->len);
    cJSON *list = tc_view_add(view, "authors", cJSON_CreateArray());
    for (guint i = 0; i < authors->len; i++)
        cJSON_AddItemToArray(list, topic_view(authors->pdata[i]));
}

void tc_directories_plan(const TcPlanner *planner)
{
    TcOutput *output = planner->output;
    describe_areas(planner,
                   tc_target_view(tc_output_plan(output, "areas.html", tc_make_page, "areas")));
    describe_authors(
        planner, tc_target_view(tc_output_plan(output, "authors.html", tc_make_page, "authors")));
}
