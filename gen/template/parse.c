#include "base/error.h"
#include "template/tree.h"
#include <string.h>

#define BLANKS " \t"

typedef struct {
    TcMustache *template;
    const char *at;
    int line;
    char *open, *close;
    size_t unclosed[TC_MUSTACHE_MAX_DEPTH];
    int depth;
} Parser;

static TcTemplateNode *node_at(const Parser *parser, size_t index)
{
    return &g_array_index(parser->template->nodes, TcTemplateNode, index);
}

static TcTemplateNode *add_node(Parser *parser, TcNodeKind kind, const char *text, size_t length)
{
    GArray *nodes = parser->template->nodes;
    TcTemplateNode node = {.kind = kind,
                           .line = parser->line,
                           .text = g_strndup(text, length),
                           .length = length,
                           .last = nodes->len};
    g_array_append_val(nodes, node);
    return node_at(parser, node.last);
}

static TcNodeKind kind_of(char sigil)
{
    static const char sigils[] = "{&#^><$/!=";
    static const TcNodeKind kinds[] = {
        TC_NODE_RAW,    TC_NODE_RAW,   TC_NODE_SECTION, TC_NODE_INVERTED, TC_NODE_PARTIAL,
        TC_NODE_PARENT, TC_NODE_BLOCK, TC_NODE_CLOSE,   TC_NODE_COMMENT,  TC_NODE_COMMENT};
    const char *found = sigil ? strchr(sigils, sigil) : NULL;
    return found ? kinds[found - sigils] : TC_NODE_ESCAPED;
}

static bool change_delimiters(Parser *parser, const char *pair, GError **error)
{
    size_t open_length = strcspn(pair, BLANKS);
    const char *close = pair + open_length + strspn(pair + open_length, BLANKS);
    if (!*close || strpbrk(close, BLANKS))
        return tc_fail_usage(error, "a change of delimiters needs two, as in {{=<%% %%>=}}");
    g_free(parser->open);
    g_free(parser->close);
    parser->open = g_strndup(pair, open_length);
    parser->close = g_strdup(close);
    return true;
}

static bool close_section(Parser *parser, TcTemplateNode *tag, GError **error)
{
    if (parser->depth == 0)
        return tc_fail_usage(error, "{{/%s}} closes nothing", tag->text);
    TcTemplateNode *opener = node_at(parser, parser->unclosed[--parser->depth]);
    if (!g_str_equal(opener->text, tag->text))
        return tc_fail_usage(error, "found {{/%s}}, but \"%s\" of line %d is still open", tag->text,
                             opener->text, opener->line);
    opener->last = tag->last;
    return true;
}

static bool nest(Parser *parser, TcTemplateNode *tag, GError **error)
{
    if (tag->kind == TC_NODE_CLOSE)
        return close_section(parser, tag, error);
    if (tag->kind != TC_NODE_SECTION && tag->kind != TC_NODE_INVERTED &&
        tag->kind != TC_NODE_PARENT && tag->kind != TC_NODE_BLOCK)
        return true;
    if (parser->depth == TC_MUSTACHE_MAX_DEPTH)
        return tc_fail_usage(error, "sections nest more than %d deep", TC_MUSTACHE_MAX_DEPTH);
    parser->unclosed[parser->depth++] = tag->last;
    return true;
}

static bool parse_tag(Parser *parser, GError **error)
{
    const char *start = parser->at + strlen(parser->open);
    char sigil = *start;
    TcNodeKind kind = kind_of(sigil);
    start += kind != TC_NODE_ESCAPED;
    const char *mark = sigil == '{' ? "}" : sigil == '=' ? "=" : "";
    g_autofree char *ending = g_strconcat(mark, parser->close, NULL);
    const char *end = strstr(start, ending);
    if (!end)
        return tc_fail_usage(error, "a tag is opened and has no %s", ending);

    TcTemplateNode *tag = add_node(parser, kind, start, end - start);
    g_strstrip(tag->text);
    if (kind != TC_NODE_COMMENT) {
        if (!*tag->text || strpbrk(tag->text, BLANKS "\n"))
            return tc_fail_usage(error, "a tag must hold one name, and end in %s", ending);
        tag->path = g_strsplit(g_str_equal(tag->text, ".") ? "" : tag->text, ".", -1);
    }
    if (!(sigil == '=' ? change_delimiters(parser, tag->text, error) : nest(parser, tag, error)))
        return false;
    for (; parser->at < end + strlen(ending); parser->at++)
        parser->line += *parser->at == '\n';
    return true;
}

static bool parent_is_innermost(const Parser *parser)
{
    return parser->depth > 0 &&
           node_at(parser, parser->unclosed[parser->depth - 1])->kind == TC_NODE_PARENT;
}

/* Whether the line from node `first` prints nothing itself and has one tag, or a parent's. */
static bool is_standalone(const Parser *parser, size_t first, bool touches_parent)
{
    int tags = 0;
    for (size_t i = first + 1; i < parser->template->nodes->len; i++) {
        const TcTemplateNode *node = node_at(parser, i);
        if (node->kind == TC_NODE_ESCAPED || node->kind == TC_NODE_RAW)
            return false;
        if (node->kind != TC_NODE_TEXT)
            tags++;
        else if (strspn(node->text, BLANKS "\r\n") != node->length)
            return false;
    }
    return tags == 1 || (tags > 1 && touches_parent);
}

static void settle_line(Parser *parser, size_t first, bool touches_parent)
{
    bool standalone = is_standalone(parser, first, touches_parent);
    const char *indent = node_at(parser, first)->text;
    for (size_t i = first; i < parser->template->nodes->len; i++) {
        TcTemplateNode *node = node_at(parser, i);
        node->standalone = standalone;
        if (node->kind == TC_NODE_BLOCK && standalone)
            node->indent = g_strndup(parser->at, strspn(parser->at, BLANKS));
        else if (node->kind == TC_NODE_BLOCK)
            node->indent = g_strdup(i == first + 1 ? indent : "");
        else if (node->kind == TC_NODE_PARTIAL || node->kind == TC_NODE_PARENT)
            node->indent = g_strdup(indent);
        else if (standalone && (node->kind == TC_NODE_LINE || node->kind == TC_NODE_TEXT))
            node->kind = TC_NODE_COMMENT;
    }
}

static bool parse_line(Parser *parser, GError **error)
{
    size_t first = parser->template->nodes->len;
    /* An empty line gains no indent. */
    TcNodeKind kind = *parser->at == '\n' ? TC_NODE_TEXT : TC_NODE_LINE;
    parser->at += add_node(parser, kind, parser->at, strspn(parser->at, BLANKS))->length;
    bool touches_parent = false;
    bool ended = false;
    while (*parser->at && !ended) {
        if (g_str_has_prefix(parser->at, parser->open)) {
            touches_parent |= parent_is_innermost(parser);
            if (!parse_tag(parser, error))
                return false;
            touches_parent |= parent_is_innermost(parser);
            continue;
        }
        const char *end = parser->at;
        while (*end && !ended && (*end != *parser->open || !g_str_has_prefix(end, parser->open)))
            ended = *end++ == '\n';
        add_node(parser, TC_NODE_TEXT, parser->at, end - parser->at);
        parser->at = end;
    }
    settle_line(parser, first, touches_parent);
    parser->line++;
    return true;
}

static bool parse_all(Parser *parser, GError **error)
{
    while (*parser->at) {
        if (!parse_line(parser, error))
            return false;
    }
    if (parser->depth == 0)
        return true;
    const TcTemplateNode *opener = node_at(parser, parser->unclosed[parser->depth - 1]);
    parser->line = opener->line;
    return tc_fail_usage(error, "\"%s\" is opened and has no {{/%s}}", opener->text, opener->text);
}

static void node_clear(void *data)
{
    TcTemplateNode *node = data;
    g_free(node->text);
    g_strfreev(node->path);
    g_free(node->indent);
}

TcMustache *tc_mustache_parse(const char *source, const char *name, GError **error)
{
    g_autoptr(TcMustache) template = g_new(TcMustache, 1);
    template->name = g_strdup(name);
    template->nodes = g_array_new(FALSE, FALSE, sizeof(TcTemplateNode));
    g_array_set_clear_func(template->nodes, node_clear);
    Parser parser = {.template = template,
                     .at = source,
                     .line = 1,
                     .open = g_strdup("{{"),
                     .close = g_strdup("}}")};
    bool parsed = parse_all(&parser, error);
    g_free(parser.open);
    g_free(parser.close);
    if (!parsed)
        g_prefix_error(error, "%s:%d: ", name, parser.line);
    return parsed ? g_steal_pointer(&template) : NULL;
}

void tc_mustache_free(TcMustache *template)
{
    if (!template)
        return;
    g_array_unref(template->nodes);
    g_free(template->name);
    g_free(template);
}
