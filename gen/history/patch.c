#include "history/patch.h"
#include <string.h>

#define CONTEXT_LINES 3
#define MAX_LINE_BYTES 2000
#define FUNCTION_BYTES 80

typedef struct {
    TcPatch *patch;
    TcBytes old;

    /* The open hunk. */
    GString *lines;
    int old_start, new_start, old_count, new_count;
    bool has_change;

    const char *hunk_start; /* in `old`, and its line number from 0 */
    int hunk_line;
    TcBytes function;
} Writer;

/* The start of the line that holds `within`, no earlier than `text`. */
static const char *line_start(const char *text, const char *within)
{
    const char *end = memrchr(text, '\n', within - text);
    return end ? end + 1 : text;
}

static const char *next_line(const char *within, const char *end)
{
    const char *stop = memchr(within, '\n', end - within);
    return stop ? stop + 1 : end;
}

/* git's rule: the nearest earlier line that starts with a letter, "_" or "$". */
static void find_function(Writer *writer, const char *from, const char *back_to)
{
    while (from > back_to) {
        const char *line = line_start(back_to, from - 1);
        if (g_ascii_isalpha(*line) || *line == '_' || *line == '$') {
            writer->function = (TcBytes){.bytes = line, .size = from - line};
            return;
        }
        from = line;
    }
}

static void append_function(GString *out, TcBytes line)
{
    size_t size = line.size;
    if (size > FUNCTION_BYTES) {
        /* Between words, so that no part of a token is left that is too short to be masked. */
        size = FUNCTION_BYTES;
        while (size > 0 && !strchr(" \t\r\n(,\"'", line.bytes[size]))
            size--;
        size += size > 0 && line.bytes[size] == '(';
    }
    while (size > 0 && g_ascii_isspace(line.bytes[size - 1]))
        size--;
    if (size > 0)
        g_string_append_len(g_string_append_c(out, ' '), line.bytes, (gssize)size);
}

static void append_range(GString *out, char sign, int lines_before, int count)
{
    g_string_append_printf(out, count == 1 ? " %c%d" : " %c%d,%d", sign, lines_before + (count > 0),
                           count);
}

static void close_hunk(Writer *writer)
{
    GString *out = writer->patch->hunks;
    if (writer->has_change) {
        g_string_append(out, "@@");
        append_range(out, '-', writer->old_start, writer->old_count);
        append_range(out, '+', writer->new_start, writer->new_count);
        g_string_append(out, " @@");
        append_function(out, writer->function);
        g_string_append_c(out, '\n');
        g_string_append_len(out, writer->lines->str, (gssize)writer->lines->len);
    }
    g_string_truncate(writer->lines, 0);
    writer->old_count = writer->new_count = 0;
    writer->has_change = false;
}

static int open_hunk(G_GNUC_UNUSED const git_diff_delta *delta, const git_diff_hunk *hunk,
                     void *data)
{
    Writer *writer = data;
    close_hunk(writer);
    if (writer->patch->cut)
        return 0;
    const char *previous = writer->hunk_start;
    writer->old_start = hunk->old_start - (hunk->old_lines > 0);
    writer->new_start = hunk->new_start - (hunk->new_lines > 0);
    for (; writer->hunk_line < writer->old_start; writer->hunk_line++)
        writer->hunk_start = next_line(writer->hunk_start, writer->old.bytes + writer->old.size);
    find_function(writer, writer->hunk_start, previous);
    return 0;
}

static void add_line(Writer *writer, char sign, const char *line, size_t size)
{
    TcPatch *patch = writer->patch;
    size -= size > 0 && line[size - 1] == '\n';
    size -= size > 0 && line[size - 1] == '\r';
    patch->cut = patch->cut || size > MAX_LINE_BYTES ||
                 patch->hunks->len + writer->lines->len + size > patch->budget;
    if (patch->cut)
        return;
    g_string_append_c(writer->lines, sign);
    g_string_append_len(writer->lines, line, (gssize)size);
    /* Cleaning would make a line end of a lone CR, and so a line without a sign. */
    g_strdelimit(writer->lines->str + writer->lines->len - (memchr(line, '\r', size) ? size : 0),
                 "\r", ' ');
    g_string_append_c(writer->lines, '\n');
    writer->old_count += sign != '+';
    writer->new_count += sign != '-';
    writer->has_change = writer->has_change || sign != ' ';
}

static int take_line(G_GNUC_UNUSED const git_diff_delta *delta,
                     G_GNUC_UNUSED const git_diff_hunk *hunk, const git_diff_line *line, void *data)
{
    Writer *writer = data;
    writer->patch->added += line->origin == GIT_DIFF_LINE_ADDITION;
    writer->patch->deleted += line->origin == GIT_DIFF_LINE_DELETION;
    if (strchr("+- ", line->origin))
        add_line(writer, line->origin, line->content, line->content_len);
    return 0;
}

static int add_whole_file(Writer *writer, char sign, TcBytes text)
{
    const char *end = text.bytes + text.size;
    int count = 0;
    for (const char *line = text.bytes, *next; line < end; line = next, count++) {
        next = next_line(line, end);
        add_line(writer, sign, line, next - line);
    }
    return count;
}

/* Of the whole texts: how often a line occurs anywhere in them steers git's choice of lines. */
static bool diff_texts(Writer *writer, TcBytes old, TcBytes new)
{
    git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION,
                                .flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC,
                                .context_lines = CONTEXT_LINES};
    /* Under an empty path no attributes are looked for. */
    if (old.blob && new.blob)
        return git_diff_blobs(old.blob, "", new.blob, "", &options, NULL, NULL, open_hunk,
                              take_line, writer) == 0;
    return git_diff_buffers(old.bytes, old.size, NULL, new.bytes, new.size, NULL, &options, NULL,
                            NULL, open_hunk, take_line, writer) == 0;
}

bool tc_patch_make(TcPatch *patch, TcBytes old, TcBytes new)
{
    g_autoptr(GString) lines = g_string_sized_new(1024);
    Writer writer = {.patch = patch, .old = old, .lines = lines, .hunk_start = old.bytes};
    if (old.size == 0 || new.size == 0) {
        patch->deleted = add_whole_file(&writer, '-', old);
        patch->added = add_whole_file(&writer, '+', new);
    } else if (!diff_texts(&writer, old, new)) {
        return false;
    }
    close_hunk(&writer);
    return true;
}
