/* The small steps that this folder's own scanners share. Texts end in a NUL. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <string.h>

static inline bool tc_is_word_char(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (c & 0x80);
}

static inline const char *tc_skip_word(const char *at)
{
    while (tc_is_word_char(*at))
        at++;
    return at;
}

/* Past the string that the quote at `at` opens, or at the end of its line if it has no end. */
static inline const char *tc_skip_string(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* Whether `list`, which has a space at each end and between words, holds this word. */
static inline bool tc_word_is_in(const char *word, size_t length, const char *list)
{
    for (const char *at = list; length > 0 && (at = strchr(at, ' ')) && *++at;)
        if (*at == *word && strncmp(at, word, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

/* Whether the ending of `path` is in such a list, as " .c .h ". */
static inline bool tc_ending_is_in(const char *path, const char *list)
{
    const char *ending = strrchr(path, '.');
    return ending && tc_word_is_in(ending, strlen(ending), list);
}

/* Writes spaces over all but the line ends. */
static inline void tc_blank(char *text, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        text[i] = text[i] == '\n' ? '\n' : ' ';
}

/* Adds a copy of each word between `at` and `end` to a set. */
static inline void tc_collect_words(GHashTable *words, const char *at, const char *end)
{
    while (at < end) {
        const char *after = tc_skip_word(at);
        if (after > at)
            g_hash_table_add(words, g_strndup(at, after - at));
        at = after + 1;
    }
}
