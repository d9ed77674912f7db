#include "english/words.h"
#include <string.h>

static bool is_letter(char c)
{
    return g_ascii_isalnum(c) || (guchar)c >= 0xc3;
}

/* U+2000 to U+2FFF hold punctuation, arrows and symbols, which part words as ASCII's do. */
static bool starts_word(const char *at)
{
    return is_letter(*at) && (guchar)*at != 0xe2;
}

static bool is_vowel(char c)
{
    return c && strchr("aeiou", c);
}

static bool ends_with(const char *word, size_t length, const char *ending)
{
    size_t size = strlen(ending);
    return length > size + 1 && memcmp(word + length - size, ending, size) == 0;
}

/* A short stem keeps its silent e, or "note" would be "not". */
static bool wants_e(const char *word, size_t length)
{
    char last = word[length - 1];
    return g_ascii_isdigit(last) ||
           (length <= 3 && is_vowel(word[length - 2]) && !strchr("aeiouwxy", last));
}

/* Crude, but both sides of each comparison pass through it. */
static void stem(GString *out, size_t start)
{
    char *word = out->str + start;
    size_t length = out->len - start;
    if (length > 3 && word[length - 1] == 's' && word[length - 2] != 's')
        length--;
    size_t ending = ends_with(word, length, "e");
    if (ends_with(word, length, "ing") && strcspn(word, "aeiouy") < length - 3)
        ending = 3;
    else if (ends_with(word, length, "ed") && word[length - 3] != 'e')
        ending = 2;
    length -= ending;
    if (ending > 0 && wants_e(word, length))
        word[length++] = 'e';
    else if (length > 2 && word[length - 1] == 'y')
        word[length - 1] = 'i';
    else if (length > 3 && word[length - 1] == word[length - 2] &&
             g_ascii_isalpha(word[length - 1]))
        length--;
    g_string_truncate(out, start + length);
}

static void append_stem(GString *out, const char *word, const char *end)
{
    size_t start = out->len;
    for (; word < end; word++)
        if (*word != '\'')
            g_string_append_c(out, g_ascii_tolower(*word));
    stem(out, start);
    g_string_append_c(out, ' ');
}

static const char *word_end(const char *at, TcWordsMode mode)
{
    while (starts_word(at) || (*at == '_' && mode == TC_WORDS_PROSE) ||
           (*at == '\'' && at[1] == 't' && !is_letter(at[2])))
        at = g_utf8_next_char(at);
    return at;
}

static bool starts_hump(const char *at)
{
    return g_ascii_isupper(*at) &&
           (g_ascii_islower(at[-1]) || (g_ascii_isalnum(at[-1]) && g_ascii_islower(at[1])));
}

static void append_humps(GString *out, const char *word, const char *end)
{
    const char *part = word;
    for (const char *at = word + 1; at < end; at++) {
        if (starts_hump(at) && at - part > 1) {
            append_stem(out, part, at);
            part = at;
        }
    }
    if (part > word) {
        append_stem(out, part, end);
        g_string_append_c(out, '\n');
    }
}

static void each_word(GString *out, const char *text, const char *limit, TcWordsMode mode,
                      void (*append)(GString *, const char *, const char *))
{
    for (const char *at = text; at < limit;) {
        const char *closing =
            *at == '`' && mode == TC_WORDS_PROSE ? memchr(at + 1, '`', limit - at - 1) : NULL;
        if (closing) {
            g_string_append(out, "` ");
            at = closing + 1;
        } else if (starts_word(at)) {
            const char *end = word_end(at, mode);
            append(out, at, end);
            at = end;
        } else {
            at = g_utf8_next_char(at);
        }
    }
}

void tc_words_append(GString *out, const char *text, size_t max_bytes, TcWordsMode mode)
{
    if (!text)
        return;
    const char *limit = text + strnlen(text, max_bytes);
    each_word(out, text, limit, mode, append_stem);
    g_string_append_c(out, '\n');
    if (mode == TC_WORDS_NAMES)
        each_word(out, text, limit, mode, append_humps);
}

char *tc_words_of(const char *phrase)
{
    GString *out = g_string_new(NULL);
    each_word(out, phrase, phrase + strlen(phrase), TC_WORDS_NAMES, append_stem);
    return g_strchomp(g_string_free(out, FALSE));
}
