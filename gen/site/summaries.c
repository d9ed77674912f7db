/* Weekly reports and release notes, with charts of the commits that they cover. */
#include "base/forge.h"
#include "site/article.h"
#include "site/chart.h"

/* Past this, a table of contents leaves out the minor headings. */
#define MAX_CONTENTS 20

static cJSON *contents_view(const GPtrArray *blocks, int deepest)
{
    cJSON *contents = cJSON_CreateArray();
    for (guint i = 0; i < blocks->len; i++) {
        const TcMarkdownBlock *block = blocks->pdata[i];
        if (block->type != TC_BLOCK_HEADING || block->level > deepest || !*block->title)
            continue;
        cJSON *item = tc_json_append_object(contents);
        tc_view_text(item, "title", block->title);
        tc_view_take(item, "id", tc_site_href("", block->id));
        tc_view_flag(item, "minor", block->level == 3);
    }
    if (deepest == 2 || cJSON_GetArraySize(contents) <= MAX_CONTENTS)
        return contents;
    cJSON_Delete(contents);
    return contents_view(blocks, 2);
}

static bool make_summary(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const TcEntry *entry = target->subject->entry;
    g_auto(TcArticle) article = {0};
    if (!tc_article_open(&article, site, target, error))
        return false;
    cJSON *view = article.view;
    const GPtrArray *commits = target->cards;
    tc_view_take(view, "body_html",
                 tc_blocks_html(article.body.blocks, 0, article.body.blocks->len));
    tc_view_add(view, "contents", contents_view(article.body.blocks, 3));
    tc_view_add(view, "stories", tc_view_stories(site, article.body.page, commits));
    /* A release reaches back past the oldest page, and a chart of a part would mislead. */
    bool is_report = entry->type == TC_PAGE_REPORT;
    if (is_report || commits->len == g_strv_length((char **)entry->commits)) {
        tc_view_add(view, "areas", tc_chart_shares(commits, TC_BY_AREA));
        tc_view_add(view, "kinds", tc_chart_shares(commits, TC_BY_KIND));
    }
    if (is_report)
        tc_view_add(view, "activity", tc_chart_activity(site, commits, entry->day, 7, 1));
    else if (entry->tag)
        tc_view_take(view, "tag_url",
                     tc_forge_link(tc_site_forge(site, entry->key), TC_FORGE_TAG, entry->tag));
    return tc_view_render(site, target, view, out, error);
}

void tc_summaries_plan(const TcPlanner *planner)
{
    for (TcPageType type = TC_PAGE_REPORT; type <= TC_PAGE_RELEASE; type++) {
        const GPtrArray *cards = planner->index->all[type]->cards;
        for (guint i = 0; i < cards->len; i++)
            tc_article_plan(planner, cards->pdata[i], make_summary,
                            type == TC_PAGE_REPORT ? "report" : "release");
    }
}
