#include "record/interface.h"
#include <string.h>

static const char *const verbs[] = {"added",   "removed", "renamed", "moved",     "signature",
                                    "default", "type",    "value",   "deprecated"};
static const char *const whats[] = {"requirement", "setting",  "flag",   "option",    "module",
                                    "class",       "struct",   "union",  "interface", "enum",
                                    "type",        "function", "method", "field",     "variant",
                                    "constant",    "variable", "macro"};
static const char *const breakages[] = {NULL, "behaviour", "binary", "source"};

G_STATIC_ASSERT(G_N_ELEMENTS(verbs) == TC_INTERFACE_DEPRECATED + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(whats) == TC_WHAT_MACRO + 1);

static int index_of(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (g_strcmp0(names[i], name) == 0)
            return (int)i;
    return -1;
}

const char *tc_interface_verb_name(TcInterfaceVerb verb)
{
    return verbs[verb];
}

const char *tc_interface_change_verb(const TcInterfaceChange *change)
{
    bool is_raised = change->what == TC_WHAT_REQUIREMENT && change->breaks == TC_BREAKS_SOURCE;
    return is_raised ? "raised" : verbs[change->change];
}

const char *tc_what_name(TcWhat what)
{
    return whats[what];
}

const char *tc_breaks_name(TcBreaks breaks)
{
    return breakages[breaks];
}

bool tc_what_parse(const char *name, TcWhat *what)
{
    int index = index_of(whats, G_N_ELEMENTS(whats), name);
    if (index >= 0)
        *what = index;
    return index >= 0;
}

TcInterfaceChange *tc_interface_change_copy(const TcInterfaceChange *like)
{
    TcInterfaceChange *change = g_memdup2(like, sizeof *like);
    change->name = g_strdup(like->name);
    change->module = g_strdup(like->module);
    change->path = g_strdup(like->path);
    change->before = g_strdup(like->before);
    change->after = g_strdup(like->after);
    change->commit = g_strdup(like->commit);
    return change;
}

void tc_interface_change_free(TcInterfaceChange *change)
{
    if (!change)
        return;
    g_free(change->name);
    g_free(change->module);
    g_free(change->path);
    g_free(change->before);
    g_free(change->after);
    g_free(change->commit);
    g_free(change);
}

const char *tc_interface_change_short_name(const TcInterfaceChange *change)
{
    size_t length = strlen(change->module);
    bool has_module = g_str_has_prefix(change->name, change->module) && change->name[length] == '.';
    return has_module ? change->name + length + 1 : change->name;
}

const char *tc_interface_change_noun(const TcInterfaceChange *change)
{
    const char *ending = strrchr(change->path, '.');
    if (change->what == TC_WHAT_MODULE && ending && ending[1] == 'h' &&
        g_str_has_suffix(change->name, ending))
        return "header";
    return change->what == TC_WHAT_OPTION    ? "build option"
           : change->what == TC_WHAT_VARIANT ? "enum value"
                                             : whats[change->what];
}

GPtrArray *tc_interface_changes_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)tc_interface_change_free);
}

static int compare_changes(gconstpointer one, gconstpointer other)
{
    const TcInterfaceChange *a = *(TcInterfaceChange *const *)one;
    const TcInterfaceChange *b = *(TcInterfaceChange *const *)other;
    int order = (int)b->breaks - (int)a->breaks;
    order = order ? order : (int)MIN(a->what, TC_WHAT_MODULE) - (int)MIN(b->what, TC_WHAT_MODULE);
    order = order ? order : g_strcmp0(a->module, b->module);
    order = order ? order : g_strcmp0(a->name, b->name);
    order = order ? order : (int)a->change - (int)b->change;
    order = order ? order : g_strcmp0(a->before, b->before);
    return order ? order : g_strcmp0(a->after, b->after);
}

void tc_interface_changes_sort(GPtrArray *changes)
{
    g_ptr_array_sort(changes, compare_changes);
}

cJSON *tc_interface_change_to_json(const TcInterfaceChange *change)
{
    cJSON *object = cJSON_CreateObject();
    tc_json_set_string(object, "change", verbs[change->change]);
    tc_json_set_string(object, "what", whats[change->what]);
    tc_json_set_string(object, "name", change->name);
    tc_json_set_string(object, "module", change->module);
    tc_json_set_string(object, "path", change->path);
    tc_json_set_string(object, "before", change->before);
    tc_json_set_string(object, "after", change->after);
    tc_json_set_string(object, "breaks", breakages[change->breaks]);
    tc_json_set_bool(object, "prominent", change->prominent);
    tc_json_set_string(object, "commit", change->commit);
    if (change->unreleased)
        tc_json_set_bool(object, "unreleased", true);
    return object;
}

cJSON *tc_interface_changes_to_json(const GPtrArray *changes)
{
    cJSON *array = cJSON_CreateArray();
    for (guint i = 0; changes && i < changes->len; i++)
        cJSON_AddItemToArray(array, tc_interface_change_to_json(changes->pdata[i]));
    return array;
}

static TcInterfaceChange *from_json(const cJSON *object)
{
    int verb = index_of(verbs, G_N_ELEMENTS(verbs), tc_json_string(object, "change", ""));
    int breaks =
        index_of(breakages, G_N_ELEMENTS(breakages), tc_json_string(object, "breaks", NULL));
    TcWhat what;
    if (verb < 0 || !tc_what_parse(tc_json_string(object, "what", ""), &what) ||
        !tc_json_string(object, "name", NULL))
        return NULL;
    TcInterfaceChange *change = g_new(TcInterfaceChange, 1);
    *change = (TcInterfaceChange){
        .change = verb,
        .what = what,
        .name = g_strdup(tc_json_string(object, "name", "")),
        .module = g_strdup(tc_json_string(object, "module", "")),
        .path = g_strdup(tc_json_string(object, "path", "")),
        .before = g_strdup(tc_json_string(object, "before", NULL)),
        .after = g_strdup(tc_json_string(object, "after", NULL)),
        .breaks = MAX(breaks, TC_BREAKS_NOTHING),
        .prominent = tc_json_bool(object, "prominent"),
        .commit = g_strdup(tc_json_string(object, "commit", NULL)),
        .unreleased = tc_json_bool(object, "unreleased"),
    };
    return change;
}

GPtrArray *tc_interface_changes_from_json(const cJSON *array)
{
    GPtrArray *changes = tc_interface_changes_new();
    const cJSON *object;
    cJSON_ArrayForEach (object, array) {
        TcInterfaceChange *change = from_json(object);
        if (change)
            g_ptr_array_add(changes, change);
    }
    return changes;
}
