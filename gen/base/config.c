#include "base/config.h"
#include "base/error.h"
#include "base/file.h"
#include "base/ini.h"
#include "base/json.h"
#include "base/own_files.h"
#include "base/pattern.h"
#include "base/remote.h"
#include "base/setting.h"
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool tc_config_is_recorded(const char *section, const char *key)
{
    const TcSetting *setting = tc_setting_find(section, key, NULL);
    return setting && setting->is_recorded;
}

static void record_setting(TcConfig *config, const TcSetting *setting, const char *value)
{
    cJSON *section = tc_json_get(config->recorded, setting->section);
    section = section ? section : cJSON_AddObjectToObject(config->recorded, setting->section);
    tc_json_take_string(section, setting->key,
                        tc_setting_is_list(setting)
                            ? g_strjoinv(", ", *(GStrv *)tc_setting_field(config, setting))
                            : g_strdup(value));
}

bool tc_config_set(TcConfig *config, const char *section, const char *key, const char *value,
                   const char *relative_to, GError **error)
{
    const TcSetting *setting = tc_setting_find(section, key, error);
    if (!setting ||
        !setting->read(setting, tc_setting_field(config, setting), value, relative_to, error))
        return false;
    if (setting->is_recorded)
        record_setting(config, setting, value);
    return true;
}

bool tc_config_set_own(TcConfig *config, const char *key, const char *value, GError **error)
{
    const TcSetting *setting = tc_setting_find_own(key, error);
    return setting &&
           tc_config_set(config, setting->section, setting->key, value, config->folder, error);
}

void tc_config_forget(TcConfig *config, const char *key)
{
    const TcSetting *setting = tc_setting_find_own(key, NULL);
    if (tc_setting_is_list(setting)) {
        GStrv *list = tc_setting_field(config, setting);
        g_strfreev(*list);
        *list = g_new0(char *, 1);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(tc_json_get(config->recorded, setting->section), key);
}

TcConfig *tc_config_copy(const TcConfig *whole, const char *name)
{
    TcConfig *config = g_memdup2(whole, sizeof *whole);
    for (const TcSetting *setting = tc_settings; setting < tc_settings + tc_setting_count;
         setting++) {
        void *field = tc_setting_field(config, setting);
        if (tc_setting_is_list(setting))
            *(GStrv *)field = g_strdupv(*(GStrv *)field);
        else if (tc_setting_is_text(setting))
            *(char **)field = g_strdup(*(char **)field);
    }
    config->content_folder = g_strdup(whole->content_folder);
    config->cache_folder = g_strdup(whole->cache_folder);
    config->recorded = cJSON_CreateObject();
    const char *paths = tc_json_string(tc_json_get(whole->recorded, "source"), "paths", NULL);
    if (paths)
        tc_json_set_string(cJSON_AddObjectToObject(config->recorded, "source"), "paths", paths);
    config->several.whole = whole;
    config->several.name = g_strdup(name);
    return config;
}

typedef struct {
    TcConfig *config;
    bool *seen; /* by place in tc_settings */
} FileReading;

/* Checks a line of [repo NAME] now, while its place is known, and keeps it for later. */
static bool read_own_line(TcConfig *config, const char *name, const char *key, const char *typed,
                          GError **error)
{
    static GRegex *shape;
    if (!tc_pattern_matches(tc_pattern_once(&shape, "^\\w[\\w .+/-]{0,39}$", 0), name))
        return tc_fail_usage(error,
                             "a repository's section is [repo NAME], with a name of at most 40 "
                             "letters, digits, spaces and .+/-");
    const TcSetting *setting = tc_setting_find_own(key, error);
    if (!setting)
        return false;
    g_autofree char *value = tc_setting_meant_value(setting, typed, config->folder);
    cJSON *section = cJSON_GetObjectItem(config->several.sections, name);
    section = section ? section : cJSON_AddObjectToObject(config->several.sections, name);
    const char *own_key = g_str_equal(setting->section, "github") ? "github" : setting->key;
    if (!*value)
        return true;
    if (tc_json_get(section, own_key) && !tc_setting_is_list(setting))
        return tc_fail_usage(error, "[repo %s] %s is set twice; keep one", name, key);
    cJSON_AddStringToObject(section, own_key, value);
    g_autoptr(TcConfig) trial = tc_config_copy(config, name);
    if (tc_config_set_own(trial, own_key, value, error))
        return true;
    g_prefix_error(error, "%s: ", key);
    return false;
}

static bool read_line(const char *section, const char *key, const char *typed, void *data,
                      GError **error)
{
    FileReading *reading = data;
    static GRegex *own_section;
    g_autofree char *name = tc_pattern_capture(
        tc_pattern_once(&own_section, "^repo(?:sitory)?\\b[\\s:.]*\"?(.*?)\"?\\s*$",
                        G_REGEX_CASELESS),
        section, 1);
    if (name)
        return read_own_line(reading->config, name, key, typed, error);
    const TcSetting *setting = tc_setting_find(section, key, error);
    if (!setting)
        return false;
    g_autofree char *value = tc_setting_meant_value(setting, typed, reading->config->folder);
    if (!*value)
        return true;
    if (reading->seen[setting - tc_settings] && !tc_setting_is_list(setting))
        return tc_fail_usage(error, "[%s] %s is set twice; keep one", section, key);
    reading->seen[setting - tc_settings] = true;
    if (tc_config_set(reading->config, section, key, value, reading->config->folder, error))
        return true;
    g_prefix_error(error, "%s: ", key);
    return false;
}

static bool read_clock(gint64 *now, GError **error)
{
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    *now = g_get_real_time() / G_USEC_PER_SEC;
    return !epoch || !*epoch || g_ascii_string_to_signed(epoch, 10, 0, G_MAXINT64 / 2, now, NULL) ||
           tc_fail_usage(error, "SOURCE_DATE_EPOCH is \"%s\", not a number of seconds", epoch);
}

char *tc_config_last_repo_path(const TcConfig *config)
{
    return g_build_filename(config->cache_folder, "repository", NULL);
}

/* A note that is damaged does not count, nor one that names only a folder that is gone. */
static void recall_repos(TcConfig *config)
{
    g_autofree char *path = tc_config_last_repo_path(config);
    g_autofree char *repo = tc_file_read_text(path, NULL);
    if (repo && strchr(g_strchomp(repo), '\n'))
        config->several.operands = g_strsplit(repo, "\n", -1);
    else if (repo && (tc_repo_is_url(repo) || g_file_test(repo, G_FILE_TEST_IS_DIR)))
        config->source.repo = g_steal_pointer(&repo);
}

bool tc_config_name_api(TcConfig *config, const char *url, GError **error)
{
    const TcSetting *setting = tc_setting_find("forge", "api_url", NULL);
    return setting->read(setting, &config->forge.named_url, url, NULL, error);
}

/* The name of a file in `folder` that was surely meant as the settings, or NULL. */
static char *find_near_miss(const char *folder)
{
    static GRegex *shape;
    tc_pattern_once(&shape, "^\\.?trunk-?cast\\.(ini(\\.txt|\\.ini|\\s*)|cfg|conf)$",
                    G_REGEX_RAW | G_REGEX_CASELESS);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (!g_str_equal(name, TC_CONFIG_FILE) && tc_pattern_matches(shape, name))
            return g_strdup(name);
    return NULL;
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *tc_config_find_folder(const char *folder)
{
    g_autofree char *at = g_canonicalize_filename(folder, NULL);
    struct stat start, status;
    if (stat(at, &start) != 0)
        return g_strdup(folder);
    /* As for git, a folder of another user's ends the search. */
    for (bool first = true; stat(at, &status) == 0 && status.st_uid == start.st_uid;
         first = false) {
        g_autofree char *near_miss = find_near_miss(at);
        if (near_miss || holds(at, TC_CONFIG_FILE) || holds(at, "content/" TC_SHOW_FILE))
            return g_strdup(first ? folder : at);
        if (holds(at, ".git") || g_str_equal(at, "/") || (status.st_mode & S_ISVTX))
            break;
        g_autofree char *below = at;
        at = g_path_get_dirname(below);
    }
    return g_strdup(folder);
}

/* A CI job knows some addresses, which count unless the file says otherwise. */
static bool read_variable(TcConfig *config, const char *variable, const char *section,
                          const char *key, const char *below, GError **error)
{
    const char *value = g_getenv(variable);
    if (!value || !*value)
        return true;
    g_autofree char *url = g_build_path("/", value, below, NULL);
    if (tc_config_set(config, section, key, url, NULL, error))
        return true;
    g_prefix_error(error, "%s: ", variable);
    return false;
}

static void complete_model(TcConfig *config)
{
    /* Ollama cuts a prompt silently at 4,096 tokens, and hosted services take far more. */
    enum { OWN_SERVER_BUDGET = 6000, HOSTED_BUDGET = 24000 };
    bool is_hosted = config->model.url && g_ascii_strncasecmp(config->model.url, "https:", 6) == 0;
    if (!config->model.budget)
        config->model.budget = is_hosted ? HOSTED_BUDGET : OWN_SERVER_BUDGET;
    if (!config->model.judge)
        config->model.judge = g_strdup(config->model.name);
}

TcConfig *tc_config_load(const char *folder, GError **error)
{
    g_autoptr(TcConfig) config = g_new0(TcConfig, 1);
    config->folder = g_canonicalize_filename(folder, NULL);
    config->content_folder = g_build_filename(config->folder, "content", NULL);
    config->site_folder = g_build_filename(config->folder, "site", NULL);
    config->cache_folder = g_build_filename(config->folder, ".trunkcast", NULL);
    config->templates_folder = g_build_filename(config->folder, "templates", NULL);
    config->source.withhold = g_new0(char *, 1);
    config->source.tell = g_new0(char *, 1);
    config->source.paths = g_new0(char *, 1);
    config->several.sections = cJSON_CreateObject();
    config->recorded = cJSON_CreateObject();
    config->jobs = (int)g_get_num_processors();
    for (const TcSetting *setting = tc_settings; setting < tc_settings + tc_setting_count;
         setting++) {
        if (setting->fallback)
            setting->read(setting, tc_setting_field(config, setting), setting->fallback, NULL,
                          NULL);
    }
    if (!read_clock(&config->now, error) ||
        !read_variable(config, "GITHUB_API_URL", "github", "api_url", NULL, error))
        return NULL;
    g_autofree char *near_miss = find_near_miss(config->folder);
    if (near_miss) {
        tc_fail_usage(error,
                      "%s/%s is not read, since settings belong in " TC_CONFIG_FILE
                      "; rename or delete it",
                      config->folder, near_miss);
        return NULL;
    }

    g_autofree char *path = g_build_filename(folder, TC_CONFIG_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *text = tc_file_read_text(path, error);
        g_autofree bool *seen = g_new0(bool, tc_setting_count);
        FileReading reading = {config, seen};
        config->has_file = true;
        if (!text || !tc_ini_parse(text, path, read_line, &reading, error))
            return NULL;
    }
    if (!config->site.base_url && !read_variable(config, "TRUNKCAST_DEFAULT_BASE_URL", "site",
                                                 "base_url", config->deploy.folder, error))
        return NULL;
    if (!config->model.url != !config->model.name) {
        tc_fail_usage(error, "%s: [model] needs both url and name, or neither", path);
        return NULL;
    }
    complete_model(config);
    if (!config->source.repo && !config->several.sections->child)
        recall_repos(config);
    return g_steal_pointer(&config);
}

/* What copies borrow. */
static void free_shared(TcConfig *config)
{
    g_free(config->folder);
    g_free(config->site_folder);
    g_free(config->templates_folder);
    g_free(config->forge.named_url);
    g_free(config->format);
    cJSON_Delete(config->several.sections);
    g_strfreev(config->several.operands);
    g_free(config->several.only);
}

void tc_config_free(TcConfig *config)
{
    if (!config)
        return;
    for (const TcSetting *setting = tc_settings; setting < tc_settings + tc_setting_count;
         setting++) {
        if (tc_setting_is_list(setting))
            g_strfreev(*(GStrv *)tc_setting_field(config, setting));
        else if (tc_setting_is_text(setting))
            g_clear_pointer((char **)tc_setting_field(config, setting), g_free);
    }
    g_free(config->content_folder);
    g_free(config->cache_folder);
    cJSON_Delete(config->recorded);
    g_free(config->several.name);
    if (!config->several.whole)
        free_shared(config);
    g_free(config);
}
