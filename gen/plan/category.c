#include "plan/category.h"
#include "base/text.h"

enum {
    MIN_GROUP = 2,
    MAX_SOURCE_CATEGORIES = 8,
    MAX_BULLETS = 5,
    MAX_BULLET_ITEMS = 3,
    MAX_NOTABLE = 3,
    MIN_FOR_MOSTLY = 3,
};

const char *tc_category_of(const void *story, const void *areas)
{
    const char *area = ((const TcStory *)story)->area;
    return area && !g_str_equal(area, "other") ? tc_areas_group(areas, area) : NULL;
}

static bool is_mostly_source(const TcGroup *group)
{
    guint count = 0;
    for (guint i = 0; i < group->items->len; i++)
        count += ((const TcStory *)group->items->pdata[i])->touches_source;
    return count * 3 > group->items->len;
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
    return group->name ? !is_mostly_source(group) : 2;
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

typedef struct {
    const TcGroup *category;
    const TcAreas *areas;
    const TcLinker *linker;
    const TcStory *lead;
    const char *lead_quote;
    bool gathers_areas;
} Section;

static const char *area_of(const void *story, G_GNUC_UNUSED const void *data)
{
    return ((const TcStory *)story)->area;
}

static const char *title_of(const void *story, G_GNUC_UNUSED const void *data)
{
    return ((const TcStory *)story)->title;
}

static const char *author_of(const TcStory *story)
{
    return story->authors->len > 0 ? story->authors->pdata[0] : NULL;
}

static const char *component_of(const void *item, const void *data)
{
    const TcStory *story = item;
    const Section *section = data;
    if (!section->gathers_areas)
        return story->component;
    return tc_category_of(story, section->areas) ? tc_areas_name(section->areas, story->area)
                                                 : NULL;
}

static const char *quote_of(const Section *section, const TcStory *story)
{
    return story == section->lead ? section->lead_quote : story->why;
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    const TcStory *first = *(TcStory *const *)a;
    const TcStory *second = *(TcStory *const *)b;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    return first->part - second->part;
}

static bool same_credit(const TcStory *one, const TcStory *other)
{
    if (!author_of(one) || one->authors->len != other->authors->len)
        return false;
    for (guint i = 0; i < one->authors->len; i++)
        if (!g_str_equal(one->authors->pdata[i], other->authors->pdata[i]))
            return false;
    return true;
}

/* Takes the first of `waiting` and the others of its authors, to be told in one sentence. A quote
 * ends a sentence, so only one story with a quote is taken, and it comes last. */
static GPtrArray *take_sentence(const Section *section, GPtrArray *waiting)
{
    const TcStory *first = waiting->pdata[0];
    GPtrArray *taken = g_ptr_array_new();
    TcStory *quoted = NULL;
    for (guint i = 0; i < waiting->len && taken->len + !!quoted < MAX_BULLET_ITEMS;) {
        TcStory *story = waiting->pdata[i];
        bool has_quote = quote_of(section, story) != NULL;
        if (story != first && (!same_credit(first, story) || (has_quote && quoted))) {
            i++;
            continue;
        }
        g_ptr_array_remove_index(waiting, i);
        if (has_quote)
            quoted = story;
        else
            g_ptr_array_add(taken, story);
    }
    g_ptr_array_sort(taken, compare_times);
    if (quoted)
        g_ptr_array_add(taken, quoted);
    return taken;
}

static bool is_series(const GPtrArray *stories)
{
    const char *series = ((const TcStory *)stories->pdata[0])->series;
    for (guint i = 1; i < stories->len; i++)
        if (g_strcmp0(series, ((const TcStory *)stories->pdata[i])->series) != 0)
            return false;
    return series && stories->len > 1;
}

static cJSON *sentence_view(const Section *section, const TcGroup *bullet, const GPtrArray *told,
                            GHashTable *times)
{
    const TcStory *last = told->pdata[told->len - 1];
    cJSON *view = cJSON_CreateObject();
    tc_json_set_bool(view, "series", is_series(told));
    tc_json_set_string(view, "quote", quote_of(section, last));
    cJSON *items = cJSON_AddArrayToObject(view, "items");
    for (guint i = 0; i < told->len; i++) {
        const TcStory *story = told->pdata[i];
        cJSON *item = tc_mention_in_full(story, section->linker);
        tc_mention_under(item, bullet->name);
        tc_mention_under(item, section->category->name);
        tc_json_set_bool(item, "follows_quoted",
                         i > 0 && !((TcStory *)told->pdata[i - 1])->past_tense);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(times, story));
        tc_json_set_number(item, "times", count > 1 ? count : 0);
        cJSON_AddItemToArray(items, item);
    }
    return view;
}

/* Adds the bullets of one component, or of the rest: `room` at most, and then a count. */
static void add_component(cJSON *bullets, const Section *section, const TcGroup *component,
                          guint room)
{
    /* Identical titles are told once, with their count. */
    g_autoptr(GPtrArray) alike = tc_group(component->items, title_of, NULL, 1, G_MAXUINT);
    g_autoptr(GHashTable) times = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (guint i = 0; i < alike->len; i++) {
        const GPtrArray *same = ((const TcGroup *)alike->pdata[i])->items;
        g_hash_table_insert(times, same->pdata[0], GUINT_TO_POINTER(same->len));
        g_ptr_array_add(ranked, same->pdata[0]);
    }
    g_ptr_array_sort(ranked, tc_story_compare_rank);

    guint untold = component->items->len;
    bool has_company = bullets->child != NULL;
    for (guint next = 0; next < ranked->len && room > 0; room--) {
        g_autoptr(GPtrArray) waiting = g_ptr_array_new();
        for (; next < ranked->len && waiting->len < MAX_BULLET_ITEMS; next++) {
            g_ptr_array_add(waiting, ranked->pdata[next]);
            untold -= GPOINTER_TO_UINT(g_hash_table_lookup(times, ranked->pdata[next]));
        }
        bool opens = next <= MAX_BULLET_ITEMS || (component->name && !section->category->name);
        cJSON *view = tc_json_append_object(bullets);
        tc_json_set_string(view, "component", opens ? component->name : NULL);
        tc_json_set_bool(view, "also", opens && !component->name && has_company);
        tc_json_set_number(view, "more", room == 1 ? untold : 0);
        cJSON *sentences = cJSON_AddArrayToObject(view, "sentences");
        while (waiting->len > 0) {
            g_autoptr(GPtrArray) told = take_sentence(section, waiting);
            cJSON_AddItemToArray(sentences, sentence_view(section, component, told, times));
        }
    }
}

/* In a category of source code, the last component takes the bullets that the others leave. */
static guint room_for(const Section *section, guint index, guint count)
{
    if (!section->category->name)
        return G_MAXUINT;
    return index + 1 == count && is_mostly_source(section->category) ? MAX_BULLETS - index : 1;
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

static void add_bullets(cJSON *view, const Section *section, const GPtrArray *ranked)
{
    /* Other is listed in full, and by area. */
    g_autoptr(GPtrArray) bullets =
        section->category->name
            ? tc_group(ranked, component_of, section, MIN_GROUP, MAX_BULLETS - 1)
            : tc_group(ranked, component_of, section, 1, G_MAXUINT);
    cJSON *list = cJSON_AddArrayToObject(view, "bullets");
    cJSON *components = cJSON_AddArrayToObject(view, "components");
    for (guint i = 0; i < bullets->len; i++) {
        TcGroup *bullet = bullets->pdata[i];
        bullet->name = spelling_of(bullet);
        add_component(list, section, bullet, room_for(section, i, bullets->len));
        if (bullet->name && i < MAX_BULLETS - 1)
            cJSON_AddItemToArray(components, cJSON_CreateString(bullet->name));
    }
    if (!components->child)
        add_scopes(components, section->category->name, ranked);
}

/* A goal is a claim, so a kind that is only a guess does not count towards it. */
static const char *kind_of(const void *item, G_GNUC_UNUSED const void *data)
{
    const TcStory *story = item;
    return tc_kind_name(tc_story_stated_kind(story));
}

static cJSON *mostly_view(const GPtrArray *stories)
{
    g_autoptr(GPtrArray) kinds = tc_group(stories, kind_of, NULL, 1, 1);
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

cJSON *tc_category_view(const TcGroup *category, const TcAreas *areas, const TcLinker *linker)
{
    g_autoptr(GPtrArray) ranked = tc_stories_ranked(category->items);
    g_autoptr(GPtrArray) its_areas = tc_group(ranked, area_of, NULL, 1, G_MAXUINT);
    g_autoptr(GPtrArray) people = tc_stories_people(ranked);
    const TcStory *lead = ranked->pdata[0];
    g_autofree char *lead_quote = lead->touches_source ? tc_story_blurb(lead) : g_strdup(lead->why);
    Section section = {category,   areas,
                       linker,     lead,
                       lead_quote, .gathers_areas = !category->name || its_areas->len > 1};

    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "name", category->name);
    tc_json_set(view, "size", tc_count_view(ranked->len));
    tc_json_set(view, "people", tc_count_view(people->len));
    tc_json_set(view, "mostly", mostly_view(ranked));
    tc_json_set(view, "lead", tc_mention(section.lead, linker));
    add_bullets(view, &section, ranked);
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
