/* An author's words and a diff's names, as Markdown for the view of a deep dive. */
#pragma once
#include "editor/dive.h"

/* A view in the making. */
typedef struct {
    const TcDive *dive;
    const char *forge;
    cJSON *view;
} TcDivePage;

/* Markdown for a view. The caller frees it. */
char *tc_view_code_span(const char *text);
char *tc_view_code_block(const char *language, const char *text);

/* Sets `key` to an author's words (or NULL) as Markdown, with numbers and hashes linked. */
void tc_view_set_words(const TcDivePage *page, cJSON *object, const char *key, const char *text);

/* {"items", "more", "count", "one"} for about `limit` names, or null if there are none. */
cJSON *tc_view_names(const GPtrArray *names, guint limit, bool as_code);
