#include "classify/areas.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/reasons.h"
#include "base/text.h"
#include "classify/sample.h"
#include "classify/survey.h"
#include "classify/weights.h"
#include "message/quotes.h"
#include "record/declared.h"
#include <string.h>

/* The weights of the paths and prefixes of areas.json. */
#define PATH_WEIGHT 5
#define PREFIX_WEIGHT 3.5
/* A harness yields to the code that it tests. */
#define TEST_PATH_WEIGHT 0.1
/* Past this many areas, new paths get none of their own. */
#define MAX_AREAS 500
#define MAX_COMPONENT_CHARS 30
/* Of the areas under one heading. */
#define MAX_NAMED 3
/* Those who follow an area hear of any commit that changes this many of its source files. */
#define SEVERAL_FILES 3

typedef struct {
    const char *id; /* its target's name in the cues */
    char *name, *group;
    char *beside; /* the id of the area whose category it shares, if it has no group */
    GPtrArray *paths, *prefixes; /* those of areas.json */
    GPtrArray *former_ids;       /* likewise; the site keeps their addresses */
    TcWeights *components;       /* or NULL */
    int target;
} Area;

struct TcAreas {
    const TcRoles *roles;
    TcLayout *layout;
    TcSurvey *survey;
    TcWeights *weights;
    GPtrArray *list; /* Area, by target number */
    GHashTable *by_id;
    const Area *fallback;
};

static void area_free(void *data)
{
    Area *area = data;
    g_free(area->name);
    g_free(area->group);
    g_free(area->beside);
    g_ptr_array_unref(area->paths);
    g_ptr_array_unref(area->prefixes);
    g_ptr_array_unref(area->former_ids);
    tc_weights_free(area->components);
    g_free(area);
}

static Area *area_named(TcAreas *areas, const char *id)
{
    Area *area = g_hash_table_lookup(areas->by_id, id);
    if (area)
        return area;
    area = g_new0(Area, 1);
    area->target = tc_weights_target(areas->weights, id);
    area->id = tc_weights_target_name(areas->weights, area->target);
    area->paths = g_ptr_array_new_with_free_func(g_free);
    area->prefixes = g_ptr_array_new_with_free_func(g_free);
    area->former_ids = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(areas->list, area);
    g_hash_table_insert(areas->by_id, (void *)area->id, area);
    return area;
}

static void set_text(char **slot, const char *text)
{
    g_free(*slot);
    *slot = tc_text_is_empty(text) ? NULL : g_strdup(text);
}

/* An item that starts with "/" is a path, and one with no slash is a word of a prefix or title. Any
 * other may be either, as net/http is. */
static bool add_component(Area *area, const char *name, const char *value, GError **error)
{
    if (!area->components)
        area->components = tc_weights_new(NULL);
    TcWeights *weights = area->components;
    int target = tc_weights_target(weights, name);
    g_auto(GStrv) items = tc_ini_list(value);
    for (char **item = items; *item; item++) {
        if (strpbrk(*item, "/\\") &&
            !tc_weights_add(weights, target, TC_PLACE_PATH, 3, *item, error))
            return false;
        if (**item != '/' && !(tc_weights_add(weights, target, TC_PLACE_TAG, 4, *item, error) &&
                               tc_weights_add(weights, target, TC_PLACE_NAME, 2, *item, error)))
            return false;
    }
    return true;
}

static bool check_id(const char *id, GError **error)
{
    if (*id && id[strspn(id, G_CSET_a_2_z G_CSET_DIGITS "-_")] == '\0')
        return true;
    return tc_fail_usage(error, "\"%s\" cannot be an area's id: use a to z, digits, - and _", id);
}

static bool visit_area(const char *section, const char *key, const char *value, void *data,
                       GError **error)
{
    static const char component[] = "component ";
    TcAreas *areas = data;
    g_autofree char *id = g_ascii_strdown(section, -1);
    if (!check_id(id, error))
        return false;
    Area *area = area_named(areas, id);
    bool flag = false;
    g_autofree char *bare = tc_ini_bare(value);
    if (g_ascii_strcasecmp(key, "name") == 0) {
        set_text(&area->name, bare);
    } else if (g_ascii_strcasecmp(key, "group") == 0) {
        set_text(&area->group, bare);
    } else if (g_ascii_strcasecmp(key, "fallback") == 0) {
        if (!tc_ini_flag(value, &flag, error))
            return false;
        areas->fallback = flag ? area : areas->fallback;
    } else if (g_ascii_strncasecmp(key, component, strlen(component)) == 0) {
        return tc_ini_check_key(key, value, error) &&
               add_component(area, key + strlen(component), value, error);
    } else {
        return tc_weights_add_line(areas->weights, area->target, key, value, error);
    }
    return true;
}

static bool add_rules(TcAreas *areas, Area *area, TcFeaturePlace place, const GPtrArray *rules,
                      GError **error)
{
    bool are_paths = place == TC_PLACE_PATH;
    double weight = !are_paths                             ? PREFIX_WEIGHT
                    : g_str_equal(area->id, TC_TESTS_AREA) ? TEST_PATH_WEIGHT
                                                           : PATH_WEIGHT;
    for (guint i = 0; i < rules->len; i++) {
        if (!tc_weights_add(areas->weights, area->target, place, weight, rules->pdata[i], error))
            return false;
        g_ptr_array_add(are_paths ? area->paths : area->prefixes, g_strdup(rules->pdata[i]));
    }
    return true;
}

static void warn_of_unknown_keys(const cJSON *entry, const char *id)
{
    static const char *const known[] = {"id",       "name",       "group",  "paths",
                                        "prefixes", "former_ids", "beside", NULL};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, entry) {
        if (!g_strv_contains(known, item->string))
            tc_warn_once("content/areas.json: \"%s\" of \"%s\" does nothing; an area has name, "
                         "group, beside, paths and prefixes",
                         item->string, id);
    }
}

static bool restore_area(TcAreas *areas, const cJSON *entry, GError **error)
{
    g_autofree char *id = g_ascii_strdown(tc_json_string(entry, "id", ""), -1);
    if (!check_id(id, error))
        return false;
    warn_of_unknown_keys(entry, id);
    Area *area = area_named(areas, id);
    if (tc_json_get(entry, "name"))
        set_text(&area->name, tc_json_string(entry, "name", NULL));
    if (tc_json_get(entry, "group"))
        set_text(&area->group, tc_json_string(entry, "group", NULL));
    set_text(&area->beside, tc_json_string(entry, "beside", NULL));
    g_ptr_array_extend_and_steal(area->former_ids, tc_json_strings(entry, "former_ids"));
    static const char *const lists[] = {"paths", "prefixes"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (tc_json_get(entry, lists[i]) && !cJSON_IsArray(tc_json_get(entry, lists[i])))
            return tc_fail_usage(error, "the %s of \"%s\" must be a list in [ ]", lists[i], id);
        g_autoptr(GPtrArray) rules = tc_json_strings(entry, lists[i]);
        if (!add_rules(areas, area, i == 0 ? TC_PLACE_PATH : TC_PLACE_TAG, rules, error))
            return false;
    }
    return true;
}

static bool restore_areas(TcAreas *areas, const cJSON *recorded, GError **error)
{
    const cJSON *entries = tc_json_get(recorded, "areas");
    if (recorded && !cJSON_IsArray(entries))
        return tc_fail_usage(error, "content/areas.json has no list of \"areas\": correct it, or "
                                    "delete it to derive them again");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, entries) {
        if (!restore_area(areas, entry, error)) {
            g_prefix_error(error, "content/areas.json: ");
            return false;
        }
    }
    return true;
}

TcAreas *tc_areas_load(const TcProfile *profile, const TcRoles *roles, const cJSON *recorded,
                       GError **error)
{
    g_autoptr(TcAreas) areas = g_new0(TcAreas, 1);
    areas->roles = roles;
    areas->weights = tc_weights_new(NULL);
    areas->list = g_ptr_array_new_with_free_func(area_free);
    areas->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    areas->layout = tc_layout_load(profile, recorded, error);
    if (!areas->layout || !tc_profile_read(profile, "areas.ini", visit_area, areas, error) ||
        !restore_areas(areas, recorded, error))
        return NULL;
    if (!areas->fallback)
        areas->fallback = area_named(areas, "other");
    return g_steal_pointer(&areas);
}

void tc_areas_free(TcAreas *areas)
{
    if (!areas)
        return;
    tc_survey_free(areas->survey);
    tc_layout_free(areas->layout);
    g_hash_table_unref(areas->by_id);
    g_ptr_array_unref(areas->list);
    tc_weights_free(areas->weights);
    g_free(areas);
}

/* The commit's main source file, if no rule knows any of them; else NULL. */
static const char *unclaimed_path(const TcAreas *areas, const GArray *files)
{
    const TcFeatureFile *largest = NULL;
    for (guint i = 0; i < files->len; i++) {
        const TcFeatureFile *file = &g_array_index(files, TcFeatureFile, i);
        if (file->role != TC_ROLE_SOURCE)
            continue;
        if (tc_path_map_find(tc_weights_paths(areas->weights), file->path, NULL))
            return NULL;
        if (!largest || file->share > largest->share)
            largest = file;
    }
    return largest ? largest->path : NULL;
}

void tc_areas_observe(TcAreas *areas, const TcCommit *commit)
{
    g_autoptr(TcFeatures) features = tc_features_new(areas->roles, commit, NULL);
    if (!unclaimed_path(areas, features->files))
        return;
    if (!areas->survey)
        areas->survey = tc_survey_new(areas->layout);
    tc_survey_add(areas->survey, commit, features->files);
}

/* An area of that id keeps its name and group. A path that no pattern can spell is left out. */
static void adopt(TcAreas *areas, const TcDerivedArea *derived)
{
    bool is_new = !g_hash_table_contains(areas->by_id, derived->id);
    Area *area = area_named(areas, derived->id);
    if (is_new) {
        set_text(&area->name, derived->name);
        set_text(&area->group, derived->group);
        set_text(&area->beside, derived->beside);
    }
    add_rules(areas, area, TC_PLACE_PATH, derived->paths, NULL);
    add_rules(areas, area, TC_PLACE_TAG, derived->prefixes, NULL);
}

void tc_areas_derive(TcAreas *areas)
{
    if (!areas->survey)
        return;
    g_autoptr(GPtrArray) derived = tc_survey_derive(areas->survey);
    for (guint i = 0; i < derived->len; i++)
        adopt(areas, derived->pdata[i]);
    g_clear_pointer(&areas->survey, tc_survey_free);
}

/* A late area joins the group of its folder or topic, but only one that the project has. */
static const char *existing_group(const TcAreas *areas, const char *id, const char *pattern)
{
    g_autofree char *folder = tc_group_of_folder(areas->layout, pattern, NULL);
    const char *wanted = folder ? folder : tc_layout_topic(areas->layout, id);
    for (guint i = 0; wanted && i < areas->list->len; i++) {
        const Area *area = areas->list->pdata[i];
        if (area->group && strcasestr(area->group, wanted))
            return area->group;
    }
    return NULL;
}

void tc_areas_admit(TcAreas *areas, const TcCommit *commit)
{
    g_autoptr(TcFeatures) features = tc_features_new(areas->roles, commit, NULL);
    const char *path = unclaimed_path(areas, features->files);
    if (!path || areas->list->len >= MAX_AREAS)
        return;
    TcPathPart part = tc_layout_part(areas->layout, path, 0);
    g_autofree char *id = tc_path_part_id(path, part);
    if (!id)
        return;
    g_autofree char *written = tc_path_part_spelling(path, part);
    g_autofree char *name = tc_layout_name(areas->layout, written, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) prefixes = g_ptr_array_new();
    g_ptr_array_add(paths, tc_path_part_pattern(areas->layout, path, part));
    g_autofree char *group = g_strdup(existing_group(areas, id, paths->pdata[0]));
    adopt(areas, &(TcDerivedArea){id, name, group, NULL, paths, prefixes, 0});
}

cJSON *tc_areas_to_json(const TcAreas *areas)
{
    cJSON *recorded = cJSON_CreateObject();
    tc_json_set_number(recorded, "format", 1);
    tc_layout_record(areas->layout, recorded);
    cJSON *entries = tc_json_set(recorded, "areas", cJSON_CreateArray());
    for (guint i = 0; i < areas->list->len; i++) {
        const Area *area = areas->list->pdata[i];
        cJSON *entry = tc_json_append_object(entries);
        tc_json_set_string(entry, "id", area->id);
        tc_json_set_string(entry, "name", tc_areas_name(areas, area->id));
        tc_json_set_string(entry, "group", area->group);
        if (area->beside)
            tc_json_set_string(entry, "beside", area->beside);
        tc_json_set_strings(entry, "paths", area->paths);
        tc_json_set_strings(entry, "prefixes", area->prefixes);
        if (area->former_ids->len > 0)
            tc_json_set_strings(entry, "former_ids", area->former_ids);
    }
    return recorded;
}

const char *tc_areas_meant(const TcAreas *areas, const char *typed)
{
    if (g_hash_table_contains(areas->by_id, typed))
        return typed;
    for (guint i = 0; i < areas->list->len; i++) {
        const Area *area = areas->list->pdata[i];
        if (tc_text_same_name(typed, area->id) || tc_text_same_name(typed, area->name) ||
            tc_strings_contain(area->former_ids, typed))
            return area->id;
    }
    return typed;
}

const char *tc_areas_name(const TcAreas *areas, const char *id)
{
    const Area *area = id ? g_hash_table_lookup(areas->by_id, id) : NULL;
    return area && area->name ? area->name : id;
}

void tc_areas_adopt(TcAreas *areas, const char *id, const char *name)
{
    set_text(&area_named(areas, id)->name, name);
}

/* The area that speaks for `id` in reports, or NULL. */
static const Area *host_of(const TcAreas *areas, const char *id)
{
    const Area *area = id ? g_hash_table_lookup(areas->by_id, id) : NULL;
    const Area *host = area && !area->group && area->beside
                           ? g_hash_table_lookup(areas->by_id, area->beside)
                           : NULL;
    return host ? host : area;
}

bool tc_areas_has_group(const TcAreas *areas, const char *id)
{
    return host_of(areas, id) && host_of(areas, id)->group;
}

const char *tc_areas_group(const TcAreas *areas, const char *id)
{
    const Area *host = host_of(areas, id);
    return host && host->group ? host->group : tc_areas_name(areas, host ? host->id : id);
}

char *tc_areas_heading(const TcAreas *areas, const char *const *names)
{
    if (g_strv_length((char **)names) <= MAX_NAMED || !areas->layout->related)
        return g_strjoinv(", ", (char **)names);
    GString *heading = g_string_new(areas->layout->related);
    for (int i = 0; i < MAX_NAMED; i++)
        g_string_replace(heading, (char[]){'{', (char)('1' + i), '}', '\0'}, names[i], 1);
    return g_string_free(heading, FALSE);
}

void tc_areas_find_others(const TcAreas *areas, const char *id, const TcFeatures *features,
                          GPtrArray *ids)
{
    g_autofree guint *counts = g_new0(guint, areas->list->len);
    for (guint i = 0; i < features->files->len; i++) {
        const TcFeatureFile *file = &g_array_index(features->files, TcFeatureFile, i);
        const TcPathRule *rule =
            file->role == TC_ROLE_SOURCE
                ? tc_path_map_find(tc_weights_paths(areas->weights), file->path, NULL)
                : NULL;
        const Area *area = rule ? areas->list->pdata[rule->target] : NULL;
        if (area && ++counts[rule->target] == SEVERAL_FILES && !g_str_equal(area->id, id))
            g_ptr_array_add(ids, g_strdup(area->id));
    }
}

const char *tc_areas_choose(const TcAreas *areas, TcFeatures *features, GPtrArray *reasons)
{
    g_autoptr(TcTally) tally = tc_weights_tally(areas->weights, features);
    int leader = tc_tally_leader(tally, -1);
    if (leader < 0) {
        tc_reasons_add(reasons, "area", NULL, "no cue matches, and [%s] is the fallback",
                       areas->fallback->id);
        return areas->fallback->id;
    }
    tc_tally_explain(tally, leader, "area", reasons);
    tc_tally_explain(tally, tc_tally_leader(tally, leader), "area, runner-up", reasons);
    return tc_weights_target_name(areas->weights, leader);
}

/* What follows the area's own part of a path: the next folder, or a file's stem. */
static char *part_below(const TcAreas *areas, const Area *area, const char *path)
{
    size_t reach = 0;
    const TcPathRule *rule = tc_path_map_find(tc_weights_paths(areas->weights), path, &reach);
    if (!rule || rule->target != area->target)
        return NULL;
    const char *slash = memrchr(path, '/', MIN(reach + 1, strlen(path)));
    TcPathPart part = tc_layout_part(areas->layout, path, slash ? slash + 1 - path : 0);
    g_autofree char *name = g_strndup(path + part.start, part.end - part.start);
    const char *bare = name + strspn(name, "_.");
    bool says_nothing = strlen(bare) < 2 || strlen(bare) > MAX_COMPONENT_CHARS ||
                        g_ascii_strcasecmp(bare, area->id) == 0 ||
                        tc_word_set_has(areas->layout->plain_files, bare, strlen(bare));
    return says_nothing ? NULL : g_strdup(bare);
}

/* The part that holds at least half of the commit's source files in the area. */
static char *component_of_paths(const TcAreas *areas, const Area *area, const GArray *files)
{
    g_autoptr(GHashTable) votes = tc_counts_new();
    int sources = 0;
    for (guint i = 0; i < files->len; i++) {
        const TcFeatureFile *file = &g_array_index(files, TcFeatureFile, i);
        if (file->role != TC_ROLE_SOURCE)
            continue;
        sources++;
        g_autofree char *part = part_below(areas, area, file->path);
        if (part)
            tc_counts_add(votes, part, 1);
    }
    const char *top = tc_counts_top(votes);
    return top && tc_counts_get(votes, top) * 2 >= sources ? g_strdup(top) : NULL;
}

static bool names_a_part(const TcAreas *areas, const Area *area, const char *word)
{
    size_t length = strlen(word);
    return length > 1 && length <= MAX_COMPONENT_CHARS && !strchr(word, ' ') &&
           !tc_names_advisory(word) && g_ascii_isalpha(*word) &&
           g_ascii_strcasecmp(word, area->id) != 0 &&
           !tc_word_set_has(areas->layout->plain_prefixes, word, length) &&
           !tc_word_set_has(areas->layout->plain_folders, word, length);
}

/* In the last prefix that has one, the first word that names neither the area nor a sort of work.
 */
static char *component_of_tags(const TcAreas *areas, const Area *area, const GPtrArray *tags)
{
    for (guint i = tags ? tags->len : 0; i-- > 0;) {
        g_auto(GStrv) words = g_strsplit(tags->pdata[i], "/", -1);
        for (char **word = words; *word; word++)
            if (names_a_part(areas, area, *word))
                return g_strdup(*word);
    }
    return NULL;
}

char *tc_areas_component(const TcAreas *areas, const char *id, TcFeatures *features,
                         const GPtrArray *tags, GPtrArray *reasons)
{
    const Area *area = g_hash_table_lookup(areas->by_id, id);
    if (area->components) {
        g_autoptr(TcTally) tally = tc_weights_tally(area->components, features);
        int leader = tc_tally_leader(tally, -1);
        tc_tally_explain(tally, leader, "component", reasons);
        return leader < 0 ? NULL : g_strdup(tc_weights_target_name(area->components, leader));
    }
    char *tag = component_of_tags(areas, area, tags);
    char *component = tag ? tag : component_of_paths(areas, area, features->files);
    if (component)
        tc_reasons_add(reasons, "component", component, "%s",
                       tag ? "the subject's prefix" : "the next part of most source paths");
    return component;
}
