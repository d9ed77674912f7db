#include "content/changed_words.h"
#include "base/escape.h"
#include <string.h>

/* A line of more words is left unmarked, which bounds the table of find_common. */
#define MAX_WORDS 96

typedef struct {
    const char *start;
    size_t length;
    bool common;
} Word;

typedef struct {
    Word words[MAX_WORDS];
    int count;
    size_t bytes; /* in its words */
} Line;

static bool is_in_name(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte >= 0x80;
}

/* A word is a name, a number or one other sign. False if there are too many. */
static bool split(const char *text, Line *line)
{
    line->count = 0;
    line->bytes = 0;
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        if (line->count == MAX_WORDS)
            return false;
        size_t length = 1;
        while (is_in_name(*text) && is_in_name(text[length]))
            length++;
        line->words[line->count++] = (Word){text, length, false};
        line->bytes += length;
        text += length;
    }
    return true;
}

static bool is_same(const Word *a, const Word *b)
{
    return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

/* Flags the longest common subsequence, and returns its bytes. */
static size_t find_common(Line *a, Line *b)
{
    guint8 longest[MAX_WORDS + 1][MAX_WORDS + 1];
    for (int i = a->count; i >= 0; i--)
        for (int j = b->count; j >= 0; j--)
            longest[i][j] = i == a->count || j == b->count ? 0
                            : is_same(&a->words[i], &b->words[j])
                                ? longest[i + 1][j + 1] + 1
                                : MAX(longest[i + 1][j], longest[i][j + 1]);
    size_t bytes = 0;
    for (int i = 0, j = 0; i < a->count && j < b->count;) {
        if (is_same(&a->words[i], &b->words[j])) {
            bytes += a->words[i].length;
            a->words[i++].common = true;
            b->words[j++].common = true;
        } else if (longest[i + 1][j] >= longest[i][j + 1]) {
            i++;
        } else {
            j++;
        }
    }
    return bytes;
}

static void append_part(GString *html, const char *start, const char *end)
{
    g_autofree char *part = g_strndup(start, (gsize)(end - start));
    tc_escape_html(html, part);
}

static void append_marked(GString *html, const char *text, const Line *line)
{
    for (int i = 0; i < line->count; i++) {
        if (line->words[i].common)
            continue;
        const char *start = line->words[i].start;
        while (i + 1 < line->count && !line->words[i + 1].common)
            i++;
        append_part(html, text, start);
        text = line->words[i].start + line->words[i].length;
        append_part(g_string_append(html, "<mark>"), start, text);
        g_string_append(html, "</mark>");
    }
    tc_escape_html(html, text);
}

bool tc_changed_words_html(const char *before, const char *after, GString *before_html,
                           GString *after_html)
{
    Line earlier;
    Line later;
    size_t common =
        split(before, &earlier) && split(after, &later) ? find_common(&earlier, &later) : 0;
    /* Half of the shorter line stands, and a quarter of the longer. */
    bool alike = common > 0 && 2 * common >= MIN(earlier.bytes, later.bytes) &&
                 4 * common >= MAX(earlier.bytes, later.bytes);
    if (!alike)
        earlier.count = later.count = 0;
    append_marked(before_html, before, &earlier);
    append_marked(after_html, after, &later);
    return alike;
}
