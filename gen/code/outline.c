#include "code/outline.h"
#include "base/text.h"
#include "code/builder.h"
#include "code/lexer.h"
#include "code/macros.h"
#include "code/skeleton.h"

#define MAX_NESTING 500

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

/* What lies between the closing braces at the margin before and after a line, on its own lines. */
static char *braces_around(const char *bytes, size_t size, guint line)
{
    const char *start = bytes;
    const char *at = bytes;
    guint skipped = 0;
    for (guint number = 1; at < bytes + size; number++) {
        const char *end = memchr(at, '\n', bytes + size - at);
        end = end ? end + 1 : bytes + size;
        bool closes = *at == '}' && !memchr(at, '{', end - at) && !memchr(at, '(', end - at);
        at = end;
        if (closes && number >= line)
            break;
        start = closes ? at : start;
        skipped = closes ? number : skipped;
    }
    g_autofree char *above = g_strnfill(skipped, '\n');
    g_autofree char *slice = tc_text_clean(start, at - start);
    return g_strconcat(above, slice, NULL);
}

static GString *text_to_parse(const TcCodeLanguage *language, const char *clean, bool skims,
                              guint around)
{
    GString *text = NULL;
    if (language->family == TC_FAMILY_PYTHON && (skims || around > 0))
        text = skims ? tc_python_skeleton(clean) : tc_python_around(clean, around);
    else if (skims && language->family != TC_FAMILY_C)
        text = tc_braces_skeleton(clean, language->family);
    text = text ? text : g_string_new(clean);
    return text;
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

static TcOutline *read_outline(const char *path, const char *bytes, size_t size, bool skims,
                               guint around, TcOutline *like)
{
    const TcCodeLanguage *language = tc_code_language_of(path);
    if (!language)
        return NULL;
    g_autoptr(TcOutline) outline = new_outline(language);
    g_autofree char *clean = NULL;
    if (size <= TC_MAX_SOURCE_BYTES)
        clean = around > 0 && language->family != TC_FAMILY_PYTHON
                    ? braces_around(bytes, size, around)
                    : tc_text_clean(bytes, (gssize)size);
    if ((outline->past_limit = !clean || is_too_deep(clean)))
        return g_steal_pointer(&outline);
    if (g_str_has_suffix(path, ".h") && tc_header_is_cpp(clean))
        language = outline->language = tc_code_language_cpp();

    g_autoptr(GString) text = text_to_parse(language, clean, skims, around);
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) notes = g_array_new(false, false, sizeof(TcTraitNote));
    if (language->family == TC_FAMILY_C) {
        g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(TcSpan));
        TcMasking masking = {
            text, language == tc_code_language_cpp(), tokens, outline->unparsed, prefixes, notes};
        tc_mask_directives(&masking);
        tc_mask_macros(&masking);
    } else if (skims) {
        outline->digest =
            g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
    }
    if (like && outline->digest && g_strcmp0(like->digest, outline->digest) == 0 &&
        like->language == language)
        return tc_outline_ref(like);

    g_autoptr(GArray) marks = find_marks(language, text);
    outline->past_limit = !marks;
    if (marks)
        tc_outline_build(outline, text, marks, notes, !skims);
    return g_steal_pointer(&outline);
}

TcOutline *tc_outline_read(const char *path, const char *bytes, size_t size, guint around)
{
    return read_outline(path, bytes, size, false, around, NULL);
}

TcOutline *tc_outline_skim(const char *path, const char *bytes, size_t size, TcOutline *like)
{
    return read_outline(path, bytes, size, true, 0, like);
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
    return g_string_free(name, false);
}
