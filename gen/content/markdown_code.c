/* Code blocks, two kinds of which are drawn: `diffstat` and `diff`. */
#include "base/escape.h"
#include "base/path.h"
#include "content/changed_words.h"
#include "content/markdown_tree.h"
#include <math.h>
#include <string.h>

#define UNKNOWN (-1)
#define MAX_COUNT_DIGITS 12
/* How many added lines are tried as the new form of a deleted one. */
#define PAIRING_REACH 4

/* Ends the line at `*rest` and moves `*rest` past it. NULL when there are no more. */
static char *take_line(char **rest)
{
    char *line = *rest;
    if (!*line)
        return NULL;
    *rest += strcspn(line, "\n");
    if (**rest)
        *(*rest)++ = '\0';
    return line;
}

/* Reads "+12 " or "+? " and moves past it. */
static bool take_count(char **text, char sign, gint64 *count)
{
    if (**text != sign)
        return false;
    char *digits = *text + 1;
    size_t length = *digits == '?' ? 1 : strspn(digits, "0123456789");
    if (length == 0 || length > MAX_COUNT_DIGITS || digits[length] != ' ')
        return false;
    *count = *digits == '?' ? UNKNOWN : g_ascii_strtoll(digits, NULL, 10);
    *text = digits + length + strspn(digits + length, " ");
    return true;
}

typedef struct {
    const char *path; /* or the whole of a line that has no counts */
    gint64 added, deleted;
    bool is_note;
} Stat;

static cJSON *stat_view(const Stat *stat, gint64 most)
{
    cJSON *view = cJSON_CreateObject();
    cJSON_AddItemToObjectCS(view, stat->is_note ? "note" : "path",
                            cJSON_CreateStringReference(stat->path));
    const char *name = tc_path_name(stat->path);
    g_autofree char *folder = g_strndup(stat->path, name - stat->path);
    cJSON_AddItemToObjectCS(view, "folder", cJSON_CreateString(folder));
    cJSON_AddItemToObjectCS(view, "name", cJSON_CreateStringReference(name));
    if (stat->is_note || stat->added == UNKNOWN || stat->deleted == UNKNOWN)
        return view;
    /* The square root keeps small changes visible beside a large one, and the floor keeps a
     * one-line commit from filling its bar. */
    double total = (double)(stat->added + stat->deleted);
    double width = ceil(100 * sqrt(total / (double)MAX(most, 50)));
    double added_width = total > 0 ? round(width * (double)stat->added / total) : 0;
    cJSON_AddItemToObjectCS(view, "known", cJSON_CreateTrue());
    cJSON_AddItemToObjectCS(view, "added", cJSON_CreateNumber((double)stat->added));
    cJSON_AddItemToObjectCS(view, "deleted", cJSON_CreateNumber((double)stat->deleted));
    cJSON_AddItemToObjectCS(view, "width", cJSON_CreateNumber(width));
    cJSON_AddItemToObjectCS(view, "added_width", cJSON_CreateNumber(added_width));
    return view;
}

static void write_diffstat(char *code, const TcMarkdownOptions *options, GString *out)
{
    g_autoptr(GArray) stats = g_array_new(FALSE, FALSE, sizeof(Stat));
    gint64 most = 0;
    for (char *line; (line = take_line(&code));) {
        Stat stat = {0};
        char *path = line;
        stat.is_note =
            !take_count(&path, '+', &stat.added) || !take_count(&path, '-', &stat.deleted);
        stat.path = stat.is_note ? line : path;
        most = MAX(most, stat.added + stat.deleted);
        if (*stat.path)
            g_array_append_val(stats, stat);
    }
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *files = cJSON_AddArrayToObject(view, "files");
    for (guint i = 0; i < stats->len; i++)
        cJSON_AddItemToArray(files, stat_view(&g_array_index(stats, Stat, i), most));
    options->diffstat(view, out, options->data);
}

typedef struct {
    const char *text;
    char *marked; /* its HTML after the sign, if it is one of a pair */
} HunkLine;

static bool pair_lines(HunkLine *deleted, HunkLine *added)
{
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    if (!tc_changed_words_html(deleted->text + 1, added->text + 1, before, after))
        return false;
    deleted->marked = g_strdup(before->str);
    added->marked = g_strdup(after->str);
    return true;
}

/* Pairs deleted lines, in order, with the added lines that follow their run. */
static void pair_runs(HunkLine *lines, guint count)
{
    for (guint deleted = 0, added = 0; deleted < count; deleted++) {
        if (*lines[deleted].text != '-')
            continue;
        if (deleted == 0 || *lines[deleted - 1].text != '-')
            for (added = deleted; added < count && *lines[added].text == '-';)
                added++;
        for (guint at = added; at < MIN(count, added + PAIRING_REACH) && *lines[at].text == '+';
             at++) {
            if (pair_lines(&lines[deleted], &lines[at])) {
                added = at + 1;
                break;
            }
        }
    }
}

static void write_hunk_line(const HunkLine *line, GString *out)
{
    char sign = *line->text;
    const char *element = sign == '+' ? "ins" : sign == '-' ? "del" : sign == '@' ? "i" : NULL;
    if (element)
        g_string_append_c(g_string_append(g_string_append_c(out, '<'), element), '>');
    if (line->marked)
        g_string_append(g_string_append_c(out, sign), line->marked);
    else
        tc_escape_html(out, line->text);
    g_string_append_c(out, '\n');
    if (element)
        g_string_append_c(g_string_append(g_string_append(out, "</"), element), '>');
}

static void write_hunk(char *code, GString *out)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(HunkLine));
    for (const char *text; (text = take_line(&code));)
        g_array_append_vals(lines, &(HunkLine){text, NULL}, 1);
    pair_runs((HunkLine *)(void *)lines->data, lines->len);
    g_string_append(out, "<pre class=\"diff\" tabindex=\"0\"><code>");
    for (guint i = 0; i < lines->len; i++) {
        write_hunk_line(&g_array_index(lines, HunkLine, i), out);
        g_free(g_array_index(lines, HunkLine, i).marked);
    }
    g_string_append(out, "</code></pre>\n");
}

void tc_markdown_write_code(const char *language, const char *code,
                            const TcMarkdownOptions *options, GString *out)
{
    bool is_page = options->style == TC_MARKDOWN_PAGE;
    if (options->diffstat && g_str_equal(language, "diffstat")) {
        g_autofree char *lines = g_strdup(code);
        write_diffstat(lines, options, out);
    } else if (is_page && g_str_equal(language, "diff")) {
        g_autofree char *lines = g_strdup(code);
        write_hunk(lines, out);
    } else {
        g_string_append(out, "<pre><code>");
        tc_escape_html(out, code);
        g_string_append(out, "</code></pre>\n");
    }
}
