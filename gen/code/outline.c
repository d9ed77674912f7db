#include "code/outline.h"
#include "base/text.h"
#include "code/builder.h"
#include "code/lexer.h"
#include "code/macros.h"
#include "code/skeleton.h"
#include "code/statements.h"

#define MAX_NESTING 500
#define BYTES_PER_DEFINITION 40

const char *tc_outline_language(const char *path)
{
    const TcCodeLanguage *language = tc_code_language_of(path);
    return language ? language->name : NULL;
}

static TcOutline *new_outline(const TcCodeLanguage *language)
{
    TcOutline *outline = g_atomic_rc_box_new0(TcOutline);
    outline->language = language;
    outline->top = g_new(TcDefinition, 1);
    *outline->top = (TcDefinition){.what = TC_WHAT_MODULE, .name = ""};
    outline->all = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(outline->all, outline->top);
    outline->text = g_string_chunk_new(1024);
    outline->unparsed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return outline;
}

static void clear_outline(void *data)
{
    TcOutline *outline = data;
    g_clear_pointer(&outline->exports, g_hash_table_unref);
    g_hash_table_unref(outline->unparsed);
    g_ptr_array_unref(outline->all);
    g_string_chunk_free(outline->text);
    g_free(outline->digest);
    if (outline->skeleton)
        g_string_free(outline->skeleton, true);
}

TcOutline *tc_outline_ref(TcOutline *outline)
{
    return g_atomic_rc_box_acquire(outline);
}

void tc_outline_unref(TcOutline *outline)
{
    if (outline)
        g_atomic_rc_box_release_full(outline, clear_outline);
}

static bool is_too_deep(const char *text)
{
    int depth = 0;
    for (const char *at = text; depth <= MAX_NESTING && *(at += strcspn(at, "([{}])\""));) {
        depth = MAX(depth + (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL), 0);
        at = *at == '"' ? tc_skip_string(at) : at + 1;
    }
    return depth > MAX_NESTING;
}

/* The grammars lack these forms, so they are given others of the same length and meaning. */
static GArray *find_marks(const TcCodeLanguage *language, const GString *text)
{
    g_autoptr(GString) parsed = g_string_new_len(text->str, (gssize)text->len);
    const char *const forms[][2] = {
        {"export type *", "export      *"}, {"= {},", "= 00,"}, {"= {})", "= 00)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        for (char *at = parsed->str;
             language->family == (i == 0 ? TC_FAMILY_SCRIPT : TC_FAMILY_C) &&
             (at = strstr(at, forms[i][0]));)
            memcpy(at, forms[i][1], strlen(forms[i][1]));
    return tc_marks_find(language, parsed);
}

/* `statements` is NULL unless `text` is a skeleton. */
static void parse(TcOutline *outline, GString *text, TcCache *statements)
{
    const TcCodeLanguage *language = outline->language;
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) notes = g_array_new(false, false, sizeof(TcTraitNote));
    if (language->family == TC_FAMILY_C) {
        g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(TcSpan));
        TcMasking masking = {
            text, language == tc_code_language_cpp(), tokens, outline->unparsed, prefixes, notes};
        tc_mask_directives(&masking);
        tc_mask_macros(&masking);
    }
    g_autoptr(GArray) marks = statements && language->family == TC_FAMILY_PYTHON
                                  ? tc_statements_mark(statements, language, text)
                                  : NULL;
    marks = marks ? marks : find_marks(language, text);
    outline->past_limit = !marks;
    if (marks)
        tc_outline_build(outline, text, marks, notes, !statements);
}

/* An empty outline, or NULL. Sets `*clean` to the file's text unless that is past a limit. */
static TcOutline *begin(const char *path, const char *bytes, size_t size, char **clean)
{
    const TcCodeLanguage *language = tc_code_language_of(path);
    if (!language)
        return NULL;
    TcOutline *outline = new_outline(language);
    *clean = size <= TC_MAX_SOURCE_BYTES ? tc_text_clean(bytes, (gssize)size) : NULL;
    if ((outline->past_limit = !*clean || is_too_deep(*clean)))
        g_clear_pointer(clean, g_free);
    else if (g_str_has_suffix(path, ".h") && tc_header_is_cpp(*clean))
        outline->language = tc_code_language_cpp();
    return outline;
}

TcOutline *tc_outline_read(const char *path, const char *bytes, size_t size)
{
    g_autofree char *clean = NULL;
    TcOutline *outline = begin(path, bytes, size, &clean);
    g_autoptr(GString) text = clean ? g_string_new(clean) : NULL;
    if (text)
        parse(outline, text, NULL);
    return outline;
}

TcOutline *tc_outline_skim(const char *path, const char *bytes, size_t size)
{
    g_autofree char *clean = NULL;
    TcOutline *outline = begin(path, bytes, size, &clean);
    if (!clean)
        return outline;
    TcFamily family = outline->language->family;
    GString *text = family == TC_FAMILY_PYTHON ? tc_python_skeleton(clean)
                    : family != TC_FAMILY_C    ? tc_braces_skeleton(clean, family)
                                               : NULL;
    outline->skeleton = text = text ? text : g_string_new(clean);
    outline->digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
    outline->weight = text->len / BYTES_PER_DEFINITION;
    return outline;
}

void tc_outline_finish(TcOutline *outline, TcCache *statements)
{
    if (!g_once_init_enter(&outline->is_finished))
        return;
    g_autoptr(GString) text = g_steal_pointer(&outline->skeleton);
    if (text)
        parse(outline, text, statements);
    g_once_init_leave(&outline->is_finished, true);
}

const TcDefinition *tc_outline_at(const TcOutline *outline, guint line)
{
    const TcDefinition *found = NULL;
    for (guint i = 0; i < outline->all->len; i++) {
        const TcDefinition *definition = outline->all->pdata[i];
        if (definition->parent && definition->first_line <= line && line <= definition->last_line &&
            (tc_definition_is_function(definition) || tc_definition_is_type(definition) ||
             tc_definition_is(definition, TC_TRAIT_PROPERTY)) &&
            !tc_definition_is(definition, TC_TRAIT_IMPORT))
            found = definition;
    }
    return found && !tc_definition_is(found, TC_TRAIT_BROKEN) ? found : NULL;
}

char *tc_definition_name(const TcDefinition *definition)
{
    GString *name = g_string_new(definition->name);
    /* A method of Go stands outside its type. */
    if (definition->target && tc_definition_is(definition, TC_TRAIT_EXTENSION))
        g_string_prepend(g_string_prepend_c(name, '.'), definition->target);
    for (const TcDefinition *holder = definition->parent; holder; holder = holder->parent)
        if (holder->what != TC_WHAT_MODULE)
            g_string_prepend(g_string_prepend_c(name, '.'), holder->name);
    /* A method of C++ has one name, inside its class or out of it. */
    g_string_replace(name, "::", ".", 0);
    return g_string_free(name, false);
}
