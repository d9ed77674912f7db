#include "base/config.h"
#include "base/error.h"
#include "base/file.h"
#include "base/ini.h"
#include "base/json.h"
#include "base/notice.h"
#include "base/own_files.h"
#include "base/pathspec.h"
#include "base/pattern.h"
#include "base/tag_pattern.h"
#include "base/zone.h"
#include <stddef.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Setting Setting;

/* Checks `value` and stores it in `field`. */
typedef bool (*Reader)(const Setting *setting, void *field, const char *value,
                       const char *relative_to, GError **error);

struct Setting {
    const char *section, *key;
    size_t offset;
    Reader read;
    const char *fallback;
    const char *shape, *shape_in_words; /* the pattern that text must match */
    int min, max;
    bool is_recorded;
    bool is_literal; /* quotes and # may be meant */
};

#define READER(name)                                                                               \
    static bool name(G_GNUC_UNUSED const Setting *setting, void *field, const char *value,         \
                     G_GNUC_UNUSED const char *relative_to, G_GNUC_UNUSED GError **error)

static bool keep_text(void *field, char *text)
{
    g_free(*(char **)field);
    *(char **)field = text;
    return true;
}

static bool has_shape(const Setting *setting, const char *value, GError **error)
{
    return !setting->shape || g_regex_match_simple(setting->shape, value, G_REGEX_CASELESS, 0) ||
           tc_fail_usage(error, "\"%s\" is not %s", value, setting->shape_in_words);
}

READER(read_text)
{
    return has_shape(setting, value, error) && keep_text(field, g_strdup(value));
}

READER(read_prose)
{
    g_autofree char *bare = tc_ini_bare(value);
    if (!g_str_equal(bare, value))
        tc_warn_once("[%s] %s is shown whole, with any quotes or comment: %s", setting->section,
                     setting->key, value);
    return keep_text(field, g_strdup(value));
}

READER(read_word)
{
    return has_shape(setting, value, error) && keep_text(field, g_ascii_strdown(value, -1));
}

READER(read_path)
{
    if (g_str_has_prefix(value, "~/"))
        return keep_text(field, g_canonicalize_filename(value + 2, g_get_home_dir()));
    return keep_text(field, g_canonicalize_filename(value, relative_to));
}

READER(read_repo)
{
    return (tc_repo_is_url(value) ? read_text : read_path)(setting, field, value, relative_to,
                                                           error);
}

/* A profile's name, or its folder. */
READER(read_profile)
{
    g_autofree char *marker = g_build_filename(relative_to, value, "profile.ini", NULL);
    bool is_folder = strchr(value, '/') || g_file_test(marker, G_FILE_TEST_EXISTS);
    return (is_folder ? read_path : read_text)(setting, field, value, relative_to, error);
}

READER(read_zone)
{
    return tc_zone_check(value, error) && keep_text(field, g_strdup(value));
}

READER(read_pattern)
{
    char *source = tc_tag_pattern_read(value, error);
    return source && keep_text(field, source);
}

static char *without_last_slashes(const char *url)
{
    size_t length = strlen(url);
    while (length > 0 && url[length - 1] == '/')
        length--;
    return g_strndup(url, length);
}

READER(read_endpoint)
{
    return has_shape(setting, value, error) && keep_text(field, without_last_slashes(value));
}

READER(read_folder_url)
{
    static GRegex *front_page, *file;
    g_autofree char *folder = tc_pattern_capture(
        tc_pattern_once(&front_page, "^(.*//.*/)index\\.html?$", G_REGEX_RAW | G_REGEX_CASELESS),
        value, 1);
    tc_pattern_once(&file, "//.*/.+\\.(html?|xml|mp3)$", G_REGEX_RAW | G_REGEX_CASELESS);
    if (!folder && tc_pattern_matches(file, value))
        return tc_fail_usage(error, "\"%s\" is a file's address; give that of its folder", value);
    g_autofree char *bare = without_last_slashes(folder ? folder : value);
    g_autofree char *encoded = g_uri_escape_string(bare, ":/%[]@!$&+,;=", FALSE);
    return has_shape(setting, value, error) && keep_text(field, g_strconcat(encoded, "/", NULL));
}

READER(read_object)
{
    g_autoptr(cJSON) object = tc_json_parse(value, "", NULL, NULL);
    if (!cJSON_IsObject(object))
        return tc_fail_usage(error,
                             "it is not a JSON object, such as {\"reasoning_effort\": \"low\"}");
    return keep_text(field, g_strdup(value));
}

READER(read_flag)
{
    return tc_ini_flag(value, field, error);
}

READER(read_int)
{
    return tc_ini_int(value, setting->min, setting->max, field, error);
}

READER(read_cadence)
{
    char first = g_ascii_tolower(*value);
    *(TcCadence *)field = first == 'w'   ? TC_EVERY_WEEK
                          : first == 'n' ? TC_EVERY_NEWS
                                         : TC_EVERY_DAY;
    return has_shape(setting, value, error);
}

/* A list's key may be given on many lines. */
static bool extend(GStrv *list, GStrv more)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)*list);
    g_strv_builder_addv(all, (const char **)more);
    g_strfreev(*list);
    *list = g_strv_builder_end(all);
    return true;
}

READER(read_paths)
{
    g_auto(GStrv) items = tc_ini_list(value);
    for (char **item = items; *item; item++) {
        char *read = tc_pathspec_read_item(*item, error);
        if (!read)
            return false;
        keep_text(item, read);
    }
    return (items[0] && !items[1] && g_str_equal(items[0], ".")) || extend(field, items);
}

READER(read_hashes)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(value, -1), " \t;", ',');
    g_auto(GStrv) hashes = tc_ini_list(lower);
    for (char **hash = hashes; *hash; hash++) {
        if (!has_shape(setting, *hash, error))
            return false;
    }
    return extend(field, hashes);
}

static bool is_list(const Setting *setting)
{
    return setting->read == read_hashes || setting->read == read_paths;
}

static bool is_text(const Setting *setting)
{
    return !is_list(setting) && setting->read != read_flag && setting->read != read_int &&
           setting->read != read_cadence;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name takes none */
#define KEY(section, name) #section, #name, offsetof(TcConfig, section.name)
#define URL                                                                                        \
    .shape = "^https?://[^\\s/?#@\"<>]+(/[^?#\"<>]*)?$",                                           \
    .shape_in_words = "a plain address that starts with https:// or http://"
#define COLOUR .shape = "^#[0-9a-f]{6}$", .shape_in_words = "a colour such as #0b6e4f"
#define HASH .shape = "^[0-9a-f]{7,64}$", .shape_in_words = "a commit's hash of at least 7 digits"
#define SECONDS .min = 1, .max = 86400

static const Setting settings[] = {
    {KEY(source, repo), .read = read_repo},
    {KEY(source, branch), .read = read_text},
    {KEY(source, profile), .read = read_profile},
    {KEY(source, timezone), .read = read_zone},
    {KEY(source, releases), .is_recorded = true, .read = read_pattern},
    {KEY(source, delay), .is_recorded = true, .read = read_int, .max = 3650},
    {KEY(source, withhold), .read = read_hashes, HASH},
    {KEY(source, tell), .read = read_hashes, .is_recorded = true, HASH},
    {KEY(source, paths), .read = read_paths, .is_recorded = true},
    {KEY(source, trust_owner), .read = read_flag},
    {KEY(site, title), .read = read_prose, .is_literal = true},
    {KEY(site, description), .read = read_prose, .is_literal = true},
    {KEY(site, base_url), .read = read_folder_url, URL},
    {KEY(site, language), .read = read_text, .fallback = "en",
     .shape = "^[a-z]{2,3}(-[a-z0-9]{2,8})*$", .shape_in_words = "a language such as en or pt-BR"},
    {KEY(site, accent), .read = read_word, COLOUR},
    {KEY(site, accent_dark), .read = read_word, COLOUR},
    {KEY(site, logo), .read = read_path},
    {KEY(site, keep), .read = read_int, .min = 1, .max = 100000000},
    {KEY(podcast, enabled), .read = read_flag, .fallback = "true"},
    {KEY(podcast, every), .is_recorded = true, .read = read_cadence,
     .shape = "^(day|daily|week|weekly|news)$", .shape_in_words = "day, week or news"},
    {KEY(podcast, title), .read = read_prose, .is_literal = true},
    {KEY(podcast, author), .read = read_prose, .is_literal = true},
    {KEY(podcast, email), .read = read_text, .shape = "^[^\\s@]+@[^\\s@]+$",
     .shape_in_words = "an e-mail address"},
    {KEY(podcast, cover), .read = read_path},
    {KEY(podcast, category), .read = read_text},
    {KEY(podcast, engine), .read = read_word, .fallback = "espeak-ng",
     .shape = "^(espeak-ng|piper|command)$", .shape_in_words = "espeak-ng, piper or command"},
    {KEY(podcast, voice), .read = read_text},
    {KEY(podcast, quote_voice), .read = read_text},
    {KEY(podcast, command), .read = read_text, .is_literal = true},
    {KEY(podcast, rate), .read = read_int, .min = 80, .max = 450},
    {"podcast", "timeout", offsetof(TcConfig, podcast.timeout_s), .read = read_int,
     .fallback = "600", SECONDS},
    {KEY(podcast, keep), .read = read_int, .fallback = "100", .max = 1000000},
    {KEY(podcast, audio_url), .read = read_folder_url, URL},
    {KEY(podcast, moved_to), .read = read_text, .shape = "^https?://[^\\s\"<>]+$",
     .shape_in_words = "an address that starts with https:// or http://"},
    {KEY(forge, kind), .read = read_word,
     .shape = "^(github|gitlab|gitea|forgejo|bitbucket|azure)$",
     .shape_in_words = "github, gitlab, gitea, forgejo, bitbucket or azure"},
    {KEY(forge, url), .read = read_endpoint, .shape = "^https?://[\\w.-]+(:\\d+)?(/[\\w.~%+/-]*)?$",
     .shape_in_words = "a web address such as https://git.example.org/owner/name"},
    {KEY(forge, api_url), .read = read_endpoint, URL},
    {"forge", "timeout", offsetof(TcConfig, forge.timeout_s), .read = read_int, .fallback = "30",
     SECONDS},
    {"github", "repo", offsetof(TcConfig, forge.github.repo), .read = read_text,
     .shape = "^[a-z0-9_-]+/(?!\\.+$)[a-z0-9_.-]+$", .shape_in_words = "owner/name"},
    {"github", "api_url", offsetof(TcConfig, forge.github.api_url), .read = read_endpoint, URL},
    {"github", "graphql_url", offsetof(TcConfig, forge.github.graphql_url), .read = read_endpoint,
     URL},
    {"github", "timeout", offsetof(TcConfig, forge.timeout_s), .read = read_int, SECONDS},
    {KEY(model, url), .read = read_endpoint, URL},
    {KEY(model, name), .read = read_text},
    {KEY(model, judge), .read = read_text},
    {KEY(model, extra), .read = read_object, .is_literal = true},
    {KEY(model, parallel), .read = read_int, .fallback = "4", .min = 1, .max = 64},
    {KEY(model, max_requests), .read = read_int, .fallback = "100", .max = 1000000},
    {KEY(model, budget), .read = read_int, .min = 500, .max = 1000000},
    {KEY(model, top), .read = read_int, .fallback = "3", .max = 1000},
    {"model", "timeout", offsetof(TcConfig, model.timeout_s), .read = read_int, .fallback = "120",
     SECONDS},
    {KEY(deploy, branch), .read = read_text},
    {KEY(deploy, remote), .read = read_text},
    {KEY(deploy, command), .read = read_text, .is_literal = true},
    {KEY(deploy, folder), .read = read_endpoint, .shape = "^\\w[\\w.-]*(/\\w[\\w.-]*)*/?$",
     .shape_in_words = "a folder's name, such as news"},
    {KEY(deploy, public), .read = read_flag},
};

static void *field_of(TcConfig *config, const Setting *setting)
{
    return (char *)config + setting->offset;
}

static const Setting *find_setting(const char *section, const char *key, GError **error)
{
    g_autofree char *plain_key = g_strdelimit(g_strdup(key), "- ", '_');
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (g_ascii_strcasecmp(section, settings[i].section) != 0)
            continue;
        if (g_ascii_strcasecmp(plain_key, settings[i].key) == 0)
            return &settings[i];
        g_string_append_printf(known, " %s", settings[i].key);
    }
    if (known->len > 0)
        tc_fail_usage(error, "unknown key \"%s\" in [%s], which has:%s", key, section, known->str);
    else if (*section)
        tc_fail_usage(error,
                      "unknown section [%s]; there are source, repo NAME, site, podcast, forge, "
                      "github, model "
                      "and deploy",
                      section);
    else
        tc_fail_usage(error, "\"%s\" stands before any section, such as [source] or [site]", key);
    return NULL;
}

bool tc_config_is_recorded(const char *section, const char *key)
{
    const Setting *setting = find_setting(section, key, NULL);
    return setting && setting->is_recorded;
}

static void record_setting(TcConfig *config, const Setting *setting, const char *value)
{
    cJSON *section = tc_json_get(config->recorded, setting->section);
    section = section ? section : cJSON_AddObjectToObject(config->recorded, setting->section);
    tc_json_take_string(section, setting->key,
                        is_list(setting) ? g_strjoinv(", ", *(GStrv *)field_of(config, setting))
                                         : g_strdup(value));
}

bool tc_config_set(TcConfig *config, const char *section, const char *key, const char *value,
                   const char *relative_to, GError **error)
{
    const Setting *setting = find_setting(section, key, error);
    if (!setting || !setting->read(setting, field_of(config, setting), value, relative_to, error))
        return false;
    if (setting->is_recorded)
        record_setting(config, setting, value);
    return true;
}

/* What a key of [repo NAME] sets. */
static const Setting *find_own_setting(const char *key, GError **error)
{
    static const char *const of_source[] = {"repo",     "branch", "profile", "releases",
                                            "withhold", "tell",   "paths",   NULL};
    const Setting *setting = find_setting("source", key, NULL);
    if (setting && g_strv_contains(of_source, setting->key))
        return setting;
    setting = g_ascii_strcasecmp(key, "github") == 0 ? find_setting("github", "repo", NULL)
                                                     : find_setting("forge", key, NULL);
    if (!setting)
        tc_fail_usage(error,
                      "unknown key \"%s\" in [repo NAME], which has: repo branch profile releases "
                      "withhold tell paths kind url api_url github",
                      key);
    return setting;
}

bool tc_config_set_own(TcConfig *config, const char *key, const char *value, GError **error)
{
    const Setting *setting = find_own_setting(key, error);
    return setting &&
           tc_config_set(config, setting->section, setting->key, value, config->folder, error);
}

void tc_config_forget(TcConfig *config, const char *key)
{
    const Setting *setting = find_own_setting(key, NULL);
    if (is_list(setting)) {
        GStrv *list = field_of(config, setting);
        g_strfreev(*list);
        *list = g_new0(char *, 1);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(tc_json_get(config->recorded, setting->section), key);
}

TcConfig *tc_config_copy(const TcConfig *whole, const char *name)
{
    TcConfig *config = g_memdup2(whole, sizeof *whole);
    for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS(settings);
         setting++) {
        void *field = field_of(config, setting);
        if (is_list(setting))
            *(GStrv *)field = g_strdupv(*(GStrv *)field);
        else if (is_text(setting))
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
    bool seen[G_N_ELEMENTS(settings)];
} FileReading;

/* `value` without the quotes and the comment that the setting cannot mean. */
static char *meant_value(const Setting *setting, const char *value, const char *folder)
{
    static GRegex *hash;
    g_autofree char *path = g_canonicalize_filename(value, folder);
    /* A hash that looks commented out may be meant to be held, so it is refused, not dropped. */
    bool is_literal = setting->is_literal || g_file_test(path, G_FILE_TEST_EXISTS) ||
                      (setting->read == read_hashes &&
                       tc_pattern_matches(
                           tc_pattern_once(&hash, "[#;].*\\b[[:xdigit:]]{7}", G_REGEX_RAW), value));
    return is_literal ? g_strdup(value) : tc_ini_bare(value);
}

/* Checks a line of [repo NAME] now, while its place is known, and keeps it for later. */
static bool read_own_line(TcConfig *config, const char *name, const char *key, const char *typed,
                          GError **error)
{
    static GRegex *shape;
    if (!tc_pattern_matches(tc_pattern_once(&shape, "^\\w[\\w .+/-]{0,39}$", 0), name))
        return tc_fail_usage(error,
                             "a repository's section is [repo NAME], with a name of at most 40 "
                             "letters, digits, spaces and .+/-");
    const Setting *setting = find_own_setting(key, error);
    if (!setting)
        return false;
    g_autofree char *value = meant_value(setting, typed, config->folder);
    cJSON *section = cJSON_GetObjectItem(config->several.sections, name);
    section = section ? section : cJSON_AddObjectToObject(config->several.sections, name);
    const char *own_key = g_str_equal(setting->section, "github") ? "github" : setting->key;
    if (!*value)
        return true;
    if (tc_json_get(section, own_key) && !is_list(setting))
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
    const Setting *setting = find_setting(section, key, error);
    if (!setting)
        return false;
    g_autofree char *value = meant_value(setting, typed, reading->config->folder);
    if (!*value)
        return true;
    if (reading->seen[setting - settings] && !is_list(setting))
        return tc_fail_usage(error, "[%s] %s is set twice; keep one", section, key);
    reading->seen[setting - settings] = true;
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
    return read_endpoint(find_setting("forge", "api_url", NULL), &config->forge.named_url, url,
                         NULL, error);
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
        keep_text(&at, g_path_get_dirname(at));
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
    for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS(settings);
         setting++) {
        if (setting->fallback)
            setting->read(setting, field_of(config, setting), setting->fallback, NULL, NULL);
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
        FileReading reading = {.config = config};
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
    for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS(settings);
         setting++) {
        if (is_list(setting))
            g_strfreev(*(GStrv *)field_of(config, setting));
        else if (is_text(setting))
            keep_text(field_of(config, setting), NULL);
    }
    g_free(config->content_folder);
    g_free(config->cache_folder);
    cJSON_Delete(config->recorded);
    g_free(config->several.name);
    if (!config->several.whole)
        free_shared(config);
    g_free(config);
}

/* As git decides: a colon before any slash. */
bool tc_repo_is_url(const char *repo)
{
    return repo[strcspn(repo, ":/")] == ':';
}
