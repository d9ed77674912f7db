#include "code/heads.h"
#include "base/pattern.h"
#include "code/lexer.h"

enum { MAX_HEAD_BYTES = 200, MAX_NAME_BYTES = 80 };

static const char hash_comments[] =
    " .py .pyi .pyx .rb .pl .pm .perl .php .ex .exs .jl .sh .bash .zsh ";
static const char slash_comments[] = " .swift .kt .scala .zig .cs .dart ";
static const char shells[] = " .sh .bash .zsh ";
static const char heredocs[] = " .rb .pl .pm .perl .php .sh .bash .zsh ";

bool tc_heads_can_read(const char *path)
{
    return tc_ending_is_in(path, hash_comments) || tc_ending_is_in(path, slash_comments) ||
           tc_ending_is_in(path, " .lua ");
}

typedef struct {
    const char *end;
    bool has_hash_comments, has_slash_comments, has_heredocs, is_shell, is_lua;
} Lexer;

static Lexer lexer_for(const char *path, TcText text)
{
    bool has_hash_comments = tc_ending_is_in(path, hash_comments),
         is_lua = tc_ending_is_in(path, " .lua ");
    return (Lexer){text.bytes + text.size,
                   has_hash_comments,
                   (!has_hash_comments && !is_lua) || tc_ending_is_in(path, " .php "),
                   tc_ending_is_in(path, heredocs),
                   tc_ending_is_in(path, shells),
                   is_lua};
}

static bool starts(const Lexer *lexer, const char *at, const char *mark)
{
    return (size_t)(lexer->end - at) >= strlen(mark) && memcmp(at, mark, strlen(mark)) == 0;
}

/* Where `mark` next ends, or the text does. */
static const char *past(const Lexer *lexer, const char *at, const char *mark)
{
    const char *found = memmem(at, lexer->end - at, mark, strlen(mark));
    return found ? found + strlen(mark) : lexer->end;
}

static const char *line_end(const Lexer *lexer, const char *at)
{
    const char *found = memchr(at, '\n', lexer->end - at);
    return found ? found : lexer->end;
}

static const char *past_string(const Lexer *lexer, const char *open)
{
    const char triple[] = {*open, *open, *open, '\0'};
    if (starts(lexer, open, triple))
        return past(lexer, open + 3, triple);
    /* Elsewhere a lone apostrophe is a lifetime, or part of a pattern. */
    const char *limit = *open == '\'' && !lexer->has_heredocs ? line_end(lexer, open) : lexer->end;
    bool escapes = !(lexer->is_shell && *open == '\'');
    for (const char *at = open + 1; at < limit; at += 1 + (*at == '\\' && escapes))
        if (*at == *open)
            return at + 1;
    return limit == lexer->end ? limit : open + 1;
}

static const char *past_heredoc(const Lexer *lexer, const char *open)
{
    const char *word = open + 2;
    while (word < lexer->end && *word && strchr("<-~\\'\" ", *word))
        word++;
    const char *after = word;
    while (after < lexer->end && tc_is_word_char(*after))
        after++;
    if (after == word || !g_ascii_isupper(*word))
        return open + 2;
    for (const char *at = line_end(lexer, after); at < lexer->end; at = line_end(lexer, at)) {
        while (at < lexer->end && g_ascii_isspace(*at))
            at++;
        if (lexer->end - at >= after - word && memcmp(at, word, after - word) == 0)
            return at + (after - word);
    }
    return lexer->end;
}

static const char *step_in_lua(const Lexer *lexer, const char *at)
{
    if (starts(lexer, at, "--[[") || starts(lexer, at, "[["))
        return past(lexer, at, "]]");
    return starts(lexer, at, "--") ? line_end(lexer, at) : at + 1;
}

/* Past the comment or string that opens at `at`, or else past that byte. */
static const char *step(const Lexer *lexer, const char *at, const char *line)
{
    switch (*at) {
    case '"':
        if (lexer->has_slash_comments && at > line && (at[-1] == 'R' || at[-1] == '#'))
            return past(lexer, at + 1, at[-1] == 'R' ? ")\"" : "\"#");
        return past_string(lexer, at);
    case '\'':
    case '`':
        return past_string(lexer, at);
    case '\\':
        return at + 1 + (at + 1 < lexer->end && at[1] != '\n');
    case '#':
        if (lexer->has_hash_comments && (at == line || !strchr("${", at[-1])))
            return line_end(lexer, at);
        break;
    case '/':
        if (lexer->has_slash_comments && starts(lexer, at, "//"))
            return line_end(lexer, at);
        if (lexer->has_slash_comments && starts(lexer, at, "/*"))
            return past(lexer, at + 2, "*/");
        break;
    case '<':
        if (lexer->has_heredocs && starts(lexer, at, "<<"))
            return past_heredoc(lexer, at);
        break;
    case '=':
        if (lexer->has_heredocs && at == line)
            return past(lexer, at, starts(lexer, at, "=begin") ? "\n=end" : "\n=cut");
        break;
    case '-':
    case '[':
        return lexer->is_lua ? step_in_lua(lexer, at) : at + 1;
    default:
        break;
    }
    return at + 1;
}

/* The start of the next line that begins in code. */
static const char *next_code_line(const Lexer *lexer, const char *line)
{
    const char *at = line;
    while (at < lexer->end && *at != '\n')
        at = tc_is_word_char(*at) || *at == ' ' ? at + 1 : step(lexer, at, line);
    return at + (at < lexer->end);
}

bool tc_line_is_code(const char *path, TcText text, const char *line)
{
    Lexer lexer = lexer_for(path, text);
    const char *at = text.bytes;
    while (at < line)
        at = next_code_line(&lexer, at);
    return at == line;
}

/* The name that a line defines, or NULL. */
static char *name_in(const Lexer *lexer, const char *code, const char *end, bool *is_type)
{
    static GRegex *keyword, *shell;
    const GRegex *pattern =
        lexer->is_shell
            ? tc_pattern_once(&shell, "^(?:function +)?()([A-Za-z_][\\w-]*) *\\(\\) *[{(]?\\s*$",
                              G_REGEX_RAW)
            : tc_pattern_once(
                  &keyword,
                  "^(?:[a-z]+ +){0,4}?(?:(?:defp?|func(?:tion)?|fn|fun|sub)|(class|struct|"
                  "enum|interface|trait|protocol|(?:def)?module|object|extension)) +"
                  "(?:self\\.)?(?!(?:func|class|var|let)\\b)([A-Za-z_][\\w.]*[?!]?)",
                  G_REGEX_RAW);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(pattern, code, MIN(end - code, MAX_HEAD_BYTES), 0, 0, &match, NULL))
        return NULL;
    g_autofree char *type = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    *is_type = *type;
    return strlen(name) <= MAX_NAME_BYTES ? g_steal_pointer(&name) : NULL;
}

static void clear_head(void *head)
{
    g_free(((TcHead *)head)->name);
}

typedef struct {
    GArray *heads;
    GArray *open; /* guint: the indexes of those that hold the line in hand, the innermost last */
} Finding;

static TcHead *innermost(const Finding *finding)
{
    const GArray *open = finding->open;
    return open->len > 0
               ? &g_array_index(finding->heads, TcHead, g_array_index(open, guint, open->len - 1))
               : NULL;
}

static void close_heads(const Finding *finding, size_t indent, guint last_line, const char *end)
{
    for (TcHead *head; (head = innermost(finding)) && head->indent >= indent;) {
        head->last_line = last_line;
        head->end = end;
        g_array_set_size(finding->open, finding->open->len - 1);
    }
}

/* Without a parser, a pattern that holds a quote is taken for the start of a string. So every line
 * that is indented no further than a head ends it, whatever the lexer makes of that line. */
static void close_by_margin(const Finding *finding, const char *line, const char *end, guint number)
{
    const char *code = line;
    while (code < end && (*code == ' ' || *code == '\t'))
        code++;
    if (code < end && !strchr("\r\n#){", *code))
        close_heads(finding, code - line, number - 1, line);
}

static void open_head(const Finding *finding, TcHead head, const char *name)
{
    const TcHead *holder = innermost(finding);
    head.name = holder ? g_strconcat(holder->name, ".", name, NULL) : g_strdup(name);
    g_array_append_val(finding->open, finding->heads->len);
    g_array_append_val(finding->heads, head);
}

GArray *tc_heads_find(const char *path, TcText text)
{
    enum { MAX_DEPTH = 8 };
    Lexer lexer = lexer_for(path, text);
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(guint));
    Finding finding = {g_array_new(false, false, sizeof(TcHead)), open};
    g_array_set_clear_func(finding.heads, clear_head);
    bool is_parsed = tc_ending_is_in(path, " .py .pyi ");
    guint number = 1;
    for (const char *line = text.bytes, *next; line < lexer.end; line = next) {
        next = next_code_line(&lexer, line);
        const char *code = line;
        while (code < next && (*code == ' ' || *code == '\t'))
            code++;
        if (code < next && (tc_is_word_char(*code) || *code == '@')) {
            TcHead head = {.first_line = number, .start = line, .indent = code - line};
            close_heads(&finding, head.indent, number - 1, line);
            const TcHead *holder = innermost(&finding);
            g_autofree char *name =
                !holder || (holder->is_type && open->len < MAX_DEPTH)
                    ? name_in(&lexer, code, line_end(&lexer, code), &head.is_type)
                    : NULL;
            if (name)
                open_head(&finding, head, name);
        }
        for (const char *at = line; (at = memchr(at, '\n', next - at)); at++) {
            number++;
            if (!is_parsed)
                close_by_margin(&finding, at + 1, lexer.end, number);
        }
    }
    close_heads(&finding, 0, number, lexer.end);
    return finding.heads;
}
