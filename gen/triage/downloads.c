#include "triage/downloads.h"
#include "base/pattern.h"
#include <string.h>

/* How much of a link, and of the words on each side, the patterns see. */
enum { MAX_LINK_BYTES = 2000, CONTEXT_BYTES = 100 };

static bool any_matches(const GPtrArray *patterns, const char *text)
{
    for (guint i = 0; i < patterns->len; i++)
        if (tc_pattern_matches(patterns->pdata[i], text))
            return true;
    return false;
}

/* A scheme, "www.", or a bare host with a path, as people write "mega.nz/file/x". */
static bool begins_link(const char *at, const char *end)
{
    const char *host_end = at;
    bool dotted = false;
    for (; host_end < end && (g_ascii_isalnum(*host_end) || *host_end == '.' || *host_end == '-');
         host_end++)
        dotted |= *host_end == '.';
    if (end - host_end > 3 && memcmp(host_end, "://", 3) == 0)
        return true;
    return dotted && host_end < end && *host_end == '/';
}

static const char *link_end(const char *at, const char *end)
{
    int depth = 0;
    for (const char *start = at;; at++) {
        depth += at < end ? (*at == '(') - (*at == ')') : 0;
        if (at < end && depth >= 0 && (guchar)*at > ' ' && !strchr("<>\"'`[]|", *at))
            continue;
        while (at > start + 1 && strchr(".,;:!?*", at[-1]))
            at--;
        return at;
    }
}

/* Widens an address to its whole [text](address) or <address>, going no further back than `from`.
 */
static TcIssueQuote with_markup(TcIssueQuote link, const char *from)
{
    if (link.start == from || link.end == link.line->end)
        return link;
    if (link.start[-1] == '<' && *link.end == '>')
        return (TcIssueQuote){link.line, link.start - 1, link.end + 1};
    if (link.start - from < 3 || memcmp(link.start - 2, "](", 2) != 0 || *link.end != ')')
        return link;
    size_t reach = MIN((size_t)(link.start - from), MAX_LINK_BYTES);
    const char *bracket = memrchr(link.start - reach, '[', reach);
    return bracket ? (TcIssueQuote){link.line, bracket, link.end + 1} : link;
}

static char *words_around(const TcIssueQuote *link)
{
    int before = (int)MIN(link->start - link->line->start, CONTEXT_BYTES);
    int after = (int)MIN(link->line->end - link->end, CONTEXT_BYTES);
    return g_strdup_printf("%.*s %.*s", before, link->start - before, after, link->end);
}

static bool is_download(const TcDownloadRules *rules, const TcIssueQuote *link)
{
    g_autofree char *address = g_strndup(link->start, MIN(link->end - link->start, MAX_LINK_BYTES));
    bool certain = any_matches(rules->link, address);
    if ((!certain && !any_matches(rules->link_if_needed, address)) ||
        any_matches(rules->except_link, address))
        return false;
    g_autofree char *context = words_around(link);
    return any_matches(rules->needed_line, context) ||
           (certain && !any_matches(rules->except_line, context));
}

static void find_in_line(const TcDownloadRules *rules, const TcLine *line, GArray *links)
{
    const char *unclaimed = line->start;
    for (const char *at = line->start; at < line->end; at++) {
        bool starts_word = at == line->start || !(g_ascii_isalnum(at[-1]) || strchr("./-", at[-1]));
        if (!starts_word || !g_ascii_isalnum(*at) || !begins_link(at, line->end))
            continue;
        TcIssueQuote link = {line, at, link_end(at, line->end)};
        at = link.end - 1;
        /* In [address](address) the first is only the text of the second. */
        if (line->end - link.end > 2 && memcmp(link.end, "](", 2) == 0)
            continue;
        if (is_download(rules, &link)) {
            link = with_markup(link, unclaimed);
            g_array_append_val(links, link);
            unclaimed = link.end;
        }
    }
}

GArray *tc_downloads_find(const TcDownloadRules *rules, const GArray *lines)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(TcIssueQuote));
    for (guint i = 0; rules->notice && i < lines->len; i++) {
        const TcLine *line = &g_array_index(lines, TcLine, i);
        /* An address in a traceback or an error is part of the symptom. */
        bool offered = line->part != TC_PART_TITLE && line->part != TC_PART_ERROR &&
                       line->part != TC_PART_TRACE;
        if (offered && memchr(line->start, '/', (size_t)(line->end - line->start)))
            find_in_line(rules, line, links);
    }
    return links;
}

char *tc_downloads_remove(const TcDownloadRules *rules, const char *body, const GArray *links)
{
    GString *edited = g_string_new(NULL);
    for (guint i = 0; i < links->len; i++) {
        const TcIssueQuote *link = &g_array_index(links, TcIssueQuote, i);
        g_string_append_len(edited, body, link->start - body);
        g_string_append(edited, rules->notice);
        body = link->end;
    }
    return g_string_free(g_string_append(edited, body), FALSE);
}
