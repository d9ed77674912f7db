/* The host's phrase book, text/phrases.ini: for each slot, wordings that take turns. A wording is
 * Mustache, and {{say:slot}} in it or in text/episode.md says that slot. Threads may share a book.
 */
#pragma once
#include "base/json.h"

typedef struct TcWordings TcWordings;

/* The built-in book, with each slot that `folder`'s book has replaced by that one's. A mistake is
 * named by its file and line. */
TcWordings *tc_wordings_load(const char *folder, GError **error);
void tc_wordings_free(TcWordings *wordings);

/* The Markdown of text/episode.md. `turn` picks the first wording of each slot, and each further
 * use takes the next. The caller frees results. */
char *tc_wordings_script(const TcWordings *wordings, const cJSON *view, const cJSON *globals,
                         guint turn, GError **error);

/* One slot as a line of plain text. */
char *tc_wordings_say(const TcWordings *wordings, const char *slot, const cJSON *view,
                      const cJSON *globals, guint turn, GError **error);
