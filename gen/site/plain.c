/* The user's own pages, such as about.md. */
#include "base/notice.h"
#include "site/article.h"

static bool make_plain(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_auto(TcArticle) article = {0};
    if (!tc_article_open(&article, site, target, error))
        return false;
    const GPtrArray *blocks = article.body.blocks;
    const TcMarkdownBlock *first = blocks->len > 0 ? blocks->pdata[0] : NULL;
    /* Without a title in front matter, a first heading is the title. */
    bool has_title = *tc_json_string(article.body.page->front, "title", "");
    bool opens_with_title =
        first && first->title && *first->title &&
        (!has_title || g_str_equal(first->title, tc_json_string(article.view, "title", "")));
    if (opens_with_title && !has_title) {
        tc_json_set_string(article.view, "title", first->title);
        tc_json_take_string(article.view, "title_html", tc_title_html(first->title));
    }
    tc_view_take(article.view, "body_html", tc_blocks_html(blocks, opens_with_title, blocks->len));
    return tc_view_render(site, target, article.view, out, error);
}

void tc_plain_plan(const TcPlanner *planner)
{
    const GPtrArray *cards = planner->index->all[TC_PAGE_PLAIN]->cards;
    for (guint i = 0; i < cards->len; i++) {
        const TcCard *card = cards->pdata[i];
        const char *path = card->mention.path;
        /* Windows and macOS take Index.html for index.html. */
        g_autofree char *lower = g_ascii_strdown(path, -1);
        if (tc_output_has(planner->output, path) || tc_output_has(planner->output, lower))
            tc_warn("content/%s is not published, since %s is one of the site's own pages; "
                    "rename the file",
                    card->entry->path, lower);
        else
            tc_article_plan(planner, card, make_plain, "page");
    }
}
