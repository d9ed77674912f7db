#include "code/lexer.h"
#include "code/skeleton.h"

/* A logical line: one statement, or the head of a block. */
typedef struct {
    const char *start, *code, *end; /* `code` follows the indentation; `end` precedes a comment */
    bool is_string;
} Line;

static size_t indent_of(const Line *line)
{
    return line->code - line->start;
}

/* NULL if it has no end. */
static const char *skip_python_string(const char *at)
{
    if (at[1] != at[0] || at[2] != at[0]) {
        const char *end = tc_skip_string(at);
        return end > at + 1 && end[-1] == *at ? end : NULL;
    }
    for (const char *in = at + 3; *(in += strcspn(in, "\\\"'"));
         in += in[0] == '\\' && in[1] ? 2 : 1)
        if (strncmp(in, at, 3) == 0)
            return in + 3;
    return NULL;
}

/* Sets `end`, and returns the line feed or NUL that ends the line, or NULL if nothing does. */
static const char *find_end(Line *line)
{
    const char *at = line->code;
    int depth = 0;
    while (at && *at && (*at != '\n' || depth > 0)) {
        if (*at == '#') {
            at = strchrnul(at, '\n');
            continue;
        }
        depth +=
            (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        bool is_space = g_ascii_isspace(*at);
        if (*at == '"' || *at == '\'') {
            line->is_string |= at == line->code || (at == line->code + 1 && *line->code == 'r');
            at = skip_python_string(at);
        } else {
            at += at[0] == '\\' && at[1] ? 2 : 1;
            line->is_string &= is_space;
        }
        line->end = is_space ? line->end : at;
    }
    return depth == 0 ? at : NULL;
}

/* Reads the next line that holds code; past the last it has no `end`. Returns as find_end does. */
static const char *next_line(const char *at, Line *line)
{
    do {
        at += *at == '\n';
        *line = (Line){at, at + strspn(at, " \t\f"), NULL, false};
        at = find_end(line);
    } while (at && *at && !line->end);
    return at;
}

/* Those that hold code, or NULL. */
static GArray *split_lines(const char *source)
{
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
    Line line;
    while ((source = next_line(source, &line)) && line.end)
        g_array_append_val(lines, line);
    return source ? g_steal_pointer(&lines) : NULL;
}

/* The name of the function that it begins, or NULL. */
static const char *function_name(const Line *line)
{
    const char *at = line->code + (g_str_has_prefix(line->code, "async ") ? 6 : 0);
    return strncmp(at, "def ", 4) == 0 ? at + 4 + strspn(at + 4, " ") : NULL;
}

static bool holds(const Line *line, const char *text, size_t length)
{
    return memmem(line->code, line->end - line->code, text, length) != NULL;
}

static void put(GString *out, const Line *indented_like, const char *code, size_t length)
{
    g_string_append_len(out, indented_like->start, (gssize)indent_of(indented_like));
    g_string_append_len(out, code, (gssize)length);
    g_string_append_c(out, '\n');
}

static void put_body(GString *out, const char *name, const Line *body, guint count)
{
    g_autofree char *upward = g_strdup_printf(").%.*s(", (int)(tc_skip_word(name) - name), name);
    put(out, body, body->is_string ? "'.'" : "...", 3);
    for (const Line *line = body; line < body + count; line++) {
        const char *code = line->code;
        if (strncmp(code, "self.", 5) == 0) {
            const char *end = code;
            while (tc_is_word_char(*end) || *end == '.' || *end == ',' || *end == ' ')
                end++;
            g_autofree char *assignment = g_strdup_printf("%.*s=0", (int)(end - code), code);
            if ((*end == '=' && end[1] != '=') || *end == ':')
                put(out, body, assignment, strlen(assignment));
        } else if (indent_of(line) == indent_of(body) && line->end[-1] == ')' &&
                   holds(line, "Warning", 7)) {
            put(out, body, code, line->end - code);
        }
        if (holds(line, "super(", 6) && holds(line, upward, strlen(upward)))
            put(out, body, "super", 5);
    }
}

GString *tc_python_skeleton(const char *source)
{
    g_autoptr(GArray) lines = split_lines(source);
    if (!lines)
        return NULL;
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        put(out, line, line->is_string ? "'.'" : line->code,
            line->is_string ? 3 : line->end - line->code);
        const char *name = function_name(line);
        /* That one can provide any name that it mentions. */
        if (!name || line->end[-1] != ':' || strncmp(name, "__getattr__(", 12) == 0)
            continue;
        guint count = 0;
        while (i + count + 1 < lines->len && indent_of(line + count + 1) > indent_of(line))
            count++;
        if (count > 0)
            put_body(out, name, line + 1, count);
        i += count;
    }
    return out;
}

GString *tc_python_head(const char *source)
{
    Line head = {0}, first = {0};
    const char *at = next_line(source, &head);
    if (!at || !head.end)
        return NULL;
    GString *out = g_string_new_len(head.code, head.end - head.code);
    if (head.end[-1] != ':')
        return out;
    bool has_doc = next_line(at, &first) && first.is_string;
    g_string_append(out, "\n ");
    return g_string_append_len(out, has_doc ? first.code : "pass",
                               has_doc ? first.end - first.code : -1);
}

static bool begins_statement(const Line *line)
{
    return indent_of(line) == 0 && *line[-1].start != '@' &&
           !tc_word_is_in(line->code, tc_skip_word(line->code) - line->code,
                          " else elif except finally ");
}

GPtrArray *tc_python_statements(const char *source)
{
    g_autoptr(GArray) lines = split_lines(source);
    if (!lines || !g_str_has_suffix(source, "\n"))
        return NULL;
    GPtrArray *statements = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 1; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        if (begins_statement(line)) {
            g_ptr_array_add(statements, g_strndup(source, line->start - source));
            source = line->start;
        }
    }
    g_ptr_array_add(statements, g_strdup(source));
    return statements;
}
