#include "plan/category.h"
#include "base/text.h"
#include "plan/passage.h"

enum {
    MIN_GROUP = 2,
    MAX_SOURCE_CATEGORIES = 8,
    MAX_UNDIVIDED = 3,   /* commits of a category or an area */
    MAX_THEMES = 7,      /* named ones, in a category of source code */
    MAX_SIDE_THEMES = 3, /* in any other */
    MAX_TITLES = 3,      /* of a theme; its other commits are cited by number */
    MAX_LOOSE_TITLES = 5,
    MAX_QUOTE_WORDS = 40,
    MAX_NOTABLE = 3,
    MAX_GOAL_THEMES = 2,
    MAX_KINDS = 3,
    MIN_FOR_MOSTLY = 3,
};

const char *tc_category_of(const void *story, const void *areas)
{
    if (((const TcStory *)story)->home.name)
        return ((const TcStory *)story)->home.name;
    const char *area = ((const TcStory *)story)->area;
    return area && !g_str_equal(area, "other") ? tc_areas_group(areas, area) : NULL;
}

static bool is_mostly_source(const GPtrArray *stories)
{
    guint count = 0;
    for (guint i = 0; i < stories->len; i++)
        count += ((const TcStory *)stories->pdata[i])->touches_source;
    return count * 3 > stories->len;
}

typedef struct {
    const TcAreas *areas;
    GHashTable *crowded_out; /* the names of categories that join Other */
} Choice;

static const char *chosen_category_of(const void *story, const void *data)
{
    const Choice *choice = data;
    const char *name = tc_category_of(story, choice->areas);
    return name && !g_hash_table_contains(choice->crowded_out, name) ? name : NULL;
}

static int place_of(const TcGroup *group)
{
    return group->name ? !is_mostly_source(group->items) : 2;
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    return place_of(*(TcGroup *const *)a) - place_of(*(TcGroup *const *)b);
}

GPtrArray *tc_categories(const GPtrArray *stories, const TcAreas *areas)
{
    g_autoptr(GHashTable) crowded_out = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all = tc_group(stories, tc_category_of, areas, MIN_GROUP, G_MAXUINT);
    guint source_count = 0;
    for (guint i = 0; i < all->len; i++) {
        const TcGroup *group = all->pdata[i];
        if (place_of(group) == 0 && ++source_count > MAX_SOURCE_CATEGORIES)
            g_hash_table_add(crowded_out, (char *)group->name);
    }
    Choice choice = {areas, crowded_out};
    GPtrArray *chosen = tc_group(stories, chosen_category_of, &choice, MIN_GROUP, G_MAXUINT);
    g_ptr_array_sort(chosen, compare_places); /* stable */
    return chosen;
}

/* A category while it is divided. */
typedef struct {
    TcCategory *category;
    const TcAreas *areas;
    const TcPlanRules *rules;
    GPtrArray *left; /* TcStory, best first: in no theme yet */
} Division;

static const char *area_of(const void *story, const void *data)
{
    const Division *division = data;
    return tc_category_of(story, division->areas)
               ? tc_areas_name(division->areas, ((const TcStory *)story)->area)
               : NULL;
}

static const char *part_of(const void *item, const void *data)
{
    const TcStory *story = item;
    const char *heading = ((const Division *)data)->category->name;
    const char *part = story->component ? story->component : story->scope;
    size_t length = heading ? strlen(heading) : 0;
    bool repeats = part && heading && g_ascii_strncasecmp(part, heading, length) == 0 &&
                   (!part[length] || part[length] == ' ');
    return repeats ? NULL : part;
}

/* What is left is gathered by what it means to users. */
static const char *sort_of(const void *story, G_GNUC_UNUSED const void *data)
{
    TcKind kind = tc_story_stated_kind(story);
    return kind == TC_KIND_FEATURE || kind == TC_KIND_FIX ? tc_kind_name(kind) : NULL;
}

/* A component's name as the project's own titles spell it: "Cortex-M" for a folder cortex_m. */
static const char *spelling_of(const TcGroup *component)
{
    g_autofree char *name =
        component->name ? g_strdelimit(g_strdup(component->name), "_ ", '-') : NULL;
    for (guint i = 0; name && i < component->items->len; i++) {
        const char *scope = ((const TcStory *)component->items->pdata[i])->scope;
        g_autofree char *spelt = scope ? g_strdelimit(g_strdup(scope), "_ ", '-') : NULL;
        if (spelt && g_ascii_strcasecmp(spelt, name) == 0 && strpbrk(scope, G_CSET_A_2_Z))
            return scope;
    }
    return component->name;
}

static void add_theme(Division *division, const char *name, const GPtrArray *stories)
{
    TcTheme *theme = tc_theme_new(name);
    g_ptr_array_extend(theme->stories, (GPtrArray *)stories, NULL, NULL);
    g_ptr_array_add(division->category->themes, theme);

    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < stories->len; i++)
        g_hash_table_add(taken, stories->pdata[i]);
    guint kept = 0;
    for (guint i = 0; i < division->left->len; i++)
        if (!g_hash_table_contains(taken, division->left->pdata[i]))
            division->left->pdata[kept++] = division->left->pdata[i];
    g_ptr_array_set_size(division->left, (gint)kept);
}

/* `area`, which may be NULL, goes before each name. */
static void add_shared_work(Division *division, const GPtrArray *stories, const char *area,
                            guint room)
{
    g_autoptr(GPtrArray) found = tc_themes_find(division->rules, stories, TC_THEMES_LOOSE,
                                                area ? area : division->category->name);
    for (guint i = 0; i < found->len && room > 0; i++) {
        const TcTheme *theme = found->pdata[i];
        if (!theme->name)
            continue;
        g_autofree char *name = area ? g_strconcat(area, ": ", theme->name, NULL) : NULL;
        add_theme(division, name ? name : theme->name, theme->stories);
        room--;
    }
}

static void add_groups(Division *division, TcGroupNamer name_of, guint min_size, guint room)
{
    g_autoptr(GPtrArray) groups = tc_group(division->left, name_of, division, min_size, room);
    for (guint i = 0; i < groups->len; i++) {
        const TcGroup *group = groups->pdata[i];
        if (group->name)
            add_theme(division, spelling_of(group), group->items);
    }
}

/* Each area is a theme, and a large one gives up the work that has a name of its own. */
static void divide_by_area(Division *division, const GPtrArray *areas)
{
    for (guint i = 0; i < areas->len; i++) {
        const TcGroup *area = areas->pdata[i];
        if (area->name && area->items->len > 2 * MAX_UNDIVIDED)
            add_shared_work(division, area->items, spelling_of(area), MAX_SIDE_THEMES);
    }
    add_groups(division, area_of, 1, G_MAXUINT);
}

static void divide_one_area(Division *division)
{
    const TcCategory *category = division->category;
    guint room = is_mostly_source(category->stories) ? MAX_THEMES : MAX_SIDE_THEMES;
    add_shared_work(division, category->stories, NULL, room - 1);
    add_groups(division, part_of, MIN_GROUP, room - category->themes->len);
}

/* Stories are ranked, so a theme is as good as its first. */
static int compare_themes(gconstpointer a, gconstpointer b, void *places)
{
    const TcTheme *first = *(TcTheme *const *)a, *second = *(TcTheme *const *)b;
    return GPOINTER_TO_INT(g_hash_table_lookup(places, first->stories->pdata[0])) -
           GPOINTER_TO_INT(g_hash_table_lookup(places, second->stories->pdata[0]));
}

TcCategory *tc_category_new(const TcGroup *group, const TcAreas *areas, const TcPlanRules *rules)
{
    TcCategory *category = g_new(TcCategory, 1);
    *category = (TcCategory){group->name, g_ptr_array_ref(group->items),
                             g_ptr_array_new_with_free_func((GDestroyNotify)tc_theme_free)};
    g_autoptr(GPtrArray) left = g_ptr_array_copy(group->items, NULL, NULL);
    Division division = {category, areas, rules, left};
    g_autoptr(GPtrArray) its_areas = tc_group(left, area_of, &division, 1, G_MAXUINT);
    if (!group->name || its_areas->len > 1)
        divide_by_area(&division, its_areas);
    else if (left->len > MAX_UNDIVIDED)
        divide_one_area(&division);

    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->items->len; i++)
        g_hash_table_insert(places, group->items->pdata[i], GUINT_TO_POINTER(i));
    g_ptr_array_sort_with_data(category->themes, compare_themes, places);
    g_autoptr(GPtrArray) sorts =
        tc_group(left, sort_of, NULL, MIN_GROUP, left->len > MAX_LOOSE_TITLES ? G_MAXUINT : 0);
    for (guint i = 0; i < sorts->len; i++)
        add_theme(&division, NULL, ((const TcGroup *)sorts->pdata[i])->items);
    return category;
}

void tc_category_free(TcCategory *category)
{
    g_ptr_array_unref(category->stories);
    g_ptr_array_unref(category->themes);
    g_free(category);
}

typedef struct {
    const TcCategory *category;
    const TcPlanRules *rules;
    const GPtrArray *quoted;
    const TcLinker *linker;
} Section;

static char *quote_of(const Section *section, const TcStory *story)
{
    if (!tc_kind_is_news(story->kind) ||
        g_ptr_array_find((GPtrArray *)section->quoted, story, NULL))
        return NULL;
    return tc_passage_caption(section->rules, story, MAX_QUOTE_WORDS);
}

/* The first few titles, each once, with one quotation among them. The rest are cited. */
static void add_sentences(cJSON *view, const Section *section, const TcTheme *theme)
{
    bool is_source = is_mostly_source(theme->stories);
    guint room = !theme->name && is_source ? MAX_LOOSE_TITLES : MAX_TITLES;
    room += theme->stories->len == room + 1;
    cJSON *sentences = cJSON_AddArrayToObject(view, "sentences");
    cJSON *others = cJSON_AddArrayToObject(view, "others");
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    bool has_quote = !is_source;
    g_autofree char *area = theme->name ? g_strndup(theme->name, strcspn(theme->name, ":")) : NULL;
    for (guint i = 0; i < theme->stories->len; i++) {
        const TcStory *story = theme->stories->pdata[i];
        if (titles->len == room || tc_strings_contain(titles, story->title)) {
            cJSON_AddItemToArray(others, tc_citation(story->sha, story->pr, section->linker));
            continue;
        }
        g_ptr_array_add(titles, story->title);
        cJSON *sentence = tc_json_append_object(sentences);
        cJSON *item = tc_mention_in_full(story, section->linker);
        tc_mention_under(item, theme->name);
        tc_mention_under(item, area);
        tc_mention_under(item, section->category->name);
        cJSON_AddItemToArray(cJSON_AddArrayToObject(sentence, "items"), item);
        char *quote = has_quote ? NULL : quote_of(section, story);
        has_quote = has_quote || quote;
        tc_json_take_string(sentence, "quote", quote);
    }
    tc_json_set_number(view, "more", theme->stories->len - titles->len);
}

static cJSON *bullet_view(const Section *section, const TcTheme *theme)
{
    cJSON *view = cJSON_CreateObject();
    g_autoptr(GPtrArray) sorts = tc_group(theme->stories, sort_of, NULL, 1, G_MAXUINT);
    bool has_company = section->category->themes->len > 1;
    const char *sort = sorts->len == 1 ? ((const TcGroup *)sorts->pdata[0])->name : NULL;
    tc_json_set_string(view, "component", theme->name);
    tc_json_set_bool(view, "also", !theme->name && has_company);
    tc_view_set_choice(view, "rest", sort ? sort : "other");
    tc_json_set(view, "size", tc_count_view(theme->stories->len));
    g_autoptr(GPtrArray) people = tc_stories_credited(theme->stories);
    tc_mention_credit(view, people);
    cJSON *commits = cJSON_AddArrayToObject(view, "commits");
    for (guint i = 0; i < theme->stories->len; i++)
        cJSON_AddItemToArray(commits,
                             cJSON_CreateString(((TcStory *)theme->stories->pdata[i])->sha));
    add_sentences(view, section, theme);
    return view;
}

/* What stands for the components of a category that has none of any size. */
static void add_scopes(cJSON *components, const char *category, const GPtrArray *ranked)
{
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    for (guint i = 0; i < ranked->len && scopes->len < MAX_NOTABLE; i++) {
        const TcStory *story = ranked->pdata[i];
        char *scope = story->component ? story->component : story->scope;
        if (!scope || (category && g_ascii_strcasecmp(scope, category) == 0) ||
            tc_strings_contain(scopes, scope))
            continue;
        g_ptr_array_add(scopes, scope);
        cJSON_AddItemToArray(components, cJSON_CreateString(scope));
    }
}

static cJSON *mostly_view(const GPtrArray *stories)
{
    g_autoptr(GPtrArray) kinds = tc_group(stories, tc_kind_group_of, NULL, 1, 1);
    const TcGroup *top = kinds->pdata[0];
    if (!top->name || stories->len < MIN_FOR_MOSTLY || top->items->len * 2 <= stories->len)
        return cJSON_CreateNull();
    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "kind", top->name);
    tc_json_set_bool(cJSON_AddObjectToObject(view, "is"), top->name, true);
    tc_json_set_number(view, "part", top->items->len);
    tc_json_set_number(view, "whole", stories->len);
    tc_json_set_bool(view, "all", top->items->len == stories->len);
    return view;
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    return (int)(*(TcTheme *const *)b)->stories->len - (int)(*(TcTheme *const *)a)->stories->len;
}

/* The names of its themes, and with their sizes the largest. */
static void add_theme_names(cJSON *view, const TcCategory *category)
{
    g_autoptr(GPtrArray) by_size = g_ptr_array_new();
    g_ptr_array_extend(by_size, category->themes, NULL, NULL);
    g_ptr_array_sort(by_size, compare_sizes); /* stable */
    cJSON *components = cJSON_AddArrayToObject(view, "components");
    cJSON *largest = cJSON_AddArrayToObject(view, "largest");
    for (guint i = 0; i < by_size->len && cJSON_GetArraySize(components) <= MAX_NOTABLE; i++) {
        const TcTheme *theme = by_size->pdata[i];
        if (!theme->name)
            continue;
        cJSON_AddItemToArray(components, cJSON_CreateString(theme->name));
        if (theme->stories->len >= MIN_GROUP && cJSON_GetArraySize(largest) < MAX_GOAL_THEMES) {
            cJSON *item = tc_count_view(theme->stories->len);
            tc_json_set_string(item, "theme", theme->name);
            cJSON_AddItemToArray(largest, item);
        }
    }
    if (!components->child)
        add_scopes(components, category->name, category->stories);
}

cJSON *tc_category_view(const TcCategory *category, const TcPlanRules *rules,
                        const GPtrArray *quoted, const TcLinker *linker)
{
    const GPtrArray *ranked = category->stories;
    g_autoptr(GPtrArray) people = tc_stories_people(ranked);
    Section section = {category, rules, quoted, linker};
    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "name", category->name);
    tc_json_set(view, "size", tc_count_view(ranked->len));
    tc_json_set(view, "people", tc_count_view(people->len));
    tc_json_set(view, "mostly", mostly_view(ranked));
    tc_json_set(view, "kinds", tc_kinds_view(ranked, MAX_KINDS, NULL));
    tc_json_set(view, "lead", tc_mention(ranked->pdata[0], linker));
    cJSON *bullets = cJSON_AddArrayToObject(view, "bullets");
    for (guint i = 0; i < category->themes->len; i++)
        cJSON_AddItemToArray(bullets, bullet_view(&section, category->themes->pdata[i]));
    add_theme_names(view, category);
    cJSON *notable = cJSON_AddArrayToObject(view, "notable");
    cJSON *commits = cJSON_AddArrayToObject(view, "commits");
    for (guint i = 0; i < ranked->len; i++) {
        const TcStory *story = ranked->pdata[i];
        cJSON_AddItemToArray(commits, cJSON_CreateString(story->sha));
        if (i < MAX_NOTABLE)
            cJSON_AddItemToArray(notable, tc_citation(story->sha, story->pr, linker));
    }
    return view;
}
