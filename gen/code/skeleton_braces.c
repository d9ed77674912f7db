#include "code/lexer.h"
#include "code/skeleton.h"

#define MAX_TEMPLATE_DEPTH 16

/* What has been seen of a declaration. */
typedef struct {
    const char *last; /* token */
    int depth;        /* of round and square brackets */
    bool is_function; /* by a keyword, or by what follows its parameters */
    bool is_kept;     /* by a keyword */
} Head;

static const char *skip_block(const char *at, TcFamily family, int depth);

static const char *skip_template(const char *at, TcFamily family, int depth)
{
    for (at++; at && *at && *at != '`';) {
        if (family == TC_FAMILY_SCRIPT && at[0] == '$' && at[1] == '{')
            at = depth < MAX_TEMPLATE_DEPTH ? skip_block(at + 1, family, depth + 1) : NULL;
        else
            at += family == TC_FAMILY_SCRIPT && at[0] == '\\' && at[1] ? 2 : 1;
    }
    return at && *at ? at + 1 : NULL;
}

static const char *skip_pattern(const char *at)
{
    bool in_class = false;
    for (at++; *at && *at != '\n' && (*at != '/' || in_class); at += at[0] == '\\' && at[1] ? 2 : 1)
        in_class = *at == '[' || (in_class && *at != ']');
    return at + (*at == '/');
}

static const char *skip_past(const char *at, const char *closing)
{
    const char *end = strstr(at, closing);
    return end ? end + strlen(closing) : NULL;
}

/* Its strings run over lines, and a `'` may begin a lifetime. */
static const char *skip_rust_quote(const char *at)
{
    if (*at == '\'')
        return at[1] == '\\' || (at[1] && *g_utf8_next_char(at + 1) == '\'') ? tc_skip_string(at)
                                                                             : at + 1;
    for (at++; *at && *at != '"';)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : NULL;
}

static bool is_comment(const char *at)
{
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* NULL if it has no end. `last` is the token before it. */
static const char *skip_token(const char *at, const char *last, TcFamily family, int depth)
{
    const char *end = tc_skip_word(at);
    size_t hashes = family == TC_FAMILY_RUST && end > at ? strspn(end, "#") : 0;
    if (family == TC_FAMILY_RUST && end[hashes] == '"' &&
        tc_word_is_in(at, end - at, " r br cr ")) {
        g_autofree char *closing = g_strdup_printf("\"%.*s", (int)hashes, end);
        return skip_past(end + hashes + 1, closing);
    }
    if (end > at)
        return end;
    if (is_comment(at))
        return at[1] == '/' ? strchrnul(at, '\n') : skip_past(at + 2, "*/");
    if (*at == '/' && family == TC_FAMILY_SCRIPT &&
        (strchr("(,=:[!&|?{;", *last) || g_str_has_prefix(last, "return")))
        return skip_pattern(at);
    if (*at == '`')
        return skip_template(at, family, depth);
    if (family == TC_FAMILY_JAVA && g_str_has_prefix(at, "\"\"\""))
        return skip_past(at + 3, "\"\"\"");
    if (*at == '"' || *at == '\'')
        return family == TC_FAMILY_RUST ? skip_rust_quote(at) : tc_skip_string(at);
    return at + (at[0] == '=' && at[1] == '>' ? 2 : 1);
}

/* Past the brace that closes the one at `at`, or NULL. */
static const char *skip_block(const char *at, TcFamily family, int depth)
{
    int open = 0;
    for (const char *last = at; at && *(at += strspn(at, " \t\n"));) {
        open += (*at == '{') - (*at == '}');
        if (open == 0)
            return at + 1;
        const char *end = skip_token(at, last, family, depth);
        last = is_comment(at) ? last : at;
        at = end;
    }
    return NULL;
}

static void note_token(Head *head, const char *at, const char *end, TcFamily family)
{
    static const char *const function_words[] = {[TC_FAMILY_GO] = " func ",
                                                 [TC_FAMILY_RUST] = " fn ",
                                                 [TC_FAMILY_SCRIPT] = " ",
                                                 [TC_FAMILY_JAVA] = " throws "};
    static const char *const kept_words[] = {[TC_FAMILY_GO] = " type ",
                                             [TC_FAMILY_RUST] = " struct enum trait ",
                                             [TC_FAMILY_SCRIPT] =
                                                 " constructor if class interface namespace ",
                                             [TC_FAMILY_JAVA] = " record "};
    if (head->depth == 0 && *head->last != '.') {
        head->is_function |= tc_word_is_in(at, end - at, function_words[family]) ||
                             (family == TC_FAMILY_SCRIPT && *at == ':' && *head->last == ')');
        head->is_kept |= tc_word_is_in(at, end - at, kept_words[family]);
    }
    head->depth = MAX(head->depth + (*at == '(' || *at == '[') - (*at == ')' || *at == ']'), 0);
    head->last = at;
    if (head->depth == 0 && strchr(";{}", *at))
        *head = (Head){.last = at};
}

static bool opens_body(const Head *head, TcFamily family)
{
    const char *last = head->last;
    if (family == TC_FAMILY_SCRIPT && g_str_has_prefix(last, "=>"))
        return true;
    if (head->is_kept || head->depth > 0)
        return false;
    if (family == TC_FAMILY_GO)
        return head->is_function &&
               !tc_word_is_in(last, tc_skip_word(last) - last, " interface struct ");
    if (family == TC_FAMILY_RUST)
        return head->is_function;
    return *last == ')' || (head->is_function && (tc_is_word_char(*last) || strchr(">]", *last)));
}

GString *tc_braces_skeleton(const char *source, TcFamily family)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *copied = source;
    Head head = {.last = ";"};
    int open = 0;
    for (const char *at = source, *end; *(at += strspn(at, " \t\n")); at = end) {
        /* Where semicolons are optional, a declaration at the margin begins afresh. */
        if (at > source && at[-1] == '\n' && tc_is_word_char(*at) && head.depth == 0 &&
            family != TC_FAMILY_RUST)
            head = (Head){.last = ";"};
        bool is_body = *at == '{' && opens_body(&head, family);
        end = is_body ? skip_block(at, family, 0) : skip_token(at, head.last, family, 0);
        if (!end)
            return NULL;
        if (is_body) {
            g_string_append_len(out, copied, at + 1 - copied);
            at = copied = end - 1;
        } else {
            open += (*at == '{') - (*at == '}');
        }
        if (!is_comment(at))
            note_token(&head, at, end, family);
    }
    return open == 0 ? g_string_append(g_steal_pointer(&out), copied) : NULL;
}
