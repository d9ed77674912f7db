#include "base/repositories.h"
#include "base/error.h"
#include "base/remote.h"
#include "base/text.h"
#include <string.h>

bool tc_config_names_repositories(const TcConfig *config)
{
    return config->several.sections->child || config->several.operands;
}

/* The last `count` parts of a path or address that say anything, joined by "-". */
static char *name_of(const char *location, guint count)
{
    static const char *const anonymous[] = {"", ".git", ".bare", "_git", NULL};
    g_auto(GStrv) parts = g_strsplit_set(location, "/:", -1);
    GString *name = g_string_new(NULL);
    for (guint i = g_strv_length(parts); count > 0 && i-- > 0;) {
        if (g_strv_contains(anonymous, parts[i]) || strchr(parts[i], '@'))
            continue;
        size_t length =
            strlen(parts[i]) - (g_str_has_suffix(parts[i], ".git") ? strlen(".git") : 0);
        g_string_prepend_len(g_string_prepend(name, name->len ? "-" : ""), parts[i],
                             (gssize)length);
        count--;
    }
    g_autofree char *bytes = g_string_free(name, false);
    return tc_text_clean(bytes, -1);
}

/* The shortest name that tells the operand at `index` from the others, whatever their order. */
static char *name_apart(char **operands, guint index, GError **error)
{
    for (guint count = 1; count <= strlen(operands[index]); count++) {
        g_autofree char *name = name_of(operands[index], count);
        bool is_shared = false;
        for (guint i = 0; operands[i] && !is_shared; i++) {
            g_autofree char *other = name_of(operands[i], count);
            is_shared = i != index && g_ascii_strcasecmp(name, other) == 0;
        }
        if (!is_shared)
            return g_steal_pointer(&name);
    }
    g_autofree char *name = name_of(operands[index], 1);
    tc_fail_usage(error, "the repository %s is given twice", name);
    return NULL;
}

/* The setting that can be true of one repository only, or NULL. */
static const char *setting_of_one(const TcConfig *config)
{
    return config->forge.github.repo ? "[github] repo" : config->forge.url ? "[forge] url" : NULL;
}

static bool add_operands(GPtrArray *list, const TcConfig *config, GError **error)
{
    if (setting_of_one(config))
        return tc_fail_usage(
            error, "%s is for one repository; give each a section [repo NAME] in " TC_CONFIG_FILE,
            setting_of_one(config));
    char **operands = config->several.operands;
    for (guint i = 0; operands[i]; i++) {
        g_autofree char *name = name_apart(operands, i, error);
        if (!name)
            return false;
        TcConfig *own = tc_config_copy(config, name);
        g_ptr_array_add(list, own);
        if (!tc_config_set(own, "source", "repo", operands[i], config->folder, error))
            return false;
    }
    return true;
}

static bool add_section(GPtrArray *list, const TcConfig *config, const cJSON *section,
                        GError **error)
{
    TcConfig *own = tc_config_copy(config, section->string);
    g_ptr_array_add(list, own);
    own->several.is_section = true;
    g_clear_pointer(&own->source.repo, g_free);
    g_clear_pointer(&own->forge.github.repo, g_free);
    g_clear_pointer(&own->forge.url, g_free);
    const char *const *given = config->several.given;
    if (config->source.repo && !g_strv_contains(given, "branch"))
        g_clear_pointer(&own->source.branch, g_free);
    if ((config->source.repo || tc_json_get(section, "paths")) && !g_strv_contains(given, "paths"))
        tc_config_forget(own, "paths");
    const cJSON *setting = NULL;
    cJSON_ArrayForEach (setting, section)
        if (!g_strv_contains(given, setting->string) &&
            !tc_config_set_own(own, setting->string, setting->valuestring, error))
            return false;
    return own->source.repo ||
           tc_fail_usage(error, TC_CONFIG_FILE ": [repo %s] needs \"repo = PATH or URL\"",
                         section->string);
}

static bool check_distinct(const GPtrArray *list, GError **error)
{
    for (guint i = 0; i < list->len; i++) {
        for (guint j = 0; j < i; j++) {
            const TcConfig *one = list->pdata[j], *other = list->pdata[i];
            if (g_ascii_strcasecmp(one->several.name, other->several.name) == 0)
                return tc_fail_usage(error,
                                     TC_CONFIG_FILE ": two repositories are called %s; name "
                                                    "each in a section [repo NAME] of its own",
                                     one->several.name);
        }
    }
    return true;
}

static bool add_from_file(GPtrArray *list, const TcConfig *config, GError **error)
{
    if (config->source.repo || !config->several.sections->child) {
        g_autofree char *name =
            name_of(config->source.repo ? config->source.repo : config->folder, 1);
        g_ptr_array_add(list, tc_config_copy(config, name));
    } else if (setting_of_one(config)) {
        return tc_fail_usage(
            error, TC_CONFIG_FILE ": %s is for one repository; move it to that one's section",
            setting_of_one(config));
    }
    const cJSON *section = NULL;
    cJSON_ArrayForEach (section, config->several.sections)
        if (!add_section(list, config, section, error))
            return false;
    return check_distinct(list, error);
}

GPtrArray *tc_config_repositories(const TcConfig *config, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)tc_config_free);
    if (!(config->several.operands ? add_operands : add_from_file)(list, config, error))
        return NULL;
    for (guint i = list->len; config->several.only && i-- > 0;)
        if (!g_str_equal(((const TcConfig *)list->pdata[i])->several.name, config->several.only))
            g_ptr_array_remove_index(list, i);
    return g_steal_pointer(&list);
}

static char *whole_location(const char *typed)
{
    return tc_repo_is_url(typed) ? g_strdup(typed) : g_canonicalize_filename(typed, NULL);
}

bool tc_config_choose_repository(TcConfig *config, const char *typed)
{
    g_autoptr(GPtrArray) list =
        tc_config_names_repositories(config) ? tc_config_repositories(config, NULL) : NULL;
    g_autofree char *location = whole_location(typed);
    for (guint i = 0; list && i < list->len && !config->several.only; i++) {
        const TcConfig *own = list->pdata[i];
        if (g_ascii_strcasecmp(own->several.name, typed) == 0 ||
            g_str_equal(own->source.repo, location))
            config->several.only = g_strdup(own->several.name);
    }
    return config->several.only != NULL;
}

void tc_config_replace_repositories(TcConfig *config, char *const *typed)
{
    cJSON_Delete(config->several.sections);
    config->several.sections = cJSON_CreateObject();
    g_clear_pointer(&config->several.operands, g_strfreev);
    g_clear_pointer(&config->source.repo, g_free);
    g_autoptr(GStrvBuilder) locations = g_strv_builder_new();
    for (char *const *each = typed; *each; each++) {
        g_autofree char *location = whole_location(*each);
        g_strv_builder_add(locations, location);
    }
    if (typed[0] && typed[1])
        config->several.operands = g_strv_builder_end(locations);
}
