#include "content/show.h"
#include "base/error.h"
#include "base/file.h"
#include "base/own_files.h"
#include "base/text.h"
#include "content/forges.h"
#include "record/page.h"

cJSON *tc_content_read_json(const char *path, GError **error)
{
    g_autofree char *text = tc_file_read_text(path, error);
    if (!text || !tc_content_check_merged(text, path, error))
        return NULL;
    g_autoptr(cJSON) object = tc_json_parse(text, path, NULL, error);
    return object && tc_content_check_format(object, path, error) ? g_steal_pointer(&object) : NULL;
}

static bool read_day(const cJSON *stored, const char *key, const char *path, TcDay *day,
                     GError **error)
{
    const char *text = tc_json_string(stored, key, NULL);
    if (!text || tc_day_parse(text, day, error))
        return true;
    g_prefix_error(error, "%s: %s: ", path, key);
    return false;
}

static cJSON *copy_object(const cJSON *stored, const char *key)
{
    const cJSON *value = tc_json_get(stored, key);
    return cJSON_IsObject(value) ? cJSON_Duplicate(value, true) : cJSON_CreateObject();
}

bool tc_show_read(TcShow *show, const cJSON *stored, const char *path, GError **error)
{
    show->stored = cJSON_IsObject(stored) ? cJSON_Duplicate(stored, true) : cJSON_CreateObject();
    show->repositories = copy_object(stored, "repositories");
    show->id = g_strdup(tc_json_string(stored, "id", NULL));
    show->name = g_strdup(tc_json_string(stored, "name", NULL));
    show->branch = g_strdup(tc_json_string(stored, "branch", NULL));
    show->former_forges = tc_forges_read(stored, &show->forge);
    show->timezone = g_strdup(tc_json_string(stored, "timezone", NULL));
    show->podcast_guid = g_strdup(tc_json_string(stored, "podcast_guid", NULL));
    show->former_names = copy_object(stored, "former_names");
    show->settings = copy_object(stored, "settings");
    return read_day(stored, "since", path, &show->since, error) &&
           read_day(stored, "closed_through", path, &show->closed_through, error);
}

bool tc_show_load(TcShow *show, const char *path, GError **error)
{
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(cJSON) stored = exists ? tc_content_read_json(path, error) : NULL;
    if ((exists && !stored) || !tc_show_read(show, stored, path, error))
        return false;
    if (exists && !show->id)
        return tc_fail(error,
                       "%s has no \"id\"; restore it, or if this folder is another tool's, "
                       "choose a new one with -C",
                       path);
    return true;
}

static void set_day(cJSON *stored, const char *key, TcDay day)
{
    tc_json_set_string(stored, key, day == TC_NO_DAY ? NULL : tc_day_iso(day).text);
}

static void set_unless_empty(cJSON *stored, const char *key, const cJSON *object)
{
    if (object->child)
        tc_json_set(stored, key, cJSON_Duplicate(object, true));
    else
        cJSON_DeleteItemFromObjectCaseSensitive(stored, key);
}

char *tc_show_print(TcShow *show, bool is_misread)
{
    cJSON *stored = show->stored;
    g_autoptr(cJSON) before = cJSON_Duplicate(stored, true);
    tc_json_set_number(stored, "format",
                       is_misread || show->repositories->child ||
                               tc_forge_is_misread(&show->forge) ||
                               tc_json_get(show->settings, "source")
                           ? TC_NEWEST_FORMAT
                           : TC_CONTENT_FORMAT);
    tc_json_set_string(stored, "id", show->id);
    tc_json_set_string(stored, "name", show->name);
    tc_json_set_string(stored, "branch", show->branch);
    tc_forges_write(stored, &show->forge, show->former_forges);
    tc_json_set_string(stored, "timezone", show->timezone);
    tc_json_set_string(stored, "podcast_guid", show->podcast_guid);
    set_day(stored, "since", show->since);
    set_day(stored, "closed_through", show->closed_through);
    set_unless_empty(stored, "former_names", show->former_names);
    set_unless_empty(stored, "settings", show->settings);
    set_unless_empty(stored, "repositories", show->repositories);
    return !show->id || cJSON_Compare(before, stored, true) ? NULL : tc_json_print_pretty(stored);
}

cJSON *tc_show_of_repository(TcShow *show)
{
    static const char *const of_whole[] = {"format",         "timezone",     "podcast_guid",
                                           "closed_through", "former_names", "repositories"};
    g_free(tc_show_print(show, false));
    cJSON *own = cJSON_Duplicate(show->stored, true);
    for (size_t i = 0; i < G_N_ELEMENTS(of_whole); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(own, of_whole[i]);
    return own;
}

static bool is_lent(const TcConfig *config, const char *section, const char *key)
{
    if (!config->has_file)
        return tc_config_is_recorded(section, key);
    return g_str_equal(section, "source") && g_str_equal(key, "paths") &&
           !config->several.sections->child &&
           !tc_json_get(tc_json_get(config->recorded, section), key);
}

bool tc_show_lend_settings(TcConfig *config, GError **error)
{
    g_autofree char *path = g_build_filename(config->content_folder, TC_SHOW_FILE, NULL);
    /* Whatever is wrong with the file is said by the command that opens the record. */
    g_autoptr(cJSON) stored = tc_content_read_json(path, NULL);
    const cJSON *section = NULL, *setting = NULL;
    cJSON_ArrayForEach (section, tc_json_get(stored, "settings")) {
        cJSON_ArrayForEach (setting, section) {
            if (!section->string || !setting->string || !cJSON_IsString(setting) ||
                !is_lent(config, section->string, setting->string) ||
                tc_config_set(config, section->string, setting->string, setting->valuestring,
                              config->folder, error))
                continue;
            g_prefix_error(error, "%s: %s: ", path, setting->string);
            return false;
        }
    }
    return true;
}

bool tc_show_lend_own_settings(const TcShow *own, TcConfig *config, GError **error)
{
    static const char *const keys[] = {"paths", "releases", "tell"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *value = tc_json_string(tc_json_get(own->settings, "source"), keys[i], NULL);
        bool is_set =
            g_strv_contains(config->several.given, keys[i]) ||
            (config->has_file && (!g_str_equal(keys[i], "paths") ||
                                  tc_json_get(tc_json_get(config->recorded, "source"), keys[i])));
        if (!value || is_set)
            continue;
        tc_config_forget(config, keys[i]);
        if (!tc_config_set_own(config, keys[i], value, error)) {
            g_prefix_error(error, "content/" TC_SHOW_FILE ": %s: ", keys[i]);
            return false;
        }
    }
    return true;
}

void tc_show_clear(TcShow *show)
{
    g_free(show->id);
    g_free(show->name);
    g_free(show->branch);
    tc_forge_clear(&show->forge);
    g_clear_pointer(&show->former_forges, g_array_unref);
    g_free(show->timezone);
    g_free(show->podcast_guid);
    cJSON_Delete(show->former_names);
    cJSON_Delete(show->settings);
    cJSON_Delete(show->repositories);
    cJSON_Delete(show->stored);
}

char *tc_show_make_id(const char *seed)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1);
    /* RFC 9562's version 8, which is for a hash of one's own. */
    return g_strdup_printf("%.8s-%.4s-8%.3s-a%.3s-%.12s", hash, hash + 8, hash + 13, hash + 17,
                           hash + 20);
}

void tc_show_note_rename(TcShow *show, const char *old_slug, const char *new_name)
{
    g_autofree char *new_slug = tc_text_slug(new_name);
    cJSON_DeleteItemFromObjectCaseSensitive(show->former_names, new_slug);
    cJSON *earlier = NULL;
    cJSON_ArrayForEach (earlier, show->former_names) {
        g_autofree char *slug = cJSON_IsString(earlier) ? tc_text_slug(earlier->valuestring) : NULL;
        if (g_strcmp0(slug, old_slug) == 0)
            cJSON_SetValuestring(earlier, new_name);
    }
    tc_json_set_string(show->former_names, old_slug, new_name);
}
