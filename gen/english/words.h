/* Text as a row of word stems, so that "Fixes crashes" and "fix crash" compare equal. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef enum {
    TC_WORDS_PROSE, /* without code spans; `snake_case` stays one word */
    TC_WORDS_NAMES, /* code too, cut at underscores; then the parts of each `CamelCase` */
} TcWordsMode;

/* Appends the lower-case stems in the first `max_bytes` of `text`, each followed by a space. A line
 * feed, which no phrase crosses, ends them. `text` may be NULL. */
void tc_words_append(GString *out, const char *text, size_t max_bytes, TcWordsMode mode);

/* The stems of a word or phrase, with single spaces between. The caller frees it. */
char *tc_words_of(const char *phrase);
