#include "plan/category_view.h"
#include "base/text.h"
#include "english/words.h"
#include "plan/billing.h"
#include "plan/passage.h"

enum {
    MAX_TITLES = 5,        /* of a theme; its other commits are cited by number */
    MAX_UPKEEP_TITLES = 3, /* upkeep is told only while a theme has fewer */
    MIN_SUBJECT_WORDS = 3, /* that mean something without their scope */
    MAX_QUOTE_WORDS = 26,
    MAX_NOTABLE = 3,
    MAX_COMPONENTS = 4,
    MAX_GOAL_KINDS = 2,
    MAX_GOAL_THEMES = 2,
    MIN_FOR_MOSTLY = 3,
};

/* One theme's line, while it is written. */
typedef struct {
    const TcCategorySetting *setting;
    const char *heading, *label; /* either may be NULL */
    cJSON *sentences;
    cJSON *deeds; /* the items of the sentence that tells what was done, or NULL */
} Line;

static bool has_words(const char *text, const char *words)
{
    g_autofree char *all = tc_words_of(text ? text : "");
    g_autofree char *some = tc_words_of(words);
    g_autofree char *spaced = g_strconcat(" ", all, " ", NULL);
    g_autofree char *wanted = g_strconcat(" ", some, " ", NULL);
    return strstr(spaced, wanted) != NULL;
}

/* Its mention keeps a scope only if nothing around says as much. */
static cJSON *item_of(const Line *line, const TcStory *story)
{
    cJSON *item = tc_mention_in_full(story, line->setting->linker);
    const char *label = line->label ? line->label : line->heading;
    tc_mention_under(item, label);
    tc_mention_under(item, line->heading);
    if (story->scope && (story->bump.name || has_words(label, story->scope) ||
                         has_words(story->subject, story->scope)))
        tc_json_set_string(item, "scope", NULL);
    return item;
}

static char *words_of(const Line *line, const TcStory *story, cJSON *item, bool *is_deed)
{
    const char *subject = tc_json_string(item, "subject", "");
    if (tc_json_string(item, "scope", NULL) && tc_text_count_words(subject) < MIN_SUBJECT_WORDS) {
        tc_json_set_string(item, "scope", NULL);
        return g_strdup(story->title);
    }
    *is_deed = story->past_tense != NULL;
    if (*is_deed)
        return g_strdup(story->past_tense);
    bool ceases = false;
    char *words = tc_behaviour_of(line->setting->rules, story, &ceases);
    tc_json_set_bool(item, "now", words && !ceases);
    tc_json_set_bool(item, "no_longer", words && ceases);
    if (words)
        return words;
    words = tc_rule_capture(line->setting->rules, TC_RULE_SUPPORT, subject);
    tc_json_set_bool(item, "supports", words != NULL);
    if (words)
        return words;
    words = g_strdup(subject);
    if (tc_subject_takes_capital(story, words, line->setting->project))
        *words = g_ascii_toupper(*words);
    return words;
}

/* What authors did runs on in one sentence. Any other title is a sentence, as is one with a quote.
 */
static void tell(Line *line, const TcStory *story, char *quote)
{
    cJSON *item = item_of(line, story);
    bool is_deed = false;
    char *words = words_of(line, story, item, &is_deed);
    cJSON *items = is_deed && !quote ? line->deeds : NULL;
    if (!items) {
        cJSON *sentence = tc_json_append_object(line->sentences);
        items = cJSON_AddArrayToObject(sentence, "items");
        if (is_deed)
            *words = g_ascii_toupper(*words);
        if (is_deed && !quote)
            line->deeds = items;
        tc_json_take_string(sentence, "quote", quote);
    }
    tc_json_take_string(item, "words", words);
    cJSON_AddItemToArray(items, item);
}

static char *quote_of(const TcCategorySetting *setting, const TcStory *story)
{
    if (!tc_kind_is_news(story->kind) || !tc_story_is_code(story) ||
        g_ptr_array_find((GPtrArray *)setting->quoted, story, NULL))
        return NULL;
    return tc_passage_caption(setting->rules, story, MAX_QUOTE_WORDS);
}

/* The first few titles, each once, and a quotation for the best. The rest are cited. */
static void add_sentences(cJSON *view, const TcCategory *category, const TcTheme *theme,
                          const TcCategorySetting *setting)
{
    Line line = {setting, theme->area ? theme->area : category->name, theme->name,
                 cJSON_AddArrayToObject(view, "sentences"), NULL};
    cJSON *others = cJSON_AddArrayToObject(view, "others");
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    for (guint i = 0; i < theme->stories->len; i++) {
        const TcStory *story = theme->stories->pdata[i];
        guint room = tc_story_is_upkeep(story) ? MAX_UPKEEP_TITLES : MAX_TITLES;
        room += theme->stories->len == room + 1;
        if (titles->len >= room || tc_strings_contain(titles, story->title)) {
            cJSON_AddItemToArray(others, tc_citation(story->sha, story->pr, setting->linker));
            continue;
        }
        g_ptr_array_add(titles, story->title);
        tell(&line, story, i == 0 ? quote_of(setting, story) : NULL);
    }
    tc_json_set_number(view, "more", theme->stories->len - titles->len);
}

static void set_commits(cJSON *view, const GPtrArray *stories)
{
    tc_json_set(view, "size", tc_count_view(stories->len));
    cJSON *commits = cJSON_AddArrayToObject(view, "commits");
    for (guint i = 0; i < stories->len; i++)
        cJSON_AddItemToArray(commits, cJSON_CreateString(((TcStory *)stories->pdata[i])->sha));
}

static cJSON *bullet_view(const TcCategory *category, const TcTheme *theme,
                          const TcCategorySetting *setting)
{
    cJSON *view = cJSON_CreateObject();
    g_autoptr(GPtrArray) sorts = tc_group(theme->stories, tc_story_sort, NULL, 1, G_MAXUINT);
    const char *sort = sorts->len == 1 && tc_stories_are_code(category->stories)
                           ? ((const TcGroup *)sorts->pdata[0])->name
                           : NULL;
    tc_json_set_string(view, "component", theme->name);
    tc_json_set_string(view, "within", theme->area);
    tc_json_set_bool(view, "also", !theme->name && category->themes->len > 1);
    tc_view_set_choice(view, "rest", sort ? sort : "other");
    set_commits(view, theme->stories);
    add_sentences(view, category, theme, setting);
    return view;
}

static const char *author_of(const void *story, G_GNUC_UNUSED const void *data)
{
    const GPtrArray *authors = ((const TcStory *)story)->authors;
    return authors->len ? authors->pdata[0] : NULL;
}

/* Those who did most come first. */
static void add_credit(cJSON *view, const GPtrArray *stories)
{
    g_autoptr(GPtrArray) authors = tc_group(stories, author_of, NULL, 1, G_MAXUINT);
    g_autoptr(GPtrArray) by_author = g_ptr_array_new();
    for (guint i = 0; i < authors->len; i++)
        g_ptr_array_extend(by_author, ((const TcGroup *)authors->pdata[i])->items, NULL, NULL);
    g_autoptr(GPtrArray) people = tc_stories_credited(by_author);
    tc_mention_credit(view, people);
    tc_json_set(view, "people", tc_count_view(people->len));
}

static const char *theme_of(const void *story, const void *themes)
{
    return g_hash_table_lookup((GHashTable *)themes, story);
}

static const char *part_of(const void *item, const void *heading)
{
    const TcStory *story = item;
    const char *part = story->component;
    return part && !has_words(heading, part) ? part : NULL;
}

/* Sets `key` to the names of the largest groups of `stories`. Returns how many those hold. */
static guint set_largest(cJSON *view, const char *key, const GPtrArray *stories,
                         TcGroupNamer name_of, const void *data, guint most)
{
    g_autoptr(GPtrArray) groups = tc_group(stories, name_of, data, 1, most);
    cJSON *names = tc_json_set(view, key, cJSON_CreateArray());
    guint held = 0;
    for (guint i = 0; i < groups->len; i++) {
        const TcGroup *group = groups->pdata[i];
        if (!group->name)
            continue;
        cJSON_AddItemToArray(names, cJSON_CreateString(group->name));
        held += group->items->len;
    }
    return held;
}

static int weight_of(const TcGroup *kind)
{
    const TcStory *story = kind->items->pdata[0];
    return !kind->name ? 0 : tc_kind_is_warning(story->kind) ? 3 : 1 + tc_kind_is_news(story->kind);
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return weight_of(*(TcGroup *const *)b) - weight_of(*(TcGroup *const *)a);
}

/* The kinds of work that mean most to users, each with the themes that have most of it. */
static void add_kinds(cJSON *view, const GPtrArray *kinds, GHashTable *themes)
{
    g_autoptr(GPtrArray) weighty = g_ptr_array_new();
    g_ptr_array_extend(weighty, (GPtrArray *)kinds, NULL, NULL);
    g_ptr_array_sort(weighty, compare_kinds); /* stable */
    cJSON *list = cJSON_AddArrayToObject(view, "kinds");
    int room = MAX_GOAL_KINDS;
    for (guint i = 0; i < weighty->len && room > 0; i++) {
        const TcGroup *kind = weighty->pdata[i];
        if (!kind->name)
            continue;
        room -= !tc_kind_is_warning(((const TcStory *)kind->items->pdata[0])->kind);
        cJSON *item = tc_count_view(kind->items->len);
        tc_view_set_choice(item, "is", kind->name);
        guint held = set_largest(item, "themes", kind->items, theme_of, themes, MAX_GOAL_THEMES);
        tc_json_set_bool(item, "most", held < kind->items->len);
        if (held * 2 <= kind->items->len || !tc_stories_are_code(kind->items))
            tc_json_set(item, "themes", cJSON_CreateArray());
        cJSON_AddItemToArray(list, item);
    }
}

static cJSON *mostly_view(const TcGroup *top, guint whole)
{
    if (!top->name || whole < MIN_FOR_MOSTLY || top->items->len * 2 <= whole)
        return cJSON_CreateNull();
    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "kind", top->name);
    tc_view_set_choice(view, "is", top->name);
    tc_json_set_number(view, "part", top->items->len);
    tc_json_set_number(view, "whole", whole);
    tc_json_set_bool(view, "all", top->items->len == whole);
    return view;
}

static void add_row(cJSON *view, const TcCategory *category, const TcLinker *linker)
{
    const GPtrArray *ranked = category->stories;
    g_autoptr(GHashTable) themes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < category->themes->len; i++) {
        const TcTheme *theme = category->themes->pdata[i];
        for (guint j = 0; j < theme->stories->len; j++)
            g_hash_table_insert(themes, theme->stories->pdata[j],
                                theme->area ? (char *)theme->area : theme->name);
    }
    if (!set_largest(view, "components", ranked, theme_of, themes, MAX_COMPONENTS))
        set_largest(view, "components", ranked, part_of, category->name, MAX_COMPONENTS);
    g_autoptr(GPtrArray) kinds = tc_group(ranked, tc_kind_group_of, NULL, 1, G_MAXUINT);
    tc_json_set(view, "mostly", mostly_view(kinds->pdata[0], ranked->len));
    add_kinds(view, kinds, themes);
    tc_json_set(view, "lead", tc_mention(ranked->pdata[0], linker));
    cJSON *notable = cJSON_AddArrayToObject(view, "notable");
    for (guint i = 0; i < MIN(ranked->len, MAX_NOTABLE); i++) {
        const TcStory *story = ranked->pdata[i];
        cJSON_AddItemToArray(notable, tc_citation(story->sha, story->pr, linker));
    }
}

cJSON *tc_category_view(const TcCategory *category, const TcCategorySetting *setting)
{
    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "name", category->name);
    set_commits(view, category->stories);
    add_credit(view, category->stories);
    cJSON *bullets = cJSON_AddArrayToObject(view, "bullets");
    for (guint i = 0; i < category->themes->len; i++)
        cJSON_AddItemToArray(bullets, bullet_view(category, category->themes->pdata[i], setting));
    add_row(view, category, setting->linker);
    return view;
}
