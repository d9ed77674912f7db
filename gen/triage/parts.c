#include "triage/parts.h"
#include <string.h>

enum {
    OPENING_BYTES = 400,
    MAX_HEADING_BYTES = 110,
    MAX_KEY_BYTES = 44,
    MAX_SHORT_LINE_BYTES = 90,
    LINE_START_BYTES = 100,
};

const char *const tc_part_names[TC_PART_COUNT] = {
    "title", "opening", "prose", "code", "error", "trace", "heading", "environment", "template",
};

static const TcLineStart kinds_of_start[] = {
    {"template", TC_PART_TEMPLATE, false},
    {"error", TC_PART_ERROR, false},
    {"trace", TC_PART_TRACE, false},
    {"code", TC_PART_CODE, false},
    {"environment", TC_PART_ENVIRONMENT, false},
    {"environment_heading", TC_PART_ENVIRONMENT, true},
};

const TcLineStart *tc_line_start_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds_of_start); i++)
        if (g_str_equal(kinds_of_start[i].name, name))
            return &kinds_of_start[i];
    return NULL;
}

typedef struct {
    const TcPhrasebook *line_starts;
    GArray *lines, *words, *matches;
    char fence; /* the character of the open code fence, or 0 */
    bool in_comment, in_environment;
    TcIssuePart previous;
    size_t prose_bytes;
} Reader;

/* A line without its outer space, and what its first words suggest. */
typedef struct {
    const char *start, *end;
    size_t indent;
    bool starts_as[TC_PART_COUNT];
    bool names_environment;
} Line;

static const char *find(const Line *line, size_t within, const char *text)
{
    return memmem(line->start, MIN(within, (size_t)(line->end - line->start)), text, strlen(text));
}

static bool begins(const Line *line, const char *text)
{
    return find(line, strlen(text), text);
}

static bool ends(const Line *line, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(line->end - line->start) >= length && !memcmp(line->end - length, text, length);
}

static void read_start(Reader *reader, Line *line)
{
    g_array_set_size(reader->words, 0);
    tc_phrasebook_split(reader->line_starts, line->start,
                        line->start + MIN(line->end - line->start, LINE_START_BYTES),
                        reader->words);
    const TcWord *first = &g_array_index(reader->words, TcWord, 0);
    const TcWord *end = first + reader->words->len;
    tc_phrasebook_match(reader->line_starts, first + 1, end, reader->matches);
    for (guint i = 0; i < reader->matches->len; i++) {
        const TcPhrasebookMatch *match = &g_array_index(reader->matches, TcPhrasebookMatch, i);
        const TcLineStart *start = match->meaning;
        if (start->titles_section)
            line->names_environment |= match->end == end - 1;
        else
            line->starts_as[start->part] = true;
    }
}

static bool is_heading(const Line *line)
{
    if (line->end - line->start > MAX_HEADING_BYTES)
        return false;
    return (begins(line, "#") && find(line, 7, "# ")) || find(line, 20, "<summary>") ||
           (begins(line, "**") && (ends(line, "**") || ends(line, "**:")));
}

static bool is_checkbox(const Line *line)
{
    return find(line, 5, " [ ]") || find(line, 5, " [x]") || find(line, 5, " [X]");
}

/* "ValueError: ...", "java.io.IOException: ..." or "main.c:3: error: ...". */
static bool is_error(const Line *line)
{
    const char *name = find(line, LINE_START_BYTES, "Error: ");
    if (!name)
        name = find(line, LINE_START_BYTES, "Exception: ");
    if (!name)
        return find(line, G_MAXSIZE, ": error") || line->starts_as[TC_PART_ERROR];
    /* Further in, it is a sentence that quotes one. */
    int spaces = 0;
    for (const char *at = line->start; at < name; at++)
        spaces += at[0] == ' ' && at[1] != ' ';
    return spaces <= 1;
}

static bool is_frame(const Line *line)
{
    bool numbered = begins(line, "#") && line->end - line->start > 1 &&
                    g_ascii_isdigit(line->start[1]) && find(line, 12, " 0x");
    return numbered || line->starts_as[TC_PART_TRACE] || find(line, 24, "File \"") ||
           (line->indent && begins(line, "at "));
}

/* Code that nobody fenced: a prompt, an assignment or a bare call. */
static bool is_statement(const Line *line)
{
    if (begins(line, ">>> ") || begins(line, "$ "))
        return true;
    if (line->starts_as[TC_PART_CODE] && g_ascii_islower(*line->start) && !ends(line, "."))
        return line->end - line->start < MAX_SHORT_LINE_BYTES / 2 || find(line, G_MAXSIZE, "(");
    const char *at = line->start;
    while (at < line->end && (g_ascii_isalnum(*at) || *at == '_' || *at == '.'))
        at++;
    Line rest = {.start = at, .end = line->end};
    return at > line->start && (begins(&rest, " = ") || (begins(&rest, "(") && ends(line, ")")));
}

static bool is_environment(const Reader *reader, const Line *line)
{
    const char *colon = find(line, MAX_KEY_BYTES, ":");
    bool brief = line->end - line->start < MAX_SHORT_LINE_BYTES;
    bool listed = colon || begins(line, "[") || begins(line, "|");
    if (reader->in_environment)
        return listed || brief || reader->fence;
    if (line->starts_as[TC_PART_ENVIRONMENT])
        return (listed && (!ends(line, ":") || reader->previous == TC_PART_ENVIRONMENT)) ||
               ends(line, "...");
    /* A dump goes on in lines like "Key: value", whose key is no sentence. */
    return reader->previous == TC_PART_ENVIRONMENT && colon && colon + 1 < line->end &&
           (brief || colon - line->start < MAX_KEY_BYTES / 4);
}

static TcIssuePart classify(Reader *reader, const Line *line)
{
    if (!reader->fence) {
        bool heading = is_heading(line) || line->names_environment;
        if (heading && !(reader->in_environment && find(line, 20, "<summary>")))
            reader->in_environment = line->names_environment;
        if (line->starts_as[TC_PART_TEMPLATE] || is_checkbox(line))
            return TC_PART_TEMPLATE;
        if (heading)
            return TC_PART_HEADING;
    }
    if (is_frame(line))
        return TC_PART_TRACE;
    if (reader->previous == TC_PART_TRACE && line->indent >= 2)
        return TC_PART_TRACE;
    if (is_error(line))
        return TC_PART_ERROR;
    if (is_environment(reader, line))
        return TC_PART_ENVIRONMENT;
    bool indented = line->indent >= 4 && !begins(line, "- ") && !begins(line, "* ");
    if (reader->fence || indented || is_statement(line))
        return TC_PART_CODE;
    bool opening = reader->prose_bytes < OPENING_BYTES;
    reader->prose_bytes += (size_t)(line->end - line->start);
    return opening ? TC_PART_OPENING : TC_PART_PROSE;
}

/* Takes a fence off either end of the line, and says whether the block ends with this line. */
static bool strip_fences(Reader *reader, Line *line)
{
    if (!begins(line, "```") && !begins(line, "~~~"))
        return reader->fence == '`' && ends(line, "```");
    char mark = *line->start;
    if (reader->fence && reader->fence != mark)
        return false;
    bool closes = reader->fence;
    while (line->start < line->end && *line->start == mark)
        line->start++;
    reader->fence = mark;
    reader->previous = TC_PART_CODE;
    closes |= find(line, G_MAXSIZE, "```") != NULL;
    /* One word after a fence names the language. */
    if (!find(line, G_MAXSIZE, " ") && !find(line, G_MAXSIZE, "("))
        line->start = line->end;
    return closes;
}

static void add_line(Reader *reader, const char *start, const char *end)
{
    Line line = {.start = start, .end = end};
    for (; line.start < end && g_ascii_isspace(*line.start); line.start++)
        line.indent += *line.start == '\t' ? 4 : 1;
    while (line.end > line.start && g_ascii_isspace(line.end[-1]))
        line.end--;
    bool closes_fence = strip_fences(reader, &line);
    if (line.start < line.end) {
        read_start(reader, &line);
        TcLine found = {line.start, line.end, classify(reader, &line)};
        g_array_append_val(reader->lines, found);
        reader->previous = found.part;
    }
    if (closes_fence)
        reader->fence = 0;
}

/* Adds what stands outside HTML comments, in which templates give their instructions. */
static void add_visible(Reader *reader, const char *start, const char *end)
{
    while (start < end) {
        const char *mark = reader->in_comment ? "-->" : "<!--";
        const char *found =
            reader->fence ? NULL : memmem(start, (size_t)(end - start), mark, strlen(mark));
        if (!reader->in_comment)
            add_line(reader, start, found ? found : end);
        if (!found)
            return;
        reader->in_comment = !reader->in_comment;
        start = found + strlen(mark);
    }
}

GArray *tc_issue_lines(const TcIssue *issue, const TcPhrasebook *line_starts)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(TcWord));
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(TcPhrasebookMatch));
    Reader reader = {line_starts, g_array_new(FALSE, FALSE, sizeof(TcLine)), words, matches,
                     .previous = TC_PART_TITLE};
    TcLine title = {issue->title, issue->title + strlen(issue->title), TC_PART_TITLE};
    g_array_append_val(reader.lines, title);
    for (const char *start = issue->body; *start;) {
        const char *end = start + strcspn(start, "\r\n");
        add_visible(&reader, start, end);
        start = end + (*end != '\0');
    }
    return reader.lines;
}
