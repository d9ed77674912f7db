#include "base/error.h"
#include "template/tree.h"
#include <string.h>

/* Far above any real page, and reached in seconds by partials that multiply each other. */
#define MAX_STEPS 100000000
#define MAX_OUTPUT_BYTES (256 << 20)

typedef struct Context {
    const cJSON *value;
    int number; /* its place in a list, from 1; else 0 */
    const struct Context *outer;
} Context;

/* A {{<parent}} tag that is being expanded, whose blocks override. */
typedef struct Heir {
    const TcMustache *template;
    size_t tag;
    const struct Heir *outer;
} Heir;

typedef struct {
    const TcMustache *template;
    const Context *context;
    const Heir *heir;
    const char *indent; /* put before each line */
    size_t outdent;     /* taken from each line */
    int depth;
} Scope;

typedef struct {
    const TcMustacheOptions *options;
    GString *out;
    size_t steps, max_length;
    bool line_is_begun; /* an inline block's first line has its indent already */
    GError **error;
} Run;

static bool expand(Run *run, Scope scope, size_t from, size_t to);

static const TcTemplateNode *node_at(const TcMustache *template, size_t index)
{
    return &g_array_index(template->nodes, TcTemplateNode, index);
}

static const cJSON *list_position(const Context *context, const char *name, cJSON *scratch)
{
    while (context && context->number == 0)
        context = context->outer;
    if (!context)
        return NULL;
    bool holds = (g_str_equal(name, "@first") && context->number == 1) ||
                 (g_str_equal(name, "@last") && !context->value->next);
    if (g_str_equal(name, "@number"))
        *scratch = (cJSON){.type = cJSON_Number, .valuedouble = context->number};
    else
        *scratch = (cJSON){.type = holds ? cJSON_True : cJSON_False};
    return scratch;
}

static const cJSON *look_up(const Context *context, const TcTemplateNode *tag, cJSON *scratch)
{
    char **part = tag->path;
    if (!*part)
        return context->value;
    if (**part == '@')
        return list_position(context, *part, scratch);
    const cJSON *value = NULL;
    for (; context && !value; context = context->outer)
        value = tc_json_get(context->value, *part);
    while (*++part)
        value = tc_json_get(value, *part);
    return value;
}

static bool is_true(const cJSON *value)
{
    if (cJSON_IsString(value))
        return value->valuestring[0] != '\0';
    if (cJSON_IsNumber(value))
        return value->valuedouble != 0;
    if (cJSON_IsArray(value))
        return value->child != NULL;
    return cJSON_IsObject(value) || cJSON_IsTrue(value);
}

static void append_number(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    /* Most are counts, which print several times faster as integers. */
    if (ABS(number) < G_MAXINT && number == (int)number)
        g_snprintf(text, sizeof text, "%d", (int)number);
    else
        g_ascii_formatd(text, sizeof text, "%.15g", number);
    g_string_append(out, text);
}

static void interpolate(Run *run, const TcTemplateNode *tag, const cJSON *value)
{
    if (cJSON_IsString(value) && tag->kind == TC_NODE_ESCAPED && run->options->escape)
        run->options->escape(run->out, value->valuestring);
    else if (cJSON_IsString(value))
        g_string_append(run->out, value->valuestring);
    else if (cJSON_IsNumber(value))
        append_number(run->out, value->valuedouble);
    else if (cJSON_IsBool(value))
        g_string_append(run->out, cJSON_IsTrue(value) ? "true" : "false");
}

static bool expand_section(Run *run, Scope scope, size_t index)
{
    const TcTemplateNode *tag = node_at(scope.template, index);
    cJSON scratch;
    const cJSON *value = look_up(scope.context, tag, &scratch);
    if (is_true(value) != (tag->kind == TC_NODE_SECTION))
        return true;
    /* A flag leaves {{.}} as it was, so that {{#@last}}{{.}}{{/@last}} is the item. */
    if (tag->kind == TC_NODE_INVERTED || cJSON_IsTrue(value))
        return expand(run, scope, index + 1, tag->last);
    Context inner = {.value = value, .outer = scope.context};
    scope.context = &inner;
    if (!cJSON_IsArray(value))
        return expand(run, scope, index + 1, tag->last);
    for (inner.value = value->child; inner.value; inner.value = inner.value->next) {
        inner.number++;
        run->steps++;
        if (!expand(run, scope, index + 1, tag->last))
            return false;
    }
    return true;
}

static const char *outdented(const Scope *scope, const char *indent)
{
    return indent + strnlen(indent, scope->outdent);
}

static const TcMustache *find_partial(const TcMustacheOptions *options, const TcMustache *from,
                                      const TcTemplateNode *tag)
{
    return options->find_partial ? options->find_partial(from, tag->text, options->data) : NULL;
}

static bool expand_partial(Run *run, Scope scope, size_t index)
{
    const TcTemplateNode *tag = node_at(scope.template, index);
    const TcMustache *partial = find_partial(run->options, scope.template, tag);
    if (!partial)
        return true;
    Heir heir = {.template = scope.template, .tag = index, .outer = scope.heir};
    if (tag->kind == TC_NODE_PARENT)
        scope.heir = &heir;
    g_autofree char *indent =
        tag->standalone ? g_strconcat(scope.indent, outdented(&scope, tag->indent), NULL) : NULL;
    scope.template = partial;
    scope.indent = indent ? indent : "";
    scope.outdent = 0;
    return expand(run, scope, 0, partial->nodes->len);
}

/* The outermost heir that has a block of this name, which is at `*index` in its template. */
static const Heir *find_override(const Heir *heir, const char *name, size_t *index)
{
    const Heir *found = NULL;
    for (; heir; heir = heir->outer) {
        size_t end = node_at(heir->template, heir->tag)->last;
        for (size_t i = heir->tag + 1; i < end; i = node_at(heir->template, i)->last + 1) {
            const TcTemplateNode *node = node_at(heir->template, i);
            if (node->kind == TC_NODE_BLOCK && g_str_equal(node->text, name)) {
                found = heir;
                *index = i;
            }
        }
    }
    return found;
}

static bool expand_block(Run *run, Scope scope, size_t index)
{
    const TcTemplateNode *slot = node_at(scope.template, index);
    const Heir *heir = find_override(scope.heir, slot->text, &index);
    if (!heir)
        return expand(run, scope, index + 1, slot->last);
    /* The override loses the indent that it was written with, and gains the slot's. */
    const TcTemplateNode *block = node_at(heir->template, index);
    g_autofree char *indent = g_strconcat(scope.indent, outdented(&scope, slot->indent), NULL);
    if (slot->standalone && !block->standalone && block->last > index + 1)
        g_string_append(run->out, indent);
    run->line_is_begun = block->standalone && !slot->standalone;
    scope.template = heir->template;
    scope.heir = heir->outer;
    scope.indent = indent;
    scope.outdent = strlen(block->indent);
    bool expanded = expand(run, scope, index + 1, block->last);
    run->line_is_begun = false;
    return expanded;
}

static bool expand_node(Run *run, const Scope *scope, size_t index)
{
    const TcTemplateNode *node = node_at(scope->template, index);
    cJSON scratch;
    switch (node->kind) {
    case TC_NODE_TEXT:
        g_string_append_len(run->out, node->text, (gssize)node->length);
        return true;
    case TC_NODE_LINE:
        if (*scope->indent && !run->line_is_begun)
            g_string_append(run->out, scope->indent);
        if (node->length > scope->outdent)
            g_string_append(run->out, node->text + scope->outdent);
        run->line_is_begun = false;
        return true;
    case TC_NODE_ESCAPED:
    case TC_NODE_RAW:
        interpolate(run, node, look_up(scope->context, node, &scratch));
        return true;
    case TC_NODE_SECTION:
    case TC_NODE_INVERTED:
        return expand_section(run, *scope, index);
    case TC_NODE_PARTIAL:
    case TC_NODE_PARENT:
        return expand_partial(run, *scope, index);
    case TC_NODE_BLOCK:
        return expand_block(run, *scope, index);
    default:
        return true;
    }
}

static bool expand(Run *run, Scope scope, size_t from, size_t to)
{
    scope.depth++;
    for (size_t i = from; i < to; i = node_at(scope.template, i)->last + 1) {
        int line = node_at(scope.template, i)->line;
        if (scope.depth > TC_MUSTACHE_MAX_DEPTH)
            return tc_fail_usage(
                run->error, "%s:%d: templates nest more than %d deep; does one include itself?",
                scope.template->name, line, TC_MUSTACHE_MAX_DEPTH);
        /* A name is looked for at every level, so depth is work too. */
        run->steps += 1 + scope.depth / 4;
        if (run->steps > MAX_STEPS || run->out->len > run->max_length)
            return tc_fail_usage(
                run->error, "%s:%d: the result is over the limit of %d MiB or %d million steps",
                scope.template->name, line, MAX_OUTPUT_BYTES >> 20, MAX_STEPS / 1000000);
        if (!expand_node(run, &scope, i))
            return false;
    }
    return true;
}

bool tc_mustache_render(const TcMustache *template, const cJSON *view,
                        const TcMustacheOptions *options, GString *out, GError **error)
{
    Context globals = {.value = options->globals};
    Context root = {.value = view, .outer = &globals};
    Run run = {
        .options = options, .out = out, .max_length = out->len + MAX_OUTPUT_BYTES, .error = error};
    Scope scope = {.template = template, .context = &root, .indent = ""};
    return expand(&run, scope, 0, template->nodes->len);
}

bool tc_mustache_check_partials(const TcMustache *template, const TcMustacheOptions *options,
                                GError **error)
{
    for (size_t i = 0; i < template->nodes->len; i++) {
        const TcTemplateNode *tag = node_at(template, i);
        if ((tag->kind == TC_NODE_PARTIAL || tag->kind == TC_NODE_PARENT) &&
            !find_partial(options, template, tag))
            return tc_fail_usage(error, "%s:%d: there is no template \"%s\"", template->name,
                                 tag->line, tag->text);
    }
    return true;
}
