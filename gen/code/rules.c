#include "code/rules.h"
#include "base/error.h"
#include "base/pattern.h"
#include <string.h>

enum { ANYWHERE, AT_TOP, FILES, LIST_COUNT };
static const char *const list_keys[] = {"private_anywhere", "private_at_top", "private_files"};

struct TcCodeRules {
    GPtrArray *public_paths;      /* GRegex */
    GPtrArray *lists[LIST_COUNT]; /* GPatternSpec */
};

static bool read_list(const char *section, const char *key, const char *value, void *data,
                      GError **error)
{
    TcCodeRules *rules = data;
    for (int i = 0; i < LIST_COUNT; i++) {
        if (g_ascii_strcasecmp(section, "scope") != 0 || g_ascii_strcasecmp(key, list_keys[i]) != 0)
            continue;
        g_auto(GStrv) names = tc_ini_list(value);
        if (!*names)
            g_ptr_array_set_size(rules->lists[i], 0);
        for (char **name = names; *name; name++)
            g_ptr_array_add(rules->lists[i], g_pattern_spec_new(*name));
        return true;
    }
    return tc_fail_usage(error, "unknown key \"%s\" in [%s]", key, section);
}

static bool read_public_path(const char *section, const char *key, const char *value, void *data,
                             GError **error)
{
    TcCodeRules *rules = data;
    if (!g_str_equal(section, "scope") || !g_str_equal(key, "public_path"))
        return true;
    if (!*value) {
        g_ptr_array_set_size(rules->public_paths, 0);
        return true;
    }
    GRegex *pattern = tc_ini_pattern(value, G_REGEX_RAW, error);
    if (pattern)
        g_ptr_array_add(rules->public_paths, pattern);
    return pattern != NULL;
}

TcCodeRules *tc_code_rules_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcCodeRules) rules = g_new(TcCodeRules, 1);
    rules->public_paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (int i = 0; i < LIST_COUNT; i++)
        rules->lists[i] = g_ptr_array_new_with_free_func((GDestroyNotify)g_pattern_spec_free);
    if (!tc_profile_read(profile, "code.ini", read_list, rules, error) ||
        !tc_profile_read(profile, "updates.ini", read_public_path, rules, error))
        return NULL;
    return g_steal_pointer(&rules);
}

void tc_code_rules_free(TcCodeRules *rules)
{
    if (!rules)
        return;
    g_ptr_array_unref(rules->public_paths);
    for (int i = 0; i < LIST_COUNT; i++)
        g_ptr_array_unref(rules->lists[i]);
    g_free(rules);
}

static bool is_listed(const GPtrArray *list, const char *name)
{
    for (guint i = 0; i < list->len; i++)
        if (g_pattern_spec_match_string(list->pdata[i], name))
            return true;
    return false;
}

bool tc_code_rules_offer(const TcCodeRules *rules, const char *path, bool by_default)
{
    for (guint i = 0; i < rules->public_paths->len; i++)
        if (tc_pattern_matches(rules->public_paths->pdata[i], path))
            return true;
    return by_default && rules->public_paths->len == 0;
}

bool tc_code_rules_exclude(const TcCodeRules *rules, const char *path, const char *project)
{
    if (tc_code_rules_offer(rules, path, false))
        return false;
    size_t inside = *project ? strlen(project) + 1 : 0;
    for (const char *at = path;;) {
        const char *end = strchrnul(at, '/');
        g_autofree char *name = g_strndup(at, end - at);
        if (!*end)
            return is_listed(rules->lists[FILES], name);
        if (is_listed(rules->lists[ANYWHERE], name) ||
            ((at == path || at == path + inside) && is_listed(rules->lists[AT_TOP], name)))
            return true;
        at = end + 1;
    }
}
