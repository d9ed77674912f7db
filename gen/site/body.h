/* A page's body as HTML, with its links fitted to the site as it is now. */
#pragma once
#include "content/markdown.h"
#include "site/site.h"

typedef struct {
    TcPage *page;
    GPtrArray *blocks; /* TcMarkdownBlock */
} TcBody;

/* Reads the file of `card` for `target`, without links to pages that do not exist. Links are
 * absolute in every style but TC_MARKDOWN_PAGE. */
bool tc_body_read(TcBody *body, const TcSite *site, TcTarget *target, const TcCard *card,
                  TcMarkdownStyle style, GError **error);
void tc_body_clear(TcBody *body);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcBody, tc_body_clear)

/* The HTML of `blocks` from `first` up to `end`, joined. The caller frees it. */
char *tc_blocks_html(const GPtrArray *blocks, guint first, guint end);
/* The position of the first `---` at or after `first`, or else the number of blocks. */
guint tc_blocks_find_break(const GPtrArray *blocks, guint first);
