/* Pages that help readers along: the glossary, how to subscribe, and what to do when lost. */
#include "site/views.h"
#include <string.h>

static void plan_glossary(const TcPlanner *planner)
{
    const GPtrArray *terms = tc_glossary_terms(planner->glossary);
    if (terms->len == 0)
        return;
    cJSON *view =
        tc_target_view(tc_output_plan(planner->output, "glossary.html", tc_make_page, "glossary"));
    cJSON *list = tc_view_add(view, "terms", cJSON_CreateArray());
    for (guint i = 0; i < terms->len; i++) {
        const TcTerm *term = terms->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_view_text(item, "term", term->term);
        tc_view_text(item, "anchor", term->anchor);
        tc_view_text(item, "expansion", term->expansion);
        tc_view_take(item, "sentence_html", tc_title_html(term->sentence));
    }
}

static void plan_subscribe(const TcPlanner *planner)
{
    cJSON *view = tc_target_view(
        tc_output_plan(planner->output, "subscribe.html", tc_make_page, "subscribe"));
    const char *base_url = tc_publication_base_url(planner->publication);
    tc_view_text(view, "address", strstr(base_url, "://") + strlen("://"));
    cJSON *areas = tc_view_add(view, "areas", cJSON_CreateArray());
    for (guint i = 0; i < planner->index->areas->len; i++) {
        const TcTopic *area = planner->index->areas->pdata[i];
        cJSON *item = tc_json_append_object(areas);
        tc_view_add(item, "topic", tc_view_label(&area->label));
        tc_view_text(item, "stem", area->stem);
    }
}

/* Hosts serve this page at any depth, so its links start from the top of the host. */
static void plan_not_found(const TcPlanner *planner)
{
    const char *base_url = planner->publication->config->site.base_url;
    TcTarget *target = tc_output_plan(planner->output, "404.html", tc_make_page, "404");
    target->unlisted = true;
    if (base_url)
        tc_view_text(tc_target_view(target), "root",
                     strchr(strstr(base_url, "://") + strlen("://"), '/'));
}

void tc_guides_plan(const TcPlanner *planner)
{
    plan_glossary(planner);
    plan_subscribe(planner);
    plan_not_found(planner);
}
