#include "base/text.h"
#include <string.h>

#define ESCAPE 0x1b
#define SLUG_STEM_BYTES 64

/* The end of the terminal sequence that starts at `escape`: a colour code goes whole. */
static const char *skip_escape_sequence(const char *escape)
{
    if (escape[1] != '[')
        return escape + 1;
    const char *end = escape + 2 + strspn(escape + 2, "0123456789;:?");
    return g_ascii_isalpha(*end) ? end + 1 : escape + 1;
}

static bool is_unwanted(gunichar c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0xfeff || (c & 0xfffe) == 0xfffe ||
           (c >= 0xfdd0 && c <= 0xfdef);
}

char *tc_text_clean(const char *bytes, gssize length)
{
    size_t size = length < 0 ? strlen(bytes) : (size_t)length;
    bytes = size > 0 ? bytes : "";
    return tc_text_clean_in_place(g_utf8_validate_len(bytes, size, NULL)
                                      ? g_strndup(bytes, size)
                                      : g_utf8_make_valid(bytes, (gssize)size));
}

static bool is_plain(char c)
{
    return ((guchar)(c - ' ') <= '~' - ' ') | (c == '\n') | (c == '\t');
}

/* Most text is plain throughout. The compiler tests a whole block at once. */
static char *skip_plain_blocks(char *text)
{
    enum { BLOCK = 32 };
    for (size_t left = strlen(text); left >= BLOCK; text += BLOCK, left -= BLOCK) {
        guchar others = 0;
        for (int i = 0; i < BLOCK; i++)
            others |= !is_plain(text[i]);
        if (others)
            break;
    }
    return text;
}

char *tc_text_clean_in_place(char *text)
{
    char *out = skip_plain_blocks(text);
    for (const char *in = out; *in;) {
        if (is_plain(*in)) {
            *out++ = *in++;
        } else if (*in == '\r') {
            size_t returns = strspn(in, "\r");
            size_t line_ends = in[returns] == '\n' ? 0 : returns;
            memset(out, '\n', line_ends);
            out += line_ends;
            in += returns;
        } else if (*in == ESCAPE) {
            in = skip_escape_sequence(in);
        } else {
            const char *next = g_utf8_next_char(in);
            if (!is_unwanted(g_utf8_get_char(in))) {
                memmove(out, in, next - in);
                out += next - in;
            }
            in = next;
        }
    }
    *out = '\0';
    return text;
}

bool tc_text_has_open_code(const char *text)
{
    bool is_open = false;
    for (; *text; text++)
        is_open ^= *text == '`';
    return is_open;
}

char *tc_text_shorten(const char *text, size_t max_chars)
{
    const char *cut = text;
    for (size_t i = 1; i < max_chars && *cut; i++)
        cut = g_utf8_next_char(cut);
    if (!*cut || !*g_utf8_next_char(cut))
        return g_strdup(text);
    const char *word_end = cut;
    while (word_end > text && !g_ascii_isspace(*word_end))
        word_end--;
    /* Text without spaces, such as Chinese or a path, is cut where it stands. */
    if (word_end - text > (cut - text) / 2)
        cut = word_end;
    while (cut > text && strchr(" \t\n,;:", cut[-1]))
        cut--;
    return g_strdup_printf("%.*s…", (int)(cut - text), text);
}

char *tc_text_squeeze(const char *text)
{
    char *squeezed = g_malloc(strlen(text) + 1);
    char *out = squeezed;
    for (const char *in = text; *in; in++) {
        if (!g_ascii_isspace(*in))
            *out++ = *in;
        else if (out > squeezed && in[1] && !g_ascii_isspace(in[1]))
            *out++ = ' ';
    }
    *out = '\0';
    return squeezed;
}

size_t tc_text_count_words(const char *text)
{
    size_t words = 0;
    for (const char *at = text; *at; at++)
        words += !g_ascii_isspace(*at) && (at == text || g_ascii_isspace(at[-1]));
    return words;
}

const char *tc_text_next_line(const char *line)
{
    line = strchrnul(line, '\n');
    return line + (*line == '\n');
}

bool tc_is_device_name(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        bool is_numbered = i >= 4;
        if (length == 3U + is_numbered && g_ascii_strncasecmp(name, devices[i], 3) == 0 &&
            (!is_numbered || g_ascii_isdigit(name[3])))
            return true;
    }
    return false;
}

char *tc_text_slug(const char *name)
{
    /* Decomposing is stable across Unicode versions, which transliteration tables are not. */
    g_autofree char *decomposed = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
    GString *slug = g_string_new(NULL);
    bool after_gap = false;
    for (const char *at = decomposed ? decomposed : ""; *at && slug->len < SLUG_STEM_BYTES;
         at = g_utf8_next_char(at)) {
        if (g_ascii_isalnum(*at)) {
            if (after_gap && slug->len > 0)
                g_string_append_c(slug, '-');
            g_string_append_c(slug, g_ascii_tolower(*at));
            after_gap = false;
        } else if (!g_unichar_ismark(g_utf8_get_char(at))) {
            after_gap = true;
        }
    }
    if (slug->len == 0 || strcmp(slug->str, name) != 0 || tc_is_device_name(name)) {
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
        g_string_append_printf(slug, "%s%.8s", slug->len > 0 ? "-" : "", hash);
    }
    return g_string_free(slug, FALSE);
}

static char *fold_name(const char *name)
{
    g_autofree char *squeezed = tc_text_squeeze(name);
    g_autofree char *folded = g_utf8_casefold(squeezed, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
}

bool tc_text_same_name(const char *a, const char *b)
{
    g_autofree char *first = fold_name(a);
    g_autofree char *second = b ? fold_name(b) : NULL;
    return second && g_strcmp0(first, second) == 0;
}

int tc_text_compare_indirect(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool tc_strings_contain(const GPtrArray *strings, const char *text)
{
    return strings &&
           g_ptr_array_find_with_equal_func((GPtrArray *)strings, text, g_str_equal, NULL);
}
