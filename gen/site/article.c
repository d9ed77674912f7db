#include "site/article.h"

TcTarget *tc_article_plan(const TcPlanner *planner, const TcCard *card, TcMaker make,
                          const char *template)
{
    const TcIndex *index = planner->index;
    const GPtrArray *all = index->all[card->entry->type]->cards;
    guint position = tc_card_ties(card)->position;
    TcTarget *target = tc_output_plan(planner->output, card->mention.path, make, template);
    target->subject = card;
    tc_target_point(target, "previous", tc_cards_at(all, position - 1));
    tc_target_point(target, "next", tc_cards_at(all, position + 1));
    if (*card->entry->commits)
        g_ptr_array_extend_and_steal(target->cards, tc_index_commits(index, card->entry->commits));
    return target;
}

bool tc_article_open(TcArticle *article, const TcSite *site, TcTarget *target, GError **error)
{
    if (!tc_body_read(&article->body, site, target, target->subject, TC_MARKDOWN_PAGE, error))
        return false;
    const TcPage *page = article->body.page;
    article->view = tc_view_entry(site, target->subject);
    tc_view_add(article->view, "model", tc_view_model(page));
    tc_view_add(article->view, "front", cJSON_CreateObjectReference(page->front->child));
    return true;
}

void tc_article_clear(TcArticle *article)
{
    cJSON_Delete(article->view);
    tc_body_clear(&article->body);
}
