#include "base/ini.h"
#include "base/error.h"
#include "base/pattern.h"
#include <ini.h>
#include <string.h>

#define MAX_LINE_BYTES (1 << 20)
#define MAX_SECTION_BYTES 49
#define NO_BREAK_SPACE "\u00a0"

typedef struct {
    TcIniVisitor visit;
    void *data;
    GError *error;
} Visit;

static int forward(void *data, const char *section, const char *key, const char *value)
{
    Visit *visit = data;
    const char *end = NULL;
    g_utf8_validate(section, -1, &end); /* a long one may be cut inside a character */
    g_autofree char *trimmed = g_strstrip(g_strndup(section, end - section));
    return visit->visit(trimmed, key, value ? value : "", visit->data, &visit->error);
}

/* libinih would split it without a word. */
static int first_long_line(const char *text)
{
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        if (length > MAX_LINE_BYTES)
            return line;
        text += length + (text[length] == '\n');
    }
    return 0;
}

/* Text that is pasted from a web page has no-break spaces, which nobody can see and nothing would
 * match. Those of French punctuation are meant. */
static char *with_plain_spaces(const char *text)
{
    static GRegex *slot;
    if (!strstr(text, NO_BREAK_SPACE))
        return NULL;
    const GRegex *space =
        tc_pattern_once(&slot, "(?<!«)" NO_BREAK_SPACE "(?![]:;!?]|»)", G_REGEX_RAW);
    return g_regex_replace_literal(space, text, -1, 0, " ", 0, NULL);
}

/* The defaults cut a value at " ;", join indented lines and split lines at 200 bytes. */
static gpointer set_options(G_GNUC_UNUSED gpointer unused)
{
    ini_allow_multiline = false;
    ini_allow_inline_comments = false;
    ini_use_stack = false;
    ini_allow_realloc = true;
    ini_max_line = 2 * MAX_LINE_BYTES;
    ini_stop_on_first_error = true;
    return NULL;
}

bool tc_ini_parse(const char *text, const char *name, TcIniVisitor visit, void *data,
                  GError **error)
{
    static GOnce options = G_ONCE_INIT;
    g_once(&options, set_options, NULL);
    int long_line = first_long_line(text);
    if (long_line)
        return tc_fail_usage(error, "%s:%d: the line is over the limit of 1 MiB", name, long_line);
    Visit state = {.visit = visit, .data = data};
    g_autofree char *plain = with_plain_spaces(text);
    int line = ini_parse_string(plain ? plain : text, forward, &state);
    g_autoptr(GError) cause = state.error;
    return line == 0 ||
           tc_fail_usage(error, "%s:%d: %s", name, line,
                         cause ? cause->message : "expected [section], key = value or a # comment");
}

bool tc_ini_section_is_cut(const char *section)
{
    const size_t longest_character = 4;
    return strlen(section) > MAX_SECTION_BYTES - longest_character || strchr(section, '[');
}

bool tc_ini_check_key(const char *key, const char *value, GError **error)
{
    bool is_cut = strstr(value, " = ") || (*value == ':' && strchr(value, '='));
    return !is_cut ||
           tc_fail_usage(
               error, "this key ends after \"%s\", at its first : or =; choose a name without them",
               key);
}

/* Each of these changes `text` in place, and returns it. */

static char *cut_at(const GRegex *comment, char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (g_regex_match(comment, text, 0, &match) && g_match_info_fetch_pos(match, 0, &start, NULL))
        text[start] = '\0';
    return g_strchomp(text);
}

static char *drop_spaced_comment(char *text)
{
    static GRegex *slot;
    return cut_at(tc_pattern_once(&slot, "(?:  |\\t)[#;]", G_REGEX_RAW), text);
}

/* An item of a list may begin with the mark. */
static char *drop_comment(char *text)
{
    static GRegex *slot;
    return cut_at(tc_pattern_once(&slot, "(?<!,) [#;](?: |$)", G_REGEX_RAW),
                  drop_spaced_comment(text));
}

static char *drop_quotes(char *text)
{
    static GRegex *slot;
    const GRegex *quoted = tc_pattern_once(
        &slot, "^(?|\"([^\"]*)\"|'([^']*)'|“((?:(?!”).)*+)”|‘((?:(?!’).)*+)’)$", G_REGEX_RAW);
    g_autofree char *inside = tc_pattern_capture(quoted, text, 1);
    if (inside)
        memcpy(text, inside, strlen(inside) + 1);
    return text;
}

char *tc_ini_bare(const char *value)
{
    bool is_comment = (*value == '#' || *value == ';') && value[1] == ' ';
    return drop_quotes(drop_comment(g_strdup(is_comment ? "" : value)));
}

GRegex *tc_ini_pattern(const char *value, GRegexCompileFlags flags, GError **error)
{
    static GRegex *slot;
    g_autofree char *unquoted = drop_quotes(g_strdup(value));
    if (!g_str_equal(unquoted, value))
        tc_fail_usage(error, "a pattern takes no quotes; to match them, put it in (?: )");
    else if (tc_pattern_matches(tc_pattern_once(&slot, " [#;] [\\w ,.'-]+$", G_REGEX_RAW), value))
        tc_fail_usage(error, "a comment needs a line of its own; to match a #, write [#]");
    else
        return tc_pattern_new(value, flags, error);
    return NULL;
}

bool tc_ini_flag(const char *value, bool *flag, GError **error)
{
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    g_autofree char *bare = tc_ini_bare(value);
    g_autofree char *word = g_ascii_strdown(bare, -1);
    *flag = g_strv_contains(yes, word);
    return *flag || g_strv_contains(no, word) ||
           tc_fail_usage(error, "\"%s\" is neither true nor false", value);
}

bool tc_ini_int(const char *value, int min, int max, int *number, GError **error)
{
    gint64 parsed = 0;
    g_autofree char *bare = tc_ini_bare(value);
    if (!g_ascii_string_to_signed(bare, 10, min, max, &parsed, NULL))
        return tc_fail_usage(error, "\"%s\" is not a whole number from %d to %d", value, min, max);
    *number = (int)parsed;
    return true;
}

static GStrv split_items(char *text)
{
    GStrv items = g_strsplit(drop_quotes(text), ",", -1);
    size_t kept = 0;
    for (size_t i = 0; items[i]; i++) {
        if (*drop_quotes(g_strstrip(items[i])))
            items[kept++] = items[i];
        else
            g_free(items[i]);
    }
    items[kept] = NULL;
    return items;
}

GStrv tc_ini_list(const char *value)
{
    g_autofree char *text = drop_comment(g_strdup(value));
    return split_items(text);
}

GStrv tc_ini_phrases(const char *value)
{
    g_autofree char *text = drop_spaced_comment(g_strdup(value));
    return split_items(text);
}
