#include "english/sentences.h"

enum { MAX_ASIDE_BYTES = 400, MAX_ABBREVIATION_BYTES = 16, MAX_NAME_BYTES = 64 };

static bool is_closer(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return c == '"' || c == '\'' || type == G_UNICODE_CLOSE_PUNCTUATION ||
           type == G_UNICODE_FINAL_PUNCTUATION;
}

/* An initial, as in "J. Doe" and "e.g.", or a short form without a vowel, as "Dr." and "vs.". */
static bool looks_abbreviated(const char *start, const char *stop)
{
    const char *word = stop;
    while (word > start && g_ascii_isalpha(word[-1]))
        word--;
    bool alone = word == start || word[-1] == ' ';
    if (stop - word == 1)
        return alone ? g_ascii_isupper(*word)
                     : word[-1] == '.' && word - start >= 2 &&
                           (word - start == 2 || strchr(" (", word[-3]));
    return alone && stop - word == 2 && g_ascii_islower(word[1]) &&
           strcspn(word, "aeiouyAEIOU") > 2;
}

/* Either stop of "z. B." */
static bool is_spaced_short_form(const char *text, const char *stop)
{
    const char *letter = stop - 1;
    if (*stop != '.' || stop == text || !g_ascii_isalpha(*letter) ||
        (letter > text && !strchr(" (", letter[-1])))
        return false;
    return (stop[1] == ' ' && g_ascii_isalpha(stop[2]) && stop[3] == '.') ||
           (letter - text >= 3 && letter[-2] == '.' && g_ascii_isalpha(letter[-3]) &&
            (letter - text == 3 || strchr(" (", letter[-4])));
}

static bool is_abbreviation(const TcPhrases *abbreviations, const char *text, const char *stop)
{
    if (is_spaced_short_form(text, stop))
        return true;
    if (!abbreviations)
        return *stop == '.' && looks_abbreviated(text, stop);
    const char *word = stop;
    while (word > text && stop - word < MAX_ABBREVIATION_BYTES && !strchr(" (", word[-1]))
        word--;
    return (stop > text && stop[-1] == '.') ||
           tc_phrases_label(abbreviations, word, stop + 1 - word);
}

static bool opens_with_capital_or_name(const char *text)
{
    if (g_unichar_isupper(g_utf8_get_char(text)) || (*text && strchr("`\"'@", *text)) ||
        (*text == '[' && g_ascii_isdigit(text[1])))
        return true;
    for (const char *c = text; *c && *c != ' ' && c < text + MAX_NAME_BYTES; c++)
        if (*c == '_' || *c == '(' || (c > text && g_ascii_isupper(*c)))
            return c > text || *c == '_';
    return false;
}

/* What follows the code span or aside that opens at `open`. It gives up soon, so that text made of
 * opening marks takes linear time. */
static const char *skip_enclosed(const char *open)
{
    const char *close =
        memchr(open + 1, *open == '(' ? ')' : '`', strnlen(open + 1, MAX_ASIDE_BYTES));
    return close && (*open == '`' || close[-1] != '.') ? close + 1 : open + 1;
}

const char *tc_sentence_end(const TcPhrases *abbreviations, const char *text)
{
    const char *c = text;
    while (*(c += strcspn(c, ".!?`(\xE3"))) {
        if (g_str_has_prefix(c, "。"))
            return c + strlen("。");
        if (!strchr(".!?", *c)) {
            c = *c == '`' || *c == '(' ? skip_enclosed(c) : c + 1;
            continue;
        }
        const char *end = c + 1;
        if (abbreviations)
            end += *end && strchr(")\"'", *end);
        while (!abbreviations && is_closer(g_utf8_get_char(end)))
            end = g_utf8_next_char(end);
        const char *next = end + strspn(end, " ");
        bool opens = abbreviations ? opens_with_capital_or_name(next)
                                   : !g_unichar_islower(g_utf8_get_char(next));
        if (next > end && opens && !is_abbreviation(abbreviations, text, c))
            return end;
        c++;
    }
    return c;
}
