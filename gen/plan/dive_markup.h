/* An author's words and a diff's names, as Markdown for the view of a deep dive. */
#pragma once
#include "editor/dive.h"

/* A view in the making. */
typedef struct {
    const TcDive *dive;
    const TcForge *forge;
    cJSON *view;
} TcDivePage;

/* Markdown for a view. The caller frees it. */
char *tc_view_code_span(const char *text);
char *tc_view_code_block(const char *language, const char *text);

/* One line of an author's words as Markdown. Code spans, emphasis and links to the web stay, and
 * numbers and hashes lead to the forge; all else reads as typed. The caller frees it. */
char *tc_view_words(const TcDivePage *page, const char *text);
/* Sets `key` to that, or to null if `text` is NULL. */
void tc_view_set_words(const TcDivePage *page, cJSON *object, const char *key, const char *text);

/* {"items", "more", "count", "one"} for about `limit` names, or null if there are none. */
cJSON *tc_view_names(const GPtrArray *names, guint limit, bool as_code);
