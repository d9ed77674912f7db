#include "plan/category.h"
#include "english/words.h"
#include "plan/news.h"
#include <string.h>

enum {
    MIN_GROUP = 2,
    MAX_SOURCE_CATEGORIES = 8,
    MAX_UNDIVIDED = 3,   /* commits of a category or an area */
    MAX_THEMES = 7,      /* named ones, in a category of source code */
    MAX_SIDE_THEMES = 3, /* in any other */
    MIN_UPKEEP_THEME = 3,
    MAX_UNSORTED = 4, /* commits that are in no theme */
};

static const char *category_of(const void *story, const void *areas)
{
    if (((const TcStory *)story)->home.name)
        return ((const TcStory *)story)->home.name;
    const char *area = ((const TcStory *)story)->area;
    return area && !g_str_equal(area, "other") ? tc_areas_group(areas, area) : NULL;
}

bool tc_story_is_code(const TcStory *story)
{
    g_autofree char *area = tc_reference_name(story->area);
    return story->touches_source && !tc_story_is_routine(story) &&
           g_strcmp0(area, "dependencies") != 0 && g_strcmp0(area, "tests") != 0;
}

bool tc_stories_are_code(const GPtrArray *stories)
{
    guint count = 0;
    for (guint i = 0; i < stories->len; i++)
        count += tc_story_is_code(stories->pdata[i]);
    return count * 3 > stories->len;
}

bool tc_story_is_upkeep(const TcStory *story)
{
    TcKind kind = tc_story_stated_kind(story);
    return kind != TC_KIND_NONE && !tc_kind_is_news(kind);
}

const char *tc_story_sort(const void *story, G_GNUC_UNUSED const void *unused)
{
    TcKind kind = tc_story_stated_kind(story);
    if (kind == TC_KIND_FEATURE || kind == TC_KIND_FIX)
        return tc_kind_name(kind);
    return tc_story_is_upkeep(story) ? "upkeep" : NULL;
}

typedef struct {
    const TcAreas *areas;
    GHashTable *crowded_out; /* the names of categories that join Other */
} Choice;

static const char *chosen_category_of(const void *story, const void *data)
{
    const Choice *choice = data;
    const char *name = category_of(story, choice->areas);
    return name && !g_hash_table_contains(choice->crowded_out, name) ? name : NULL;
}

static int place_of(const TcGroup *group)
{
    return group->name ? !tc_stories_are_code(group->items) : 2;
}

static const char *area_name_of(const void *story, const void *areas)
{
    return tc_areas_name(areas, ((const TcStory *)story)->area);
}

static int busiest_area_of(const TcGroup *group, const TcAreas *areas)
{
    g_autoptr(GPtrArray) members = tc_group(group->items, area_name_of, areas, 1, 1);
    return (int)((const TcGroup *)members->pdata[0])->items->len;
}

/* One busy area comes before a larger gathering of small ones. */
static int compare_places(gconstpointer a, gconstpointer b, void *areas)
{
    const TcGroup *first = *(TcGroup *const *)a, *second = *(TcGroup *const *)b;
    int order = place_of(first) - place_of(second);
    return order ? order : busiest_area_of(second, areas) - busiest_area_of(first, areas);
}

/* Areas that only stand beside each other have no name in common, so those that are there give it.
 */
static const char *heading_of(const TcGroup *group, const TcAreas *areas)
{
    for (guint i = 0; i < group->items->len; i++) {
        const TcStory *story = group->items->pdata[i];
        if (!group->name || story->home.name || tc_areas_has_group(areas, story->area))
            return group->name;
    }
    g_autoptr(GPtrArray) members = tc_group(group->items, area_name_of, areas, 1, G_MAXUINT);
    g_autofree const char **names = g_new0(const char *, members->len + 1);
    for (guint i = 0; i < members->len; i++)
        names[i] = ((const TcGroup *)members->pdata[i])->name;
    g_autofree char *heading = tc_areas_heading(areas, names);
    return g_intern_string(heading);
}

GPtrArray *tc_categories(const GPtrArray *stories, const TcAreas *areas)
{
    g_autoptr(GHashTable) crowded_out = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all = tc_group(stories, category_of, areas, MIN_GROUP, G_MAXUINT);
    guint source_count = 0;
    for (guint i = 0; i < all->len; i++) {
        const TcGroup *group = all->pdata[i];
        if (place_of(group) == 0 && ++source_count > MAX_SOURCE_CATEGORIES)
            g_hash_table_add(crowded_out, (char *)group->name);
    }
    Choice choice = {areas, crowded_out};
    GPtrArray *chosen = tc_group(stories, chosen_category_of, &choice, MIN_GROUP, G_MAXUINT);
    g_ptr_array_sort_with_data(chosen, compare_places, (void *)areas); /* stable */
    for (guint i = 0; i < chosen->len; i++)
        ((TcGroup *)chosen->pdata[i])->name = heading_of(chosen->pdata[i], areas);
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
    return category_of(story, division->areas)
               ? tc_areas_name(division->areas, ((const TcStory *)story)->area)
               : NULL;
}

static const char *part_of(const void *item, const void *data)
{
    const TcStory *story = item;
    const char *heading = ((const Division *)data)->category->name;
    const char *part = story->component ? story->component : story->scope;
    size_t length = heading ? strlen(heading) : 0;
    g_autofree char *stem = part ? tc_words_of(part) : NULL;
    g_autofree char *own_stem = heading ? tc_words_of(heading) : NULL;
    bool repeats = part && heading &&
                   (g_str_equal(stem, own_stem) ||
                    (g_ascii_strncasecmp(part, heading, length) == 0 && part[length] == ' '));
    return repeats ? NULL : part;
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

/* The scope under which their authors put all of an area's changes, if it names a part; or NULL. */
static const char *shared_scope(const GPtrArray *stories)
{
    const char *scope = ((const TcStory *)stories->pdata[0])->scope;
    for (guint i = 0; scope && i < stories->len; i++) {
        const TcStory *story = stories->pdata[i];
        if (!tc_story_is_code(story) || g_strcmp0(story->scope, scope) != 0 ||
            g_strcmp0(story->component, scope) != 0)
            return NULL;
    }
    return scope;
}

/* A little upkeep needs no name, among changes to the code. */
static bool is_slight(const Division *division, const GPtrArray *stories)
{
    const TcCategory *category = division->category;
    for (guint i = 0; i < stories->len; i++)
        if (!tc_story_is_upkeep(stories->pdata[i]))
            return false;
    return stories->len < MIN_UPKEEP_THEME && category->name &&
           category->stories->len > 2 * MAX_UNDIVIDED && tc_stories_are_code(category->stories);
}

static void add_theme(Division *division, const char *area, const char *name,
                      const GPtrArray *stories)
{
    if (name && is_slight(division, stories))
        return;
    TcTheme *theme = tc_theme_new(name);
    theme->area = area;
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

/* `area` is NULL unless the category has several. */
static void add_shared_work(Division *division, const GPtrArray *stories, const char *area,
                            guint room)
{
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    for (guint i = 0; i < stories->len; i++)
        if (!((const TcStory *)stories->pdata[i])->housekeeping)
            g_ptr_array_add(work, stories->pdata[i]);
    g_autoptr(GPtrArray) found = tc_themes_find(division->rules, work, TC_THEMES_LOOSE,
                                                area ? area : division->category->name);
    for (guint i = 0; i < found->len && room > 0; i++) {
        const TcTheme *theme = found->pdata[i];
        if (!theme->name)
            continue;
        add_theme(division, area, theme->name, theme->stories);
        room--;
    }
}

static void add_parts(Division *division, guint room)
{
    g_autoptr(GPtrArray) groups = tc_group(division->left, part_of, division, MIN_GROUP, room);
    for (guint i = 0; i < groups->len; i++) {
        const TcGroup *group = groups->pdata[i];
        if (group->name)
            add_theme(division, NULL, spelling_of(group), group->items);
    }
}

/* Stories are ranked, so a group of them is as good as its first. */
static int compare_leads(const GPtrArray *some, const GPtrArray *others, GPtrArray *ranked)
{
    guint first = 0, second = 0;
    g_ptr_array_find(ranked, some->pdata[0], &first);
    g_ptr_array_find(ranked, others->pdata[0], &second);
    return (int)first - (int)second;
}

static int compare_groups(gconstpointer a, gconstpointer b, void *ranked)
{
    return compare_leads((*(TcGroup *const *)a)->items, (*(TcGroup *const *)b)->items, ranked);
}

static int compare_themes(gconstpointer a, gconstpointer b, void *ranked)
{
    return compare_leads((*(TcTheme *const *)a)->stories, (*(TcTheme *const *)b)->stories, ranked);
}

/* Each area is a theme, and a large one first gives up the work that has a name of its own. */
static void divide_by_area(Division *division, GPtrArray *areas)
{
    g_ptr_array_sort_with_data(areas, compare_groups, division->category->stories);
    for (guint i = 0; i < areas->len; i++) {
        const TcGroup *area = areas->pdata[i];
        if (!area->name)
            continue;
        const char *scope = shared_scope(area->items);
        const char *name = scope ? scope : spelling_of(area);
        if (area->items->len > 2 * MAX_UNDIVIDED)
            add_shared_work(division, area->items, name, MAX_SIDE_THEMES);
        for (guint j = area->items->len; j-- > 0;)
            if (!g_ptr_array_find(division->left, area->items->pdata[j], NULL))
                g_ptr_array_remove_index(area->items, j);
        if (area->items->len > 0)
            add_theme(division, NULL, name, area->items);
    }
}

/* Tests, docs and the like are best known by what they are of. */
static void divide_one_area(Division *division)
{
    const TcCategory *category = division->category;
    bool is_code = tc_stories_are_code(category->stories);
    if (is_code)
        add_shared_work(division, category->stories, NULL, MAX_THEMES - 1);
    add_parts(division, is_code ? MAX_THEMES - category->themes->len : MAX_SIDE_THEMES);
    if (!is_code)
        add_shared_work(division, division->left, NULL, MAX_SIDE_THEMES - category->themes->len);
    g_ptr_array_sort_with_data(category->themes, compare_themes, category->stories);
}

/* What has no theme is gathered by what it means to users. */
static void add_the_rest(Division *division)
{
    const GPtrArray *left = division->left;
    bool is_sorted = left->len > MAX_UNSORTED && tc_stories_are_code(division->category->stories);
    g_autoptr(GPtrArray) sorts =
        tc_group(left, tc_story_sort, NULL, MIN_GROUP, is_sorted ? G_MAXUINT : 0);
    static const char *const order[] = {"feature", "fix", NULL, "upkeep"};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        for (guint j = 0; j < sorts->len; j++)
            if (g_strcmp0(((const TcGroup *)sorts->pdata[j])->name, order[i]) == 0)
                add_theme(division, NULL, NULL, ((const TcGroup *)sorts->pdata[j])->items);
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
    add_the_rest(&division);
    return category;
}

void tc_category_free(TcCategory *category)
{
    g_ptr_array_unref(category->stories);
    g_ptr_array_unref(category->themes);
    g_free(category);
}
