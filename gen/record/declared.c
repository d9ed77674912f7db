#include "record/declared.h"
#include "base/pattern.h"
#include "base/text.h"

enum { MAX_ADVISORIES = 500 };

static void free_step(void *step)
{
    g_free(((TcDeclaredStep *)step)->title);
    g_free(step);
}

TcDeclared *tc_declared_new(void)
{
    TcDeclared *declared = g_new0(TcDeclared, 1);
    declared->notes = g_ptr_array_new_with_free_func(g_free);
    declared->steps = g_ptr_array_new_with_free_func(free_step);
    declared->advisories = g_ptr_array_new_with_free_func(g_free);
    return declared;
}

void tc_declared_free(TcDeclared *declared)
{
    if (!declared)
        return;
    g_ptr_array_unref(declared->notes);
    g_ptr_array_unref(declared->steps);
    g_ptr_array_unref(declared->advisories);
    g_free(declared->entry);
    g_free(declared->version);
    g_free(declared);
}

void tc_declared_add_step(TcDeclared *declared, TcKind kind, const char *title)
{
    TcDeclaredStep *step = g_new(TcDeclaredStep, 1);
    *step = (TcDeclaredStep){kind, g_strdup(title)};
    g_ptr_array_add(declared->steps, step);
}

bool tc_declared_is_empty(const TcDeclared *declared)
{
    return declared->kind == TC_KIND_NONE && !declared->breaks && !declared->unlisted &&
           declared->steps->len + declared->advisories->len == 0 && !declared->entry &&
           !declared->version;
}

cJSON *tc_declared_to_json(const TcDeclared *declared)
{
    cJSON *json = cJSON_CreateObject();
    tc_json_set_string(json, "kind", tc_kind_name(declared->kind));
    tc_json_set_bool(json, "breaks", declared->breaks);
    tc_json_set_bool(json, "unlisted", declared->unlisted);
    tc_json_set_strings(json, "notes", declared->notes);
    tc_json_set_strings(json, "advisories", declared->advisories);
    tc_json_set_string(json, "entry", declared->entry);
    tc_json_set_string(json, "version", declared->version);
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    for (guint i = 0; i < declared->steps->len; i++) {
        const TcDeclaredStep *step = declared->steps->pdata[i];
        cJSON *item = tc_json_append_object(steps);
        tc_json_set_string(item, "kind", tc_kind_name(step->kind));
        tc_json_set_string(item, "title", step->title);
    }
    return json;
}

TcDeclared *tc_declared_from_json(const cJSON *json)
{
    TcDeclared *declared = tc_declared_new();
    declared->kind = tc_kind_parse(tc_json_string(json, "kind", NULL));
    declared->breaks = tc_json_bool(json, "breaks");
    declared->unlisted = tc_json_bool(json, "unlisted");
    g_ptr_array_extend_and_steal(declared->notes, tc_json_strings(json, "notes"));
    g_ptr_array_extend_and_steal(declared->advisories, tc_json_strings(json, "advisories"));
    declared->entry = g_strdup(tc_json_string(json, "entry", NULL));
    declared->version = g_strdup(tc_json_string(json, "version", NULL));
    const cJSON *step = NULL;
    cJSON_ArrayForEach (step, tc_json_get(json, "steps"))
        tc_declared_add_step(declared, tc_kind_parse(tc_json_string(step, "kind", NULL)),
                             tc_json_string(step, "title", ""));
    return declared;
}

void tc_advisories_find(const char *text, GPtrArray *advisories)
{
    static GRegex *slot;
    if (!strstr(text, "CVE-") && !strstr(text, "GHSA-") && !strstr(text, "SEC-"))
        return;
    const GRegex *identifier = tc_pattern_once(&slot, TC_ADVISORY_PATTERN, G_REGEX_RAW);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(identifier, text, 0, &match);
         g_match_info_matches(match) && advisories->len < MAX_ADVISORIES;
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        if (!tc_strings_contain(advisories, found))
            g_ptr_array_add(advisories, g_steal_pointer(&found));
    }
}

bool tc_names_advisory(const char *text)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    tc_advisories_find(text, found);
    return found->len > 0;
}
