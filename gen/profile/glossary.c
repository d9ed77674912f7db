#include "profile/glossary.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "english/phrases.h"
#include <string.h>

/* One way of writing a term. */
typedef struct {
    char *text;
    const TcTerm *term;
} Spelling;

struct TcGlossary {
    GPtrArray *terms;
    GHashTable *by_term;  /* to TcTerm */
    GHashTable *others;   /* a term to its other spellings (GStrv) */
    TcPhrases *phrases;   /* labelled 1 + a place in `spellings` */
    GPtrArray *spellings; /* for each phrase, the Spellings that differ only in letter case */
};

static void term_free(void *data)
{
    TcTerm *term = data;
    g_free(term->term);
    g_free(term->expansion);
    g_free(term->sentence);
    g_free(term->anchor);
    g_free(term);
}

static void spelling_clear(void *data)
{
    g_free(((Spelling *)data)->text);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (tc_is_word_byte(text[length]))
        length++;
    return length;
}

static TcTerm *term_named(TcGlossary *glossary, const char *name)
{
    TcTerm *term = g_hash_table_lookup(glossary->by_term, name);
    if (!term) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        term = g_new0(TcTerm, 1);
        term->term = g_strdup(name);
        term->anchor = tc_text_slug(g_strdelimit(lower, " .", '-'));
        g_hash_table_insert(glossary->by_term, term->term, term);
        g_ptr_array_add(glossary->terms, term);
    }
    return term;
}

static bool visit_term(const char *section, const char *key, const char *value, void *data,
                       GError **error)
{
    TcGlossary *glossary = data;
    if (word_length(section) == 0)
        return tc_fail_usage(
            error, "\"%s\" needs a [term] above it that starts with a letter or digit", key);
    if (tc_ini_section_is_cut(section) && !g_hash_table_contains(glossary->others, section) &&
        !g_ascii_strcasecmp(key, "means"))
        tc_warn_once("glossary.ini: the term \"%s\" may be cut short, since a section's name ends "
                     "at a ] or after 49 bytes; give the whole of it first, as \"also = ...\"",
                     section);
    TcTerm *term = term_named(glossary, section);
    char **text = NULL;
    if (g_ascii_strcasecmp(key, "means") == 0)
        text = &term->sentence;
    else if (g_ascii_strcasecmp(key, "stands_for") == 0)
        text = &term->expansion;
    else if (g_ascii_strcasecmp(key, "also") == 0)
        g_hash_table_replace(glossary->others, g_strdup(section), tc_ini_list(value));
    else if (g_ascii_strcasecmp(key, "general") == 0)
        return tc_ini_flag(value, &term->general, error);
    else
        return tc_fail_usage(
            error, "unknown key \"%s\": a term has means, stands_for, also and general", key);
    if (text) {
        term->general = false; /* a higher layer makes it the project's own */
        g_free(*text);
        *text = !*value ? NULL : text == &term->expansion ? tc_ini_bare(value) : g_strdup(value);
    }
    return true;
}

static void add_spelling(TcGlossary *glossary, const char *text, const TcTerm *term)
{
    int label = tc_phrases_label(glossary->phrases, text, strlen(text));
    if (!label) {
        GArray *alike = g_array_new(FALSE, FALSE, sizeof(Spelling));
        g_array_set_clear_func(alike, spelling_clear);
        g_ptr_array_add(glossary->spellings, alike);
        label = (int)glossary->spellings->len;
    }
    tc_phrases_add(glossary->phrases, text, label);
    GArray *spellings = glossary->spellings->pdata[label - 1];
    Spelling spelling = {g_strdup(text), term};
    g_array_append_val(spellings, spelling);
}

static int compare_terms(gconstpointer a, gconstpointer b)
{
    const char *left = (*(TcTerm *const *)a)->term;
    const char *right = (*(TcTerm *const *)b)->term;
    int order = g_ascii_strcasecmp(left, right);
    return order ? order : strcmp(left, right);
}

/* A term with no sentence is left out, which is how a profile takes back a lower layer's. */
static void index_terms(TcGlossary *glossary)
{
    for (guint i = glossary->terms->len; i-- > 0;) {
        const TcTerm *term = glossary->terms->pdata[i];
        if (!term->sentence) {
            g_hash_table_remove(glossary->by_term, term->term);
            g_ptr_array_remove_index(glossary->terms, i);
            continue;
        }
        add_spelling(glossary, term->term, term);
        for (char **other = g_hash_table_lookup(glossary->others, term->term); other && *other;
             other++)
            add_spelling(glossary, *other, term);
    }
    g_ptr_array_sort(glossary->terms, compare_terms);
}

TcGlossary *tc_glossary_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcGlossary) glossary = g_new0(TcGlossary, 1);
    glossary->terms = g_ptr_array_new_with_free_func(term_free);
    glossary->by_term = g_hash_table_new(g_str_hash, g_str_equal);
    glossary->others =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    glossary->phrases = tc_phrases_new_empty();
    glossary->spellings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    if (!tc_profile_read(profile, "glossary.ini", visit_term, glossary, error))
        return NULL;
    index_terms(glossary);
    return g_steal_pointer(&glossary);
}

void tc_glossary_free(TcGlossary *glossary)
{
    if (!glossary)
        return;
    tc_phrases_free(glossary->phrases);
    g_ptr_array_unref(glossary->spellings);
    g_hash_table_unref(glossary->others);
    g_hash_table_unref(glossary->by_term);
    g_ptr_array_unref(glossary->terms);
    g_free(glossary);
}

const GPtrArray *tc_glossary_terms(const TcGlossary *glossary)
{
    return glossary->terms;
}

/* Letter case counts, or "PR" and "CI" would be found in paths. Only a lower-case spelling takes
 * any case. */
static bool is_spelt_at(const char *spelling, const char *at)
{
    size_t length = strlen(spelling);
    bool any_case = !strpbrk(spelling, G_CSET_A_2_Z);
    if ((any_case ? g_ascii_strncasecmp(at, spelling, length) : strncmp(at, spelling, length)) != 0)
        return false;
    return !tc_is_word_byte(at[length]);
}

static const Spelling *spelling_at(const TcGlossary *glossary, const char *at)
{
    TcPhraseMatch match = tc_phrases_at(glossary->phrases, at);
    for (; match.label; match = tc_phrases_within(glossary->phrases, at, match.end - at - 1)) {
        const GArray *alike = glossary->spellings->pdata[match.label - 1];
        for (guint i = 0; i < alike->len; i++)
            if (is_spelt_at(g_array_index(alike, Spelling, i).text, at))
                return &g_array_index(alike, Spelling, i);
    }
    return NULL;
}

GPtrArray *tc_glossary_find(const TcGlossary *glossary, const char *text)
{
    GPtrArray *found = g_ptr_array_new();
    for (const char *at = text; at && *at;) {
        size_t length = word_length(at);
        const Spelling *spelling = length ? spelling_at(glossary, at) : NULL;
        if (spelling && !g_ptr_array_find(found, spelling->term, NULL))
            g_ptr_array_add(found, (void *)spelling->term);
        at += spelling ? strlen(spelling->text) : MAX(length, 1);
    }
    return found;
}
