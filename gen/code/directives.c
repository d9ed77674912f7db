#include "code/directives.h"
#include "base/pattern.h"
#include "code/lexer.h"

#define IF_DEFINED "^(?:el)?if(?:def\\s+|\\s+defined[\\s(]*|\\s+)"

typedef struct {
    guint depth, token_count; /* where it began */
    bool outer_dropped;
    bool is_opt_in; /* the branch at hand needs a macro to be set */
    bool closed;    /* no later branch can follow the ones that were kept */
} Condition;

typedef struct {
    TcMasking *masking;
    GArray *conditions;
    bool dropping;
    guint depth;         /* of brackets */
    char *tested;        /* the name that the last directive asked about, if it was #ifndef */
    GHashTable *defines; /* a name -> the TcSpan of its last #define */
    GString *moved;
} Scan;

/* Past a comment, or `at` if none starts there. */
static const char *skip_comment(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return strchrnul(at, '\n');
    if (at[0] != '/' || at[1] != '*')
        return at;
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

static const char *skip_token(const char *at)
{
    if (at[0] == 'R' && at[1] == '"' &&
        at[2 + strspn(at + 2, "_abcdefghijklmnopqrstuvwxyz"
                              "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] == '(') {
        g_autofree char *closing = g_strdup_printf(")%.*s\"", (int)strcspn(at + 2, "("), at + 2);
        const char *end = strstr(at, closing);
        return end ? end + strlen(closing) : at + strlen(at);
    }
    if (*at == '"' || *at == '\'')
        return tc_skip_string(at);
    const char *end = tc_skip_word(at);
    while (g_ascii_isdigit(*at) && *end == '\'' && g_ascii_isxdigit(end[1]))
        end = tc_skip_word(end + 1);
    return end > at ? end : at + (at[0] == ':' && at[1] == ':' ? 2 : 1);
}

/* Blanks its comments and continuations, and returns its end. */
static guint flatten_directive(char *text, guint start)
{
    const char *at = text + start;
    while (*at && *at != '\n') {
        const char *end = at[0] == '\\' && at[1] == '\n' ? at + 2 : skip_comment(at);
        if (end > at)
            tc_blank(text, at - text, end - text);
        at = end > at ? end : skip_token(at);
    }
    return at - text;
}

static bool is_between_declarations(const Scan *scan, const char *ends)
{
    const GArray *tokens = scan->masking->tokens;
    return tokens->len == 0 ||
           strchr(ends,
                  scan->masking->text->str[g_array_index(tokens, TcSpan, tokens->len - 1).start]);
}

/* Whether users never compile the branch that it opens, unless they are building the library, its
 * manual or its experiments. */
static bool is_never_compiled(const Scan *scan, const char *directive)
{
    static GRegex *never;
    static GRegex *only_cpp;
    tc_pattern_once(
        &never,
        "^(?:el)?if\\s+0\\s*$|" IF_DEFINED
        "\\w*(?:EXPERIMENTAL|INTERNAL|PRIVATE|BUILDING_|IMPLEMENTATION|DOXYGEN)\\w*[\\s)]*$",
        G_REGEX_RAW);
    tc_pattern_once(&only_cpp, IF_DEFINED "__cplusplus", G_REGEX_RAW);
    return tc_pattern_matches(never, directive) ||
           (!scan->masking->is_cpp && tc_pattern_matches(only_cpp, directive));
}

static void follow_condition(Scan *scan, const char *directive)
{
    GArray *open = scan->conditions;
    guint token_count = scan->masking->tokens->len;
    if (g_str_has_prefix(directive, "if")) {
        Condition condition = {scan->depth, token_count, .outer_dropped = scan->dropping};
        g_array_append_val(open, condition);
    }
    if (open->len == 0)
        return;
    Condition *condition = &g_array_index(open, Condition, open->len - 1);
    if (g_str_has_prefix(directive, "endif")) {
        scan->dropping = condition->outer_dropped;
        g_array_set_size(open, open->len - 1);
        return;
    }
    condition->is_opt_in = !g_str_has_prefix(directive, "else") &&
                           !g_str_has_prefix(directive, "ifndef") && !strchr(directive, '!');
    condition->closed |= scan->depth != condition->depth || (token_count > condition->token_count &&
                                                             !is_between_declarations(scan, ";},"));
    scan->dropping =
        condition->outer_dropped || condition->closed || is_never_compiled(scan, directive);
}

/* Writes it back on one line, since the grammar misreads comments and trailing spaces in it. */
static void keep_define(Scan *scan, TcSpan span, const char *name, const char *rest)
{
    char *text = scan->masking->text->str;
    bool is_empty = !rest[strspn(rest, " \t\n")];
    if (!*name || (is_empty && g_strcmp0(name, scan->tested) == 0))
        return;
    g_autoptr(GString) line = g_string_new("#define ");
    g_string_append(line, name);
    for (const char *at = rest; *at; at++)
        if (!g_ascii_isspace(*at) || (at[1] && !g_ascii_isspace(at[1])))
            g_string_append_c(line, g_ascii_isspace(*at) ? ' ' : *at);
    if (scan->depth > 0 || !is_between_declarations(scan, ";}ABCDEFGHIJKLMNOPQRSTUVWXYZ_") ||
        line->len > span.end - span.start) {
        g_string_append_printf(scan->moved, "\n%s\n", line->str);
        return;
    }
    guint line_feeds = 0;
    for (guint i = span.start; i < span.end; i++)
        line_feeds += text[i] == '\n';
    line_feeds = MIN(line_feeds, span.end - span.start - line->len);
    memset(text + span.start, ' ', span.end - span.start);
    memcpy(text + span.end - line_feeds - line->len, line->str, line->len);
    memset(text + span.end - line_feeds, '\n', line_feeds);
    g_hash_table_insert(scan->defines, g_strdup(name), g_memdup2(&span, sizeof span));
}

/* `#define OPTION(name, n) LIB_ ## name = n` */
static void note_pasting(Scan *scan, const char *name, const char *rest)
{
    static GRegex *slot;
    if (!strstr(rest, "##"))
        return;
    char *prefix = tc_pattern_capture(
        tc_pattern_once(&slot, "^\\(\\s*(\\w+)[^)]*\\)\\s*(\\w+)\\s*##\\s*\\1\\s*=", G_REGEX_RAW),
        rest, 2);
    g_hash_table_insert(scan->masking->prefixes, g_strdup(name), prefix ? prefix : g_strdup(""));
}

static guint read_directive(Scan *scan, guint start)
{
    char *text = scan->masking->text->str;
    TcSpan span = {start, flatten_directive(text, start)};
    g_autofree char *directive = g_strchug(g_strndup(text + start + 1, span.end - start - 1));
    const char *operand = tc_skip_word(directive);
    size_t length = operand - directive;
    operand += strspn(operand, " \t\n");
    const char *rest = tc_skip_word(operand);
    g_autofree char *name = g_strndup(operand, rest - operand);
    tc_blank(text, span.start, span.end);

    if (tc_word_is_in(directive, length, " if ifdef ifndef elif elifdef elifndef else endif ")) {
        follow_condition(scan, directive);
    } else if (tc_word_is_in(directive, length, " define ") && !scan->dropping) {
        keep_define(scan, span, name, rest);
        note_pasting(scan, name, rest);
    } else if (tc_word_is_in(directive, length, " define undef ")) {
        const TcSpan *defined = *directive == 'u' ? g_hash_table_lookup(scan->defines, name) : NULL;
        if (defined)
            tc_blank(text, defined->start, defined->end);
        g_hash_table_remove(scan->defines, name);
        g_hash_table_add(scan->masking->hidden, g_strdup(name));
    }
    g_free(scan->tested);
    scan->tested = tc_word_is_in(directive, length, " ifndef ") ? g_steal_pointer(&name) : NULL;
    return span.end;
}

static void read_token(Scan *scan, TcSpan token)
{
    char *text = scan->masking->text->str;
    const GArray *open = scan->conditions;
    Condition condition =
        open->len > 0 ? g_array_index(open, Condition, open->len - 1) : (Condition){0};
    if (scan->dropping) {
        if (condition.closed)
            tc_collect_words(scan->masking->hidden, text + token.start, text + token.end);
        tc_blank(text, token.start, token.end);
        return;
    }
    /* A field that only some builds have says nothing of the layout in the others. */
    if (condition.is_opt_in && scan->depth > 0 && condition.depth == scan->depth &&
        is_between_declarations(scan, ";{"))
        g_array_append_vals(scan->masking->notes,
                            &(TcTraitNote){token.start, TC_TRAIT_OPTIONAL, NULL}, 1);
    g_array_append_val(scan->masking->tokens, token);
    scan->depth += strchr("({", text[token.start]) != NULL;
    scan->depth -= strchr(")}", text[token.start]) && scan->depth > 0;
}

void tc_mask_directives(TcMasking *masking)
{
    g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(Condition));
    g_autoptr(GHashTable) defines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) moved = g_string_new("\n");
    Scan scan = {masking, conditions, .defines = defines, .moved = moved};
    const char *text = masking->text->str;
    for (const char *at = text; *(at += strspn(at, " \t\n\f\v"));) {
        const char *end = skip_comment(at);
        if (*at == '#')
            end = text + read_directive(&scan, at - text);
        else if (end == at)
            read_token(&scan, (TcSpan){at - text, (end = skip_token(at)) - text});
        at = end;
    }
    g_free(scan.tested);
    g_string_append(masking->text, moved->str);
}

bool tc_header_is_cpp(const char *text)
{
    if (!strstr(text, "::") && !strstr(text, "namespace") && !strstr(text, "class ") &&
        !strstr(text, "template"))
        return false;
    g_autoptr(GString) copy = g_string_new(text);
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(TcSpan));
    g_autoptr(GHashTable) hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) notes = g_array_new(false, false, sizeof(TcTraitNote));
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    tc_mask_directives(&(TcMasking){copy, false, tokens, hidden, prefixes, notes});
    for (guint i = 0; i + 1 < tokens->len; i++) {
        TcSpan token = g_array_index(tokens, TcSpan, i);
        const char *word = copy->str + token.start;
        char next = copy->str[g_array_index(tokens, TcSpan, i + 1).start];
        size_t length = token.end - token.start;
        if ((tc_word_is_in(word, length, " namespace class :: ") && g_ascii_isalpha(next)) ||
            (tc_word_is_in(word, length, " template ") && next == '<'))
            return true;
    }
    return false;
}
