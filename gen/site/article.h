/* What the page of a content file starts from. */
#pragma once
#include "site/body.h"
#include "site/views.h"

typedef struct {
    TcBody body;
    cJSON *view; /* tc_view_entry, with `model`, `front`, `previous` and `next` */
} TcArticle;

/* Plans the page of `card`, with the commits that it covers as its cards. */
TcTarget *tc_article_plan(const TcPlanner *planner, const TcCard *card, TcMaker make,
                          const char *template);
bool tc_article_open(TcArticle *article, const TcSite *site, TcTarget *target, GError **error);
void tc_article_clear(TcArticle *article);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcArticle, tc_article_clear)
