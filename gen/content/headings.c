#include "content/headings.h"
#include "base/pattern.h"
#include "base/version.h"
#include "content/markdown_tree.h"

#define BOM "\xef\xbb\xbf"

typedef struct {
    TcReleaseHeading heading;
    char *lead; /* a word before the version that may be the project's name; or NULL */
} Candidate;

static void free_heading(void *data)
{
    Candidate *candidate = data;
    g_free(candidate->heading.version);
    g_free(candidate->lead);
    g_free(candidate);
}

static bool is_anchor(const char *line, size_t length)
{
    static GRegex *slot;
    return *line == '<' &&
           g_regex_match_full(tc_pattern_once(&slot, "^<a (?:name|id)=[^>]*>\\s*(?:</a>)?\\s*$",
                                              G_REGEX_RAW | G_REGEX_CASELESS),
                              line, (gssize)length, 0, 0, NULL, NULL);
}

/* The words of a heading that is written in HTML, or NULL. */
static char *words_of_html(cmark_node *block)
{
    static GRegex *slot;
    return tc_pattern_capture(
        tc_pattern_once(&slot, "\\A<h[1-6][^>]*>(?:<a [^>]*>)?([^<\\n]+)", G_REGEX_RAW),
        cmark_node_get_literal(block), 1);
}

static char *words_of(cmark_node *block)
{
    if (cmark_node_get_type(block) == CMARK_NODE_HTML_BLOCK)
        return words_of_html(block);
    GString *words = g_string_new(NULL);
    cmark_iter *iter = cmark_iter_new(block);
    while (cmark_iter_next(iter) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(iter);
        if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK)
            break;
        if (cmark_node_get_type(node) == CMARK_NODE_TEXT ||
            cmark_node_get_type(node) == CMARK_NODE_CODE)
            g_string_append(words, cmark_node_get_literal(node));
    }
    cmark_iter_free(iter);
    return g_string_free(words, false);
}

/* A version opens it, or follows a word or two such as "Changes in". What follows the version is no
 * noun that it would qualify, as in "Python 3.12 support". */
static Candidate *read_heading(const char *words)
{
    static GRegex *slot;
    const GRegex *shape = tc_pattern_once(
        &slot,
        "^[^\\w@]*(?:(?<unreleased>(?i)unreleased\\b|(?:next|upcoming)(?: release| version| "
        "changes)?\\W*$)|"
        "(?:\\d{4}-\\d\\d-\\d\\d\\W+)?"
        "(?:(?i)(?:changes|changelog|notes|release notes|what.{1,3}s new|new) (?:in|for) )?"
        "(?:(?<lead>[A-Za-z@][\\w@/.-]*):? )?"
        "?(?:(?i)(?:version|release):? )?\\[?"
        "(?<version>[\\w@/.-]*?(?:\\d[._]\\d|\\bv\\d)[\\w.+~-]*)(?![\\w.+~-]| (?!released)[a-z])|"
        "(?<date>\\d{4}-\\d\\d-\\d\\d)\\W*$)",
        G_REGEX_RAW);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(shape, words, 0, &match))
        return NULL;
    Candidate *candidate = g_new0(Candidate, 1);
    g_autofree char *version = g_match_info_fetch_named(match, "version");
    g_autofree char *date = g_match_info_fetch_named(match, "date");
    g_autofree char *lead = g_match_info_fetch_named(match, "lead");
    if (version && *version)
        candidate->heading.version =
            g_strndup(version, strlen(version) - g_str_has_suffix(version, "."));
    else if (date && *date)
        candidate->heading.version = g_steal_pointer(&date);
    candidate->lead = lead && *lead ? g_steal_pointer(&lead) : NULL;
    return candidate;
}

/* The level of a heading, 0 for a paragraph that opens in bold, else -1. */
static int level_of(cmark_node *block)
{
    if (cmark_node_get_type(block) == CMARK_NODE_HEADING)
        return cmark_node_get_heading_level(block);
    const char *html = cmark_node_get_literal(block);
    if (cmark_node_get_type(block) == CMARK_NODE_HTML_BLOCK)
        return g_str_has_prefix(html, "<h") && g_ascii_isdigit(html[2]) ? html[2] - '0' : -1;
    cmark_node *first = cmark_node_first_child(block);
    return cmark_node_get_type(block) == CMARK_NODE_PARAGRAPH && first &&
                   cmark_node_get_type(first) == CMARK_NODE_STRONG
               ? 0
               : -1;
}

static int depth_of(const TcReleaseHeading *heading)
{
    return heading->level > 0 ? heading->level : G_MAXINT;
}

/* Inside another release's section, "Python 3.12", a date and a line in bold are its topics. */
static bool is_topic(const Candidate *candidate, const GPtrArray *headings)
{
    const Candidate *outer = headings->len > 0 ? headings->pdata[headings->len - 1] : NULL;
    if (!outer || depth_of(&candidate->heading) <= depth_of(&outer->heading))
        return false;
    if (!candidate->heading.version)
        return true;
    g_autoptr(TcVersion) version = tc_version_parse(candidate->heading.version);
    return !version || (candidate->lead && g_strcmp0(candidate->lead, outer->lead) != 0) ||
           (candidate->heading.level == 0 && (outer->heading.version || version->number_count < 3));
}

static size_t line_at(const GArray *starts, int number)
{
    return g_array_index(starts, size_t, MIN((guint)number - 1, starts->len - 1));
}

static void place(TcReleaseHeading *heading, const char *text, const GArray *starts, int line)
{
    heading->anchors = heading->start = line_at(starts, line);
    bool is_underlined = heading->level > 0 &&
                         !strchr("#<", text[heading->start + strspn(text + heading->start, " ")]);
    heading->end = line_at(starts, line + 1 + is_underlined);
    while (--line > 0) {
        size_t start = line_at(starts, line);
        size_t length = line_at(starts, line + 1) - start;
        if (is_anchor(text + start, length))
            heading->anchors = start;
        else if (strspn(text + start, " \r\n") < length)
            break;
    }
}

/* With `takes_lines`, any paragraph may be a release's. */
static void find_headings(GPtrArray *headings, cmark_node *document, const char *text,
                          const GArray *starts, bool takes_lines)
{
    for (cmark_node *block = cmark_node_first_child(document); block;
         block = cmark_node_next(block)) {
        bool is_line = takes_lines && cmark_node_get_type(block) == CMARK_NODE_PARAGRAPH;
        int level = is_line ? 0 : level_of(block);
        g_autofree char *words = level >= 0 ? words_of(block) : NULL;
        Candidate *candidate = words ? read_heading(words) : NULL;
        if (!candidate)
            continue;
        candidate->heading.level = level;
        place(&candidate->heading, text, starts, cmark_node_get_start_line(block));
        if ((is_line && candidate->lead) || is_topic(candidate, headings))
            free_heading(candidate);
        else
            g_ptr_array_add(headings, candidate);
    }
}

GPtrArray *tc_release_headings(const char *text)
{
    /* An anchor would join the heading below it, or swallow it. */
    g_autofree char *plain = g_strdup(text);
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(size_t));
    size_t first = g_str_has_prefix(text, BOM) ? strlen(BOM) : 0;
    for (size_t at = first;;) {
        g_array_append_val(starts, at);
        if (!text[at])
            break;
        size_t length = strcspn(text + at, "\r\n");
        if (is_anchor(text + at, length))
            memset(plain + at, ' ', length);
        at += length;
        at += g_str_has_prefix(text + at, "\r\n") ? 2 : text[at] != '\0';
    }

    GPtrArray *headings = g_ptr_array_new_with_free_func(free_heading);
    cmark_node *document = tc_markdown_parse(plain + first);
    find_headings(headings, document, text, starts, false);
    if (headings->len == 0)
        find_headings(headings, document, text, starts, true);
    cmark_node_free(document);
    return headings;
}

bool tc_heading_names(const TcReleaseHeading *heading, const char *tag)
{
    if (!heading->version || !tag)
        return !heading->version && !tag;
    g_autoptr(TcVersion) written = tc_version_parse(heading->version);
    g_autoptr(TcVersion) version = tc_version_parse(tag);
    if (!written || !version)
        return g_str_equal(heading->version, tag);
    return tc_version_order(written, version) == 0 &&
           (!*written->name || !*version->name || g_str_equal(written->name, version->name));
}
