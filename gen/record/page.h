/* One file of content/: JSON front matter, a blank line, then Markdown. See docs/content.md. */
#pragma once
#include "base/json.h"

/* A file has the oldest format in which no release that opens it would misread it. */
#define TC_CONTENT_FORMAT 1
#define TC_NEWEST_FORMAT 2

typedef struct {
    cJSON *front; /* an object; empty for a plain page that has none */
    char *body;
} TcPage;

/* Takes both over. */
TcPage *tc_page_new(cJSON *front, char *body);
void tc_page_free(TcPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPage, tc_page_free)

/* `text` is clean. Refuses broken front matter, conflict markers and a newer format, naming `name`
 * and the line. */
TcPage *tc_page_parse(const char *text, const char *name, GError **error);

/* The file's text. The caller frees it. */
char *tc_page_print(const TcPage *page);

/* The checksum of the page as it is now, blind to key order, white space at the ends of the body
 * and the `checksum` key itself. The caller frees it. */
char *tc_page_checksum(const TcPage *page);

/* Sets `format` and `checksum`, which marks the page as generated and unedited. */
void tc_page_seal(TcPage *page);

/* Checks that every file of content/ must pass: no conflict markers, and no newer `format`. */
bool tc_content_check_merged(const char *text, const char *name, GError **error);
bool tc_content_check_format(const cJSON *object, const char *name, GError **error);
