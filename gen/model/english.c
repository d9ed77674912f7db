#include "model/english.h"
#include "base/error.h"
#include "english/words.h"
#include <string.h>

/* In bytes. Shorter roots are shared by chance. */
#define MIN_ROOT 4

struct TcEnglish {
    GHashTable *lexemes; /* by stems */
    GPtrArray *endings;  /* as typed, since they are too short to be stemmed */
    GPtrArray *prefixes; /* likewise */
    TcDoubtWeights weights;
    int lists; /* read so far */
};

static void lexeme_free(void *data)
{
    TcLexeme *lexeme = data;
    g_array_unref(lexeme->senses);
    g_array_unref(lexeme->sides);
    g_array_unref(lexeme->hedges);
    g_array_unref(lexeme->keeps);
    g_free(lexeme->base);
    g_free(lexeme);
}

static TcLexeme *lexeme_of(TcEnglish *english, const char *phrase)
{
    g_autofree char *stems = tc_words_of(phrase);
    TcLexeme *lexeme = g_hash_table_lookup(english->lexemes, stems);
    if (lexeme)
        return lexeme;
    lexeme = g_new0(TcLexeme, 1);
    lexeme->senses = g_array_new(FALSE, FALSE, sizeof(int));
    lexeme->sides = g_array_new(FALSE, FALSE, sizeof(int));
    lexeme->hedges = g_array_new(FALSE, FALSE, sizeof(int));
    lexeme->keeps = g_array_new(FALSE, FALSE, sizeof(int));
    g_hash_table_insert(english->lexemes, g_steal_pointer(&stems), lexeme);
    return lexeme;
}

static void add_affixes(GPtrArray *affixes, GStrv words)
{
    for (char **word = words; *word; word++)
        g_ptr_array_add(affixes, g_strdup(*word));
}

static bool add_class(TcEnglish *english, const char *key, const char *list, GError **error)
{
    /* In the order of TcWordClass. */
    static const char *const keys[] = {
        "plain",   "light",   "negations", "removals", "relations", "joints",   "contrasts",
        "reasons", "results", "extents",   "passives", "agents",    "articles", "past",
        "changes", "former",  "latter",    "orders",   "pointers",  NULL};
    g_auto(GStrv) words = tc_ini_list(list);
    bool is_ending = g_ascii_strcasecmp(key, "endings") == 0;
    if (is_ending || g_ascii_strcasecmp(key, "prefixes") == 0) {
        add_affixes(is_ending ? english->endings : english->prefixes, words);
        return true;
    }
    for (size_t bit = 0; keys[bit]; bit++) {
        if (g_ascii_strcasecmp(key, keys[bit]) != 0)
            continue;
        for (char **word = words; *word; word++)
            lexeme_of(english, *word)->classes |= 1U << bit;
        return true;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)keys);
    return tc_fail_usage(error, "unknown key \"%s\": [words] has %s, endings and prefixes", key,
                         known);
}

static void add_senses(TcEnglish *english, const char *list, unsigned classes)
{
    g_auto(GStrv) words = tc_ini_list(list);
    for (char **word = words; *word; word++) {
        TcLexeme *lexeme = lexeme_of(english, *word);
        g_array_append_val(lexeme->senses, english->lists);
        lexeme->classes |= classes;
    }
}

static void add_forms(TcEnglish *english, const char *base, const char *list, unsigned classes)
{
    g_auto(GStrv) words = tc_ini_list(list);
    for (char **word = words; *word; word++) {
        TcLexeme *lexeme = lexeme_of(english, *word);
        g_free(lexeme->base);
        lexeme->base = classes & TC_WORD_NUMBER ? g_strdup(base) : tc_words_of(base);
        lexeme->classes |= classes;
    }
}

static void add_qualifiers(TcEnglish *english, const char *value)
{
    g_auto(GStrv) halves = g_strsplit(value, "/", 2);
    for (char **half = halves; *half; half++) {
        g_auto(GStrv) words = tc_ini_list(*half);
        for (char **word = words; *word; word++) {
            TcLexeme *lexeme = lexeme_of(english, *word);
            g_array_append_val(lexeme->keeps, english->lists);
            if (half == halves)
                g_array_append_val(lexeme->hedges, english->lists);
        }
    }
}

static bool add_opposites(TcEnglish *english, const char *value, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(value, "/", -1);
    if (g_strv_length(halves) != 2)
        return tc_fail_usage(error, "opposites are two lists with one / between them");
    for (int half = 0; half < 2; half++) {
        int side = english->lists * 2 + half;
        g_auto(GStrv) words = tc_ini_list(halves[half]);
        for (char **word = words; *word; word++)
            g_array_append_val(lexeme_of(english, *word)->sides, side);
    }
    return true;
}

static bool visit_list(const char *section, const char *key, const char *value, void *data,
                       GError **error)
{
    TcEnglish *english = data;
    g_autofree char *name = g_ascii_strdown(section, -1);
    english->lists++;
    if (g_str_equal(name, "words"))
        return add_class(english, key, value, error);
    if (g_str_equal(name, "opposites"))
        return add_opposites(english, value, error);
    if (g_str_equal(name, "doubts"))
        return tc_weights_set(&english->weights, key, value, error);
    if (g_str_equal(name, "alike"))
        add_senses(english, value, 0);
    else if (g_str_equal(name, "claims"))
        add_senses(english, value, TC_WORD_CLAIM);
    else if (g_str_equal(name, "qualifiers"))
        add_qualifiers(english, value);
    else if (g_str_equal(name, "forms"))
        add_forms(english, key, value, 0);
    else if (g_str_equal(name, "numbers"))
        add_forms(english, key, value, TC_WORD_NUMBER);
    else
        return tc_fail_usage(error,
                             "unknown section [%s]: the sections are words, alike, claims, "
                             "qualifiers, forms, numbers, opposites and doubts",
                             section);
    return true;
}

TcEnglish *tc_english_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcEnglish) english = g_new0(TcEnglish, 1);
    english->lexemes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, lexeme_free);
    english->endings = g_ptr_array_new_with_free_func(g_free);
    english->prefixes = g_ptr_array_new_with_free_func(g_free);
    if (!tc_profile_read(profile, "checker.ini", visit_list, english, error))
        return NULL;
    return g_steal_pointer(&english);
}

void tc_english_free(TcEnglish *english)
{
    if (!english)
        return;
    g_hash_table_unref(english->lexemes);
    g_ptr_array_unref(english->endings);
    g_ptr_array_unref(english->prefixes);
    g_free(english);
}

const TcDoubtWeights *tc_english_weights(const TcEnglish *english)
{
    return &english->weights;
}

const TcLexeme *tc_english_find(const TcEnglish *english, const char *stems)
{
    return g_hash_table_lookup(english->lexemes, stems);
}

static size_t longest_ending(const TcEnglish *english, const char *word, size_t length)
{
    size_t longest = 0;
    for (guint i = 0; i < english->endings->len; i++) {
        const char *ending = english->endings->pdata[i];
        size_t size = strlen(ending);
        if (size > longest && length >= MIN_ROOT + size &&
            memcmp(word + length - size, ending, size) == 0)
            longest = size;
    }
    return longest;
}

char *tc_english_root(const TcEnglish *english, const char *stem)
{
    size_t length = strcspn(stem, " ");
    for (size_t ending = 1; ending > 0; length -= ending)
        ending = longest_ending(english, stem, length);
    /* As a stem does, so that "compression" meets "compress". */
    if (length > MIN_ROOT && stem[length - 1] == stem[length - 2])
        length--;
    return g_strndup(stem, length);
}

const char *tc_english_after_prefix(const TcEnglish *english, const char *word)
{
    for (guint i = 0; i < english->prefixes->len; i++) {
        size_t size = strlen(english->prefixes->pdata[i]);
        if (g_ascii_strncasecmp(word, english->prefixes->pdata[i], size) != 0)
            continue;
        const char *rest = word + size + (word[size] == '-');
        if (strlen(rest) >= MIN_ROOT - 1)
            return rest;
    }
    return NULL;
}

static bool share(const GArray *a, const GArray *b, int flip)
{
    for (guint i = 0; i < a->len; i++)
        for (guint j = 0; j < b->len; j++)
            if ((g_array_index(a, int, i) ^ flip) == g_array_index(b, int, j))
                return true;
    return false;
}

bool tc_lexemes_alike(const TcLexeme *a, const TcLexeme *b)
{
    return a && b && share(a->senses, b->senses, 0);
}

bool tc_lexemes_oppose(const TcLexeme *a, const TcLexeme *b)
{
    return a && b && share(a->sides, b->sides, 1);
}

bool tc_lexeme_keeps(const TcLexeme *word, const TcLexeme *qualifier)
{
    return word && qualifier && share(word->keeps, qualifier->hedges, 0);
}
