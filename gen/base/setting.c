#include "base/setting.h"
#include "base/error.h"
#include "base/ini.h"
#include "base/json.h"
#include "base/notice.h"
#include "base/pathspec.h"
#include "base/pattern.h"
#include "base/remote.h"
#include "base/tag_pattern.h"
#include "base/zone.h"
#include <stddef.h>
#include <string.h>

#define READER(name)                                                                               \
    static bool name(G_GNUC_UNUSED const TcSetting *setting, void *field, const char *value,       \
                     G_GNUC_UNUSED const char *relative_to, G_GNUC_UNUSED GError **error)

static bool keep_text(void *field, char *text)
{
    g_free(*(char **)field);
    *(char **)field = text;
    return true;
}

static bool has_shape(const TcSetting *setting, const char *value, GError **error)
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

bool tc_setting_is_list(const TcSetting *setting)
{
    return setting->read == read_hashes || setting->read == read_paths;
}

bool tc_setting_is_text(const TcSetting *setting)
{
    return !tc_setting_is_list(setting) && setting->read != read_flag &&
           setting->read != read_int && setting->read != read_cadence;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name takes none */
#define KEY(section, name) #section, #name, offsetof(TcConfig, section.name)
#define URL                                                                                        \
    .shape = "^https?://[^\\s/?#@\"<>]+(/[^?#\"<>]*)?$",                                           \
    .shape_in_words = "a plain address that starts with https:// or http://"
#define COLOUR .shape = "^#[0-9a-f]{6}$", .shape_in_words = "a colour such as #0b6e4f"
#define HASH .shape = "^[0-9a-f]{7,64}$", .shape_in_words = "a commit's hash of at least 7 digits"
#define SECONDS .min = 1, .max = 86400

const TcSetting tc_settings[] = {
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

const size_t tc_setting_count = G_N_ELEMENTS(tc_settings);

void *tc_setting_field(TcConfig *config, const TcSetting *setting)
{
    return (char *)config + setting->offset;
}

const TcSetting *tc_setting_find(const char *section, const char *key, GError **error)
{
    g_autofree char *plain_key = g_strdelimit(g_strdup(key), "- ", '_');
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < tc_setting_count; i++) {
        if (g_ascii_strcasecmp(section, tc_settings[i].section) != 0)
            continue;
        if (g_ascii_strcasecmp(plain_key, tc_settings[i].key) == 0)
            return &tc_settings[i];
        g_string_append_printf(known, " %s", tc_settings[i].key);
    }
    if (known->len > 0)
        tc_fail_usage(error, "unknown key \"%s\" in [%s], which has:%s", key, section, known->str);
    else if (*section)
        tc_fail_usage(error,
                      "unknown section [%s]; there are source, repo NAME, site, podcast, forge, "
                      "github, model and deploy",
                      section);
    else
        tc_fail_usage(error, "\"%s\" stands before any section, such as [source] or [site]", key);
    return NULL;
}

const TcSetting *tc_setting_find_own(const char *key, GError **error)
{
    static const char *const of_source[] = {"repo",     "branch", "profile", "releases",
                                            "withhold", "tell",   "paths",   NULL};
    const TcSetting *setting = tc_setting_find("source", key, NULL);
    if (setting && g_strv_contains(of_source, setting->key))
        return setting;
    setting = g_ascii_strcasecmp(key, "github") == 0 ? tc_setting_find("github", "repo", NULL)
                                                     : tc_setting_find("forge", key, NULL);
    if (!setting)
        tc_fail_usage(error,
                      "unknown key \"%s\" in [repo NAME], which has: repo branch profile releases "
                      "withhold tell paths kind url api_url github",
                      key);
    return setting;
}

char *tc_setting_meant_value(const TcSetting *setting, const char *value, const char *folder)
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
