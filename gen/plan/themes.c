#include "plan/themes.h"
#include "base/text.h"
#include "english/words.h"
#include "plan/mention.h"
#include <string.h>

enum { MAX_PHRASE_WORDS = 4, MAX_TITLE_WORDS = 30, MIN_ORDINARY = 3 };

/* How surely the stories that share something are one piece of work. */
typedef enum { ORDINARY_WORD = 6, RARE_WORD = 9, PHRASE = 13, STATED = 10000 } Strength;

/* Something that stories have in common. */
typedef struct {
    char *key;
    char *name; /* as the first of them spells it; NULL for a STATED tie */
    Strength strength;
    GPtrArray *stories;
} Tie;

typedef struct {
    char *text, *stems;
    bool plain, rare;
    bool ends; /* punctuation follows */
} Word;

TcTheme *tc_theme_new(const char *name)
{
    TcTheme *theme = g_new(TcTheme, 1);
    *theme = (TcTheme){g_strdup(name), NULL, g_ptr_array_new()};
    return theme;
}

void tc_theme_free(TcTheme *theme)
{
    g_free(theme->name);
    g_ptr_array_unref(theme->stories);
    g_free(theme);
}

static void free_tie(void *data)
{
    Tie *tie = data;
    g_free(tie->key);
    g_free(tie->name);
    g_ptr_array_unref(tie->stories);
    g_free(tie);
}

static void clear_word(void *data)
{
    g_free(((Word *)data)->text);
    g_free(((Word *)data)->stems);
}

/* A name from the code, an abbreviation, or a capital that no sentence calls for. */
static bool is_rare(const char *word, bool first)
{
    return strpbrk(word, "`_") || strpbrk(word + (first && *word), G_CSET_A_2_Z) ||
           g_str_has_prefix(word, "--") || (g_ascii_isalpha(*word) && strpbrk(word, G_CSET_DIGITS));
}

static GArray *words_of(const TcPlanRules *rules, const TcStory *story)
{
    GArray *words = g_array_new(false, false, sizeof(Word));
    g_array_set_clear_func(words, clear_word);
    g_auto(GStrv) parts = g_strsplit(story->subject ? story->subject : "", " ", 0);
    for (guint i = story->past_tense && *parts; parts[i] && i < MAX_TITLE_WORDS; i++) {
        const char *start = parts[i] + strspn(parts[i], "(['\"");
        size_t length = strlen(start);
        while (length && strchr(",.:;!?()]'\"", start[length - 1]))
            length--;
        Word word = {.text = g_strndup(start, length), .ends = start[length] != '\0'};
        const char *tick = strchr(word.text, '`');
        word.stems = tc_words_of(word.text);
        word.rare = is_rare(word.text, i == 0);
        word.plain = strlen(word.stems) < 2 || !strpbrk(word.stems, G_CSET_a_2_z) ||
                     tc_is_plain_word(rules, word.stems) ||
                     (tick && tick == strrchr(word.text, '`'));
        g_array_append_val(words, word);
    }
    return words;
}

static void add_tie(GHashTable *ties, TcStory *story, const char *key, const char *name,
                    Strength strength)
{
    Tie *tie = g_hash_table_lookup(ties, key);
    if (!tie) {
        tie = g_new(Tie, 1);
        *tie = (Tie){g_strdup(key), g_strdup(name), strength, g_ptr_array_new()};
        g_hash_table_insert(ties, tie->key, tie);
    }
    tie->strength = MIN(tie->strength, strength);
    if (!tie->stories->len || tie->stories->pdata[tie->stories->len - 1] != story)
        g_ptr_array_add(tie->stories, story);
}

static void add_phrases(GHashTable *ties, const TcPlanRules *rules, TcStory *story)
{
    g_autoptr(GArray) words = words_of(rules, story);
    for (guint start = 0; start < words->len; start++) {
        g_autoptr(GString) key = g_string_new(NULL);
        g_autoptr(GString) name = g_string_new(NULL);
        for (guint i = start; i < MIN(words->len, start + MAX_PHRASE_WORDS); i++) {
            const Word *word = &g_array_index(words, Word, i);
            if (word->plain)
                break;
            g_string_append_printf(key, i > start ? " %s" : "%s", word->stems);
            g_string_append_printf(name, i > start ? " %s" : "%s", word->text);
            add_tie(ties, story, key->str, name->str,
                    strchr(key->str, ' ') ? PHRASE
                    : word->rare          ? RARE_WORD
                                          : ORDINARY_WORD);
            if (word->ends)
                break;
        }
    }
}

static void add_stated(GHashTable *ties, TcStory *story, const char *sort, const char *what)
{
    g_autofree char *key =
        what ? g_strconcat(sort, "\n", what, "\n", tc_reference_mark(story->sha), NULL) : NULL;
    if (key)
        add_tie(ties, story, key, NULL, STATED);
}

static void add_stated_ties(GHashTable *ties, TcStory *story)
{
    add_stated(ties, story, "series", story->series);
    add_stated(ties, story, "title", story->title);
    g_autofree char *summary = tc_story_summary(story);
    add_stated(ties, story, "title", summary);
    for (guint i = 0; i < story->issues->len; i++) {
        g_autofree char *number = g_strdup_printf("%d", g_array_index(story->issues, int, i));
        add_stated(ties, story, "issue", number);
    }
    add_stated(ties, story, "follows", story->sha);
    for (guint i = 0; i < story->links->len; i++) {
        const TcStoryLink *link = story->links->pdata[i];
        if (link->relation == TC_FOLLOWS)
            add_stated(ties, story, "follows", link->sha);
    }
}

/* The strongest first; of two that hold as many stories, the fuller name. */
static int compare_ties(gconstpointer a, gconstpointer b)
{
    const Tie *first = *(Tie *const *)a, *second = *(Tie *const *)b;
    gint64 one = (gint64)first->strength * first->stories->len;
    gint64 other = (gint64)second->strength * second->stories->len;
    if (one != other)
        return one > other ? -1 : 1;
    int longer = (int)strlen(second->key) - (int)strlen(first->key);
    return longer ? longer : strcmp(first->key, second->key);
}

/* Whether a name says no more than `heading`. */
static bool repeats(const Tie *tie, const char *heading)
{
    if (!heading || !tie->name)
        return false;
    g_autofree char *stems = tc_words_of(heading);
    g_autofree char *spaced = g_strconcat(" ", stems, " ", NULL);
    g_autofree char *key = g_strconcat(" ", tie->key, " ", NULL);
    return strstr(spaced, key) != NULL;
}

static GPtrArray *find_ties(const TcPlanRules *rules, const GPtrArray *stories, const char *heading)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < stories->len; i++) {
        add_stated_ties(by_key, stories->pdata[i]);
        add_phrases(by_key, rules, stories->pdata[i]);
    }
    GPtrArray *ties = g_ptr_array_new_with_free_func(free_tie);
    g_autoptr(GList) all = g_hash_table_get_values(by_key);
    for (const GList *item = all; item; item = item->next) {
        Tie *tie = item->data;
        if (tie->stories->len > 1 && !repeats(tie, heading))
            g_ptr_array_add(ties, tie);
        else
            free_tie(tie);
    }
    g_ptr_array_sort(ties, compare_ties);
    return ties;
}

static bool overlap(const GPtrArray *some, const GPtrArray *others)
{
    for (guint i = 0; i < some->len; i++)
        if (tc_strings_contain(others, some->pdata[i]))
            return true;
    return false;
}

static bool holds_together(const Tie *tie, TcThemeBond bond, const TcStory *head,
                           const TcStory *story)
{
    if (tie->strength == STATED || bond == TC_THEMES_LOOSE)
        return true;
    bool people = overlap(head->authors, story->authors);
    bool files = overlap(head->paths, story->paths);
    if (tie->strength == PHRASE)
        return people || files;
    bool near = files || (head->scope && g_strcmp0(head->scope, story->scope) == 0 &&
                          (tie->strength == RARE_WORD || tie->stories->len >= MIN_ORDINARY));
    return people && near;
}

/* The fullest words that all its titles share. */
static char *shared_name(const TcPlanRules *rules, const GPtrArray *stories, const char *heading)
{
    g_autoptr(GPtrArray) ties = find_ties(rules, stories, heading);
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = ties->pdata[i];
        if (tie->name && tie->stories->len == stories->len)
            return g_strdup(tie->name);
    }
    return NULL;
}

GPtrArray *tc_themes_find(const TcPlanRules *rules, const GPtrArray *stories, TcThemeBond bond,
                          const char *heading)
{
    GPtrArray *themes = g_ptr_array_new_with_free_func((GDestroyNotify)tc_theme_free);
    g_autoptr(GPtrArray) ties = find_ties(rules, stories, heading);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = ties->pdata[i];
        TcTheme *theme = tc_theme_new(NULL);
        GPtrArray *members = theme->stories;
        for (guint j = 0; j < tie->stories->len; j++) {
            TcStory *story = tie->stories->pdata[j];
            if (!g_hash_table_contains(taken, story) &&
                (!members->len || holds_together(tie, bond, members->pdata[0], story)))
                g_ptr_array_add(members, story);
        }
        bool is_weak = bond == TC_THEMES_LOOSE && tie->strength == ORDINARY_WORD;
        if (members->len < (is_weak ? MIN_ORDINARY : 2)) {
            tc_theme_free(theme);
            continue;
        }
        for (guint j = 0; j < members->len; j++)
            g_hash_table_add(taken, members->pdata[j]);
        theme->name = shared_name(rules, members, heading);
        g_ptr_array_add(themes, theme);
    }
    return themes;
}
