/* Captions and HTML differ in markup, spaces and escapes, so only their letters are compared. */
#include "site/sentences.h"
#include <string.h>

typedef struct {
    size_t letter; /* how many come before it */
    gint64 start_ms;
} Start;

static bool is_letter(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

/* The length of the tag, entity or other byte at `html`. */
static size_t piece_length(const char *html)
{
    const char *end = *html == '<' ? strchr(html, '>') : *html == '&' ? strchr(html, ';') : NULL;
    return end ? (size_t)(end - html) + 1 : 1;
}

static char *letters_of(const char *html)
{
    GString *letters = g_string_new(NULL);
    for (; *html; html += piece_length(html))
        if (is_letter(*html))
            g_string_append_c(letters, *html);
    return g_string_free(letters, FALSE);
}

static GArray *find_starts(const char *html, const GArray *sentences, const TcBlockTime *time)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(Start));
    g_autofree char *letters = letters_of(html);
    const char *rest = letters;
    for (guint i = 0; i < sentences->len; i++) {
        const TcSentenceTime *sentence = &g_array_index(sentences, TcSentenceTime, i);
        if (sentence->start_ms < time->start_ms || sentence->start_ms >= time->end_ms)
            continue;
        g_autofree char *wanted = letters_of(sentence->caption);
        const char *found = *wanted ? strstr(rest, wanted) : NULL;
        if (!found)
            continue;
        g_array_append_vals(starts, &(Start){(size_t)(found - letters), sentence->start_ms}, 1);
        rest = found + strlen(wanted);
    }
    return starts;
}

/* 1 for a tag that opens an inline element, -1 for one that closes it, else 0. */
static int nesting_of(const char *tag)
{
    static const char *const names[] = {"a>", "a ", "em>", "strong>", "code>"};
    bool closes = tag[1] == '/';
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(tag + 1 + closes, names[i]))
            return closes ? -1 : 1;
    return 0;
}

char *tc_sentences_mark(const char *html, const GArray *sentences, const TcBlockTime *time)
{
    g_autoptr(GArray) starts = find_starts(html, sentences, time);
    GString *out = g_string_new(NULL);
    guint begun = 0;
    size_t letters = 0;
    int depth = 0;
    bool open = false;
    for (size_t length; *html; html += length) {
        length = piece_length(html);
        int nesting = *html == '<' ? nesting_of(html) : 0;
        bool is_block = *html == '<' && nesting == 0;
        bool is_space = g_ascii_isspace(*html);
        bool due = begun < starts->len && g_array_index(starts, Start, begun).letter <= letters;
        /* Spans must nest, so a sentence that begins inside a link is marked from the link's end.
         */
        if (depth == 0 && open && (is_block || (is_space && due))) {
            g_string_append(out, "</span>");
            open = false;
        } else if (depth == 0 && !open && !is_block && !is_space && (due || begun > 0)) {
            while (begun < starts->len && g_array_index(starts, Start, begun).letter <= letters)
                begun++;
            int start_ms = (int)g_array_index(starts, Start, begun - 1).start_ms;
            g_string_append_printf(out, "<span class=\"sentence\" data-start=\"%d.%03d\">",
                                   start_ms / 1000, start_ms % 1000);
            open = true;
        }
        g_string_append_len(out, html, (gssize)length);
        depth += nesting;
        letters += is_letter(*html);
    }
    return g_string_free(out, FALSE);
}
