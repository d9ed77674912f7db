#include "code/marks.h"
#include "base/assets.h"
#include "base/jobs.h"
#include "base/pattern.h"
#include <string.h>
#include <tree_sitter/api.h>

/* No definition is looked for deeper in the tree. */
#define MAX_DEPTH 60
/* tree-sitter reports once in 100 steps, and takes a step or two for a byte of real code. Counting
 * them, and not seconds, gives every machine the same result. */
#define REPORTS_ALLOWED(size) (500 + (size) / 12)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TSParser, ts_parser_delete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TSTree, ts_tree_delete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TSQueryCursor, ts_query_cursor_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TSTreeCursor, ts_tree_cursor_delete)

static const char *const roles[] = {"file", "error",     "comment", "attribute", "section",
                                    "it",   "parameter", "local",   "base",      "export",
                                    "doc",  "hidden",    NULL};
static const char *const parts[] = {"name", "type",   "value", "body",  "parameters", "generics",
                                    "from", "target", "paths", "group", "declarator", NULL};
static const char *const traits[] = {
    "public",    "private",     "closed",   "unlisted",    "deprecated", "test",       "import",
    "extension", "constructor", "hoisted",  "optional",    "static",     "abstract",   "final",
    "async",     "override",    "property", "ignored",     "record",     "extensible", "opaque",
    "rest",      "keywords",    "receiver", "by_position", "incidental", NULL};

/* What a capture's name means. */
typedef struct {
    int role, part, what; /* -1 where it is none */
    unsigned trait;
} Meaning;

/* #match? or #not-match?, the only predicates. */
typedef struct {
    uint32_t capture;
    GRegex *pattern;
    bool wanted;
} Condition;

typedef struct {
    TSQuery *query;
    Meaning *meanings;   /* by capture */
    GArray **conditions; /* by pattern */
} Query;

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return -1;
}

static Meaning meaning_of(const char *name)
{
    int trait = index_of(traits, name);
    Meaning meaning = {index_of(roles, name), index_of(parts, name), -1,
                       trait < 0 ? 0 : 1U << trait};
    TcWhat what;
    if (g_str_equal(name, "is.import") || g_str_equal(name, "is.export"))
        return (Meaning){TC_MARKED_DEFINITION, -1, TC_WHAT_MODULE,
                         TC_TRAIT_IMPORT | (g_str_equal(name, "is.export") ? TC_TRAIT_PUBLIC : 0)};
    if (g_str_has_prefix(name, "is.") && tc_what_parse(name + 3, &what))
        return (Meaning){TC_MARKED_DEFINITION, -1, (int)what, 0};
    g_assert(*name == '_' || meaning.role >= 0 || meaning.part >= 0 || meaning.trait);
    return meaning;
}

static GArray *conditions_of(const TSQuery *query, uint32_t pattern)
{
    GArray *conditions = g_array_new(false, false, sizeof(Condition));
    uint32_t count;
    uint32_t length;
    const TSQueryPredicateStep *steps = ts_query_predicates_for_pattern(query, pattern, &count);
    for (uint32_t i = 0; i + 3 < count; i += 4) {
        const char *name = ts_query_string_value_for_id(query, steps[i].value_id, &length);
        const char *source = ts_query_string_value_for_id(query, steps[i + 2].value_id, &length);
        Condition condition = {steps[i + 1].value_id, tc_pattern_new(source, G_REGEX_RAW, NULL),
                               g_str_equal(name, "match?")};
        g_assert(condition.pattern && (condition.wanted || g_str_equal(name, "not-match?")));
        g_array_append_val(conditions, condition);
    }
    return conditions;
}

static Query *compile(const TcCodeLanguage *language)
{
    g_autoptr(GString) source = g_string_new(NULL);
    g_auto(GStrv) files = g_strsplit(language->queries, " ", -1);
    for (char **file = files; *file; file++) {
        g_autofree char *name = g_strdup_printf("queries/%s.scm", *file);
        size_t size;
        g_string_append(source, tc_asset_builtin(name, &size));
    }
    uint32_t at;
    TSQueryError fault;
    Query *query = g_new(Query, 1);
    query->query = ts_query_new(language->grammar(), source->str, source->len, &at, &fault);
    if (!query->query)
        g_error("the query for %s has fault %d at: %.80s", language->name, fault, source->str + at);

    query->meanings = g_new(Meaning, ts_query_capture_count(query->query));
    for (uint32_t i = 0; i < ts_query_capture_count(query->query); i++)
        query->meanings[i] = meaning_of(ts_query_capture_name_for_id(query->query, i, &at));
    query->conditions = g_new(GArray *, ts_query_pattern_count(query->query));
    for (uint32_t i = 0; i < ts_query_pattern_count(query->query); i++)
        query->conditions[i] = conditions_of(query->query, i);
    return query;
}

static Query **slot_for(const TcCodeLanguage *language)
{
    static GMutex lock;
    static GHashTable *slots;
    TC_HOLD(&lock);
    slots = slots ? slots : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(slots, language))
        g_hash_table_insert(slots, (void *)language, g_new0(Query *, 1));
    return g_hash_table_lookup(slots, language);
}

/* Compiling one takes up to a third of a second, so it waits for a file that needs it. */
static const Query *query_for(const TcCodeLanguage *language)
{
    Query **slot = slot_for(language);
    if (g_once_init_enter(slot))
        g_once_init_leave(slot, compile(language));
    return *slot;
}

static TcSpan span_of(TSNode node)
{
    return ts_node_is_null(node) ? (TcSpan){0, 0}
                                 : (TcSpan){ts_node_start_byte(node), ts_node_end_byte(node)};
}

static bool meets_conditions(const Query *query, const TSQueryMatch *match, const char *text)
{
    const GArray *conditions = query->conditions[match->pattern_index];
    for (guint i = 0; i < conditions->len; i++) {
        const Condition *condition = &g_array_index(conditions, Condition, i);
        for (guint k = 0; k < match->capture_count; k++) {
            TcSpan span = span_of(match->captures[k].node);
            if (match->captures[k].index == condition->capture &&
                g_regex_match_full(condition->pattern, text + span.start, span.end - span.start, 0,
                                   0, NULL, NULL) != condition->wanted)
                return false;
        }
    }
    return true;
}

static TSNode field(TSNode node, const char *name)
{
    return ts_node_child_by_field_name(node, name, strlen(name));
}

/* A query cannot follow C's declarators to any depth. What is declared is a function if the one
 * that is nearest to the name says so: `*f(int)` is, and `(*f)(int)` is not. */
static void read_declarator(TcMark *mark, TSNode node)
{
    if (g_str_equal(ts_node_type(node), "init_declarator")) {
        mark->parts[TC_PART_VALUE] = span_of(field(node, "value"));
        node = field(node, "declarator");
    }
    mark->parts[TC_PART_DECLARATOR] = span_of(node);
    TSNode function = {0};
    for (int depth = 0; g_str_has_suffix(ts_node_type(node), "_declarator"); depth++) {
        const char *type = ts_node_type(node);
        if (g_str_has_prefix(type, "abstract_") || depth == MAX_DEPTH)
            return;
        if (!g_str_equal(type, "parenthesized_declarator") &&
            !g_str_equal(type, "attributed_declarator"))
            function = g_str_equal(type, "function_declarator") ? node : (TSNode){0};
        TSNode inner = field(node, "declarator");
        node = ts_node_is_null(inner) ? ts_node_named_child(node, 0) : inner;
        if (ts_node_is_null(node))
            return;
    }
    mark->parts[TC_PART_NAME] = span_of(node);
    if (!ts_node_is_null(function) && mark->role == TC_MARKED_DEFINITION &&
        mark->what != TC_WHAT_TYPE) {
        mark->what = TC_WHAT_FUNCTION;
        mark->parts[TC_PART_PARAMETERS] = span_of(field(function, "parameters"));
        mark->parts[TC_PART_DECLARATOR].end = ts_node_start_byte(function);
    }
}

static TcMark mark_of(const Query *query, const TSQueryMatch *match)
{
    TcMark mark = {.order = match->pattern_index};
    TSNode declarator = {0};
    for (guint i = 0; i < match->capture_count; i++) {
        const Meaning *meaning = &query->meanings[match->captures[i].index];
        TSNode node = match->captures[i].node;
        mark.traits |= meaning->trait;
        if (meaning->part == TC_PART_DECLARATOR)
            declarator = node;
        else if (meaning->part >= 0)
            mark.parts[meaning->part] = span_of(node);
        if (meaning->role >= 0) {
            mark.span = span_of(node);
            mark.role = meaning->role;
            mark.defines = meaning->what >= 0 || meaning->role == TC_MARKED_PARAMETER;
            mark.what = meaning->what >= 0 ? (TcWhat)meaning->what : TC_WHAT_VARIABLE;
        }
    }
    if (!ts_node_is_null(declarator))
        read_declarator(&mark, declarator);
    return mark;
}

static void add_errors(GArray *marks, TSNode root)
{
    g_auto(TSTreeCursor) cursor = ts_tree_cursor_new(root);
    for (;;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (ts_node_has_error(node) &&
            (ts_node_is_error(node) || !ts_tree_cursor_goto_first_child(&cursor))) {
            TcMark mark = {.span = span_of(node), .role = TC_MARKED_ERROR};
            g_array_append_val(marks, mark);
        } else if (ts_node_has_error(node)) {
            continue;
        }
        while (!ts_tree_cursor_goto_next_sibling(&cursor))
            if (!ts_tree_cursor_goto_parent(&cursor))
                return;
    }
}

static int compare_marks(gconstpointer one, gconstpointer other)
{
    const TcMark *a = one;
    const TcMark *b = other;
    const gint64 keys[] = {(gint64)a->span.start - b->span.start, (gint64)b->span.end - a->span.end,
                           (int)a->role - (int)b->role, (gint64)a->order - b->order};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i] != 0)
            return keys[i] < 0 ? -1 : 1;
    return 0;
}

static const char *read_text(void *text, uint32_t at, G_GNUC_UNUSED TSPoint point, uint32_t *size)
{
    const GString *string = text;
    at = MIN(at, string->len);
    *size = string->len - at;
    return string->str + at;
}

static bool parsing_is_spent(TSParseState *state)
{
    return --*(gint64 *)state->payload < 0;
}

static bool querying_is_spent(TSQueryCursorState *state)
{
    return --*(gint64 *)state->payload < 0;
}

GArray *tc_marks_find(const TcCodeLanguage *language, const GString *text)
{
    gint64 reports_left = REPORTS_ALLOWED(text->len);
    g_autoptr(TSParser) parser = ts_parser_new();
    ts_parser_set_language(parser, language->grammar());
    g_autoptr(TSTree) tree = ts_parser_parse_with_options(
        parser, NULL, (TSInput){(void *)text, read_text, TSInputEncodingUTF8, NULL},
        (TSParseOptions){&reports_left, parsing_is_spent});
    if (!tree)
        return NULL;

    const Query *query = query_for(language);
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(TcMark));
    g_autoptr(TSQueryCursor) cursor = ts_query_cursor_new();
    TSQueryCursorOptions options = {&reports_left, querying_is_spent};
    ts_query_cursor_set_max_start_depth(cursor, MAX_DEPTH);
    ts_query_cursor_exec_with_options(cursor, query->query, ts_tree_root_node(tree), &options);
    for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
        if (!meets_conditions(query, &match, text->str))
            continue;
        TcMark mark = mark_of(query, &match);
        g_array_append_val(marks, mark);
    }
    if (reports_left < 0)
        return NULL;
    add_errors(marks, ts_tree_root_node(tree));
    g_array_sort(marks, compare_marks);
    return g_steal_pointer(&marks);
}
