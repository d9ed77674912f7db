#include "cli/options.h"
#include "base/error.h"
#include "base/ini.h"
#include "base/remote.h"
#include "base/repositories.h"
#include "base/text.h"
#include "cli/console.h"
#include "content/show.h"
#include "http/http.h"
#include <string.h>

#define MAX_JOBS 256

static struct {
    char *folder, *repo, *branch, *since, *until, *base_url, *timezone, *profile, *format, *jobs;
    char *api_url, **paths;
    gboolean all, no_audio, offline, close_today, rewrite, dry_run, quiet, verbose;
} given;

#define TEXT(name, field, help, placeholder)                                                       \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, &given.field, help, placeholder                         \
    }
#define FLAG(name, field, help)                                                                    \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, &given.field, help, NULL                                    \
    }

static const GOptionEntry shared_options[] = {
    TEXT("repo", repo,
         "The repository (default: the one that holds the folder), or its NAME among several",
         "PATH|URL"),
    TEXT("branch", branch, "The trunk (default: the repository's own)", "NAME"),
    {"path", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.paths,
     "Only this folder or file, or with ! not it; may be repeated", "DIR"},
    TEXT("since", since, "The first day", "DAY"),
    TEXT("until", until, "The last day, inclusive", "DAY"),
    FLAG("all", all, "Reach back to the first commit"),
    TEXT("base-url", base_url, "The site's public address, which feeds need", "URL"),
    TEXT("timezone", timezone, "The zone in which days begin (default: UTC)", "ZONE"),
    TEXT("profile", profile, "The rules to judge by: default, pytorch or a folder", "NAME|DIR"),
    TEXT("api-url", api_url, "The forge's API, which then gets its token", "URL"),
    FLAG("no-audio", no_audio, "Speak nothing"),
    FLAG("offline", offline, "Ask nothing of a remote, a forge or a model"),
    FLAG("close-today", close_today, "Close today's episode, which puts it in the feeds"),
    FLAG("rewrite", rewrite, "Write unedited pages again, within --since and --until"),
    FLAG("dry-run", dry_run, "Say what would change, and change nothing"),
    TEXT("format", format, NULL, "FORMAT"),
};

static const GOptionEntry universal_options[] = {
    {"directory", 'C', 0, G_OPTION_ARG_FILENAME, &given.folder,
     "The publication's folder (default: the current one)", "DIR"},
    {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &given.jobs, "Cores to use (default: all)", "N"},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &given.quiet, "Print only results, warnings and errors",
     NULL},
    {"verbose", 'v', 0, G_OPTION_ARG_NONE, &given.verbose, "Say more of what is done", NULL},
    {0},
};

static bool lists(const char *list, const char *word)
{
    g_auto(GStrv) words = g_strsplit_set(list ? list : "", " |,", -1);
    return *word && g_strv_contains((const char *const *)words, word);
}

static bool applies(const TcCommand *command, const GOptionEntry *entry)
{
    return entry->arg_data == &given.format ? command->formats != NULL
                                            : lists(command->shared_options, entry->long_name);
}

/* Those that do not apply are read too, unlisted, so that check_shared_options can name them. */
static void add_shared_options(GOptionContext *context, const TcCommand *command,
                               const char *format_help)
{
    for (size_t i = 0; i < G_N_ELEMENTS(shared_options); i++) {
        GOptionEntry entries[2] = {shared_options[i]};
        if (entries[0].arg_data == &given.format)
            entries[0].description = format_help;
        if (!applies(command, entries))
            entries[0].flags = G_OPTION_FLAG_HIDDEN;
        g_option_context_add_main_entries(context, entries, NULL);
    }
}

/* A command that never speaks, or never asks anything of a server, obeys an option that forbids it.
 * The stages of one publication share its settings, and so the options that override them. */
static bool is_obeyed_anyway(const TcCommand *command, const char *option)
{
    if (lists("write speak render deploy pull", command->name) &&
        lists("repo branch timezone profile base-url", option))
        return true;
    return (g_str_equal(option, "offline") && !g_str_equal(command->name, "deploy")) ||
           (g_str_equal(option, "no-audio") && !g_str_equal(command->name, "speak"));
}

static bool check_shared_options(const TcCommand *command, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(shared_options); i++) {
        const GOptionEntry *entry = &shared_options[i];
        bool is_given = entry->arg == G_OPTION_ARG_NONE ? *(gboolean *)entry->arg_data
                                                        : *(char **)entry->arg_data != NULL;
        if (is_given && !applies(command, entry) && !is_obeyed_anyway(command, entry->long_name))
            return tc_fail_usage(error, "--%s does not apply to %s; see \"trunkcast %s --help\"",
                                 entry->long_name, command->name, command->name);
    }
    return !(given.quiet && given.verbose) ||
           tc_fail_usage(error, "give --quiet or --verbose, not both");
}

/* The value that the argument at `at` gives to `entry`, or NULL. */
static const char *value_for(const GOptionEntry *entry, char *const *at)
{
    const char *word = *at;
    if (entry->short_name && word[0] == '-' && word[1] == entry->short_name && !word[2])
        return at[1];
    if (!g_str_has_prefix(word, "--") || !g_str_has_prefix(word + 2, entry->long_name))
        return NULL;
    const char *rest = word + 2 + strlen(entry->long_name);
    return *rest == '=' ? rest + 1 : *rest ? NULL : at[1];
}

/* GLib would let the last of two values win in silence. */
static bool check_repeats(const GOptionEntry *entry, char *const *arguments, GError **error)
{
    if (entry->arg == G_OPTION_ARG_NONE || entry->arg == G_OPTION_ARG_STRING_ARRAY ||
        entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
        return true;
    const char *first = NULL;
    for (char *const *at = arguments; *at && !g_str_equal(*at, "--"); at++) {
        const char *value = value_for(entry, at);
        if (first && value && !g_str_equal(first, value))
            return tc_fail_usage(error, "--%s is given twice, and takes one value",
                                 entry->long_name);
        first = first ? first : value;
    }
    return true;
}

static bool check_all_repeats(const TcCommand *command, char *const *arguments, GError **error)
{
    bool single = true;
    for (size_t i = 0; single && i < G_N_ELEMENTS(shared_options); i++)
        single = check_repeats(&shared_options[i], arguments, error);
    for (const GOptionEntry *entry = universal_options; single && entry->long_name; entry++)
        single = check_repeats(entry, arguments, error);
    for (const GOptionEntry *entry = command->own_options; single && entry && entry->long_name;
         entry++)
        single = check_repeats(entry, arguments, error);
    return single;
}

static bool settle_operands(const TcCommand *command, char **arguments, GError **error)
{
    /* The name goes, and the "--" that GLib leaves before an operand with a dash. */
    size_t kept = 0;
    bool separated = false;
    for (size_t i = 0; arguments[i]; i++) {
        bool separates = !separated && g_str_equal(arguments[i], "--");
        separated |= separates;
        if (i == 0 || separates)
            g_free(arguments[i]);
        else
            arguments[kept++] = arguments[i];
    }
    arguments[kept] = NULL;
    return command->max_operands < 0 || kept <= (size_t)command->max_operands ||
           tc_fail_usage(error, "unexpected argument \"%s\"; see \"trunkcast %s --help\"",
                         arguments[command->max_operands], command->name);
}

/* GLib knows "-j 2", and people also type "-j2". */
static void split_joined_options(char ***arguments)
{
    g_autoptr(GStrvBuilder) split = g_strv_builder_new();
    for (char **at = *arguments; *at; at++) {
        if (g_str_has_prefix(*at, "-j") && g_ascii_isdigit((*at)[2]))
            g_strv_builder_add_many(split, "-j", *at + 2, NULL);
        else
            g_strv_builder_add(split, *at);
    }
    g_strfreev(*arguments);
    *arguments = g_strv_builder_end(split);
}

static bool parse(const TcCommand *command, char ***arguments, GError **error)
{
    g_autofree char *program = g_strconcat("trunkcast ", command->name, NULL);
    g_set_prgname(program);
    split_joined_options(arguments);
    if (!check_all_repeats(command, *arguments, error))
        return false;
    g_autofree char *format_help =
        g_strconcat("One of these, the first by default: ", command->formats, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    if (command->own_options)
        g_option_context_add_main_entries(context, command->own_options, NULL);
    add_shared_options(context, command, format_help);
    g_option_context_add_main_entries(context, universal_options, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, arguments, &cause))
        return tc_fail_usage(error, "%s; see \"%s --help\"", cause->message, program);
    return check_shared_options(command, error) && settle_operands(command, *arguments, error);
}

static bool name_option(bool succeeded, const char *option, GError **error)
{
    if (!succeeded)
        g_prefix_error(error, "%s: ", option);
    return succeeded;
}

static bool override(TcConfig *config, const char *option, const char *section, const char *key,
                     const char *value, GError **error)
{
    if (!value)
        return true;
    if (!*value)
        return tc_fail_usage(error, "%s is empty", option);
    g_autofree char *here = g_get_current_dir();
    return name_option(tc_config_set(config, section, key, value, here, error), option, error);
}

static bool apply_days(TcConfig *config, GError **error)
{
    if (given.since &&
        !name_option(tc_day_parse(given.since, &config->since, error), "--since", error))
        return false;
    if (given.until &&
        !name_option(tc_day_parse(given.until, &config->until, error), "--until", error))
        return false;
    if (given.since && given.until && config->since > config->until)
        return tc_fail_usage(error, "--since %s is after --until %s", given.since, given.until);
    return !(given.since && given.all) || tc_fail_usage(error, "give --since or --all, not both");
}

static bool apply_format(TcConfig *config, const char *formats, GError **error)
{
    if (!formats)
        return true;
    config->format = given.format ? g_ascii_strdown(given.format, -1)
                                  : g_strndup(formats, strcspn(formats, " |,"));
    return lists(formats, config->format) ||
           tc_fail_usage(error, "--format: \"%s\" is not one of: %s", config->format, formats);
}

/* A command that only prints may be about any repository. */
static bool name_repo(TcConfig *config, const char *option, const char *typed, bool publishes,
                      GError **error)
{
    if (!typed || tc_config_choose_repository(config, typed))
        return true;
    if (config->several.sections->child &&
        (publishes || !(tc_repo_is_url(typed) || g_file_test(typed, G_FILE_TEST_EXISTS))))
        return tc_fail_usage(error,
                             "%s: " TC_CONFIG_FILE " names the repositories, and \"%s\" is none of "
                             "them; give it a section [repo NAME]",
                             option, typed);
    tc_config_replace_repositories(config, (char *[]){NULL});
    return override(config, option, "source", "repo", typed, error);
}

static bool apply_paths(TcConfig *config, GError **error)
{
    if (given.paths)
        tc_config_forget(config, "paths");
    for (char **path = given.paths; path && *path; path++)
        if (!override(config, "--path", "source", "paths", *path, error))
            return false;
    return true;
}

static void note_given(TcConfig *config)
{
    const char **key = config->several.given;
    if (given.branch)
        *key++ = "branch";
    if (given.profile)
        *key++ = "profile";
    if (given.paths)
        *key = "paths";
}

static bool apply(TcConfig *config, const TcCommand *command, GError **error)
{
    note_given(config);
    config->all = given.all;
    config->no_audio = given.no_audio;
    config->offline = given.offline;
    config->close_today = given.close_today;
    config->rewrite = given.rewrite;
    config->dry_run = given.dry_run;
    config->narrows = given.paths && !command->publishes;
    return name_repo(config, "--repo", given.repo, command->publishes, error) &&
           apply_paths(config, error) &&
           override(config, "--branch", "source", "branch", given.branch, error) &&
           override(config, "--timezone", "source", "timezone", given.timezone, error) &&
           override(config, "--profile", "source", "profile", given.profile, error) &&
           override(config, "--base-url", "site", "base_url", given.base_url, error) &&
           (!given.api_url ||
            name_option(tc_config_name_api(config, given.api_url, error), "--api-url", error)) &&
           apply_days(config, error) && apply_format(config, command->formats, error) &&
           (!given.jobs || name_option(tc_ini_int(given.jobs, 1, MAX_JOBS, &config->jobs, error),
                                       "--jobs", error));
}

/* A model has no public host, so its key goes by the file only where the user publishes with it. */
static void guard_model_key(const TcConfig *config, const TcCommand *command)
{
    const char *named = g_getenv("TRUNKCAST_MODEL_URL");
    if (!config->model.url || tc_text_is_empty(g_getenv("TRUNKCAST_MODEL_KEY")) ||
        (tc_text_is_empty(named) ? command->publishes
                                 : tc_http_same_origin(named, config->model.url)))
        return;
    g_unsetenv("TRUNKCAST_MODEL_KEY");
    if (!config->offline)
        tc_warn("TRUNKCAST_MODEL_KEY is not sent to %s, which only " TC_CONFIG_FILE
                " names. If you trust it, set TRUNKCAST_MODEL_URL to that address",
                config->model.url);
}

TcConfig *tc_options_parse(const TcCommand *command, char ***arguments, GError **error)
{
    if (!parse(command, arguments, error))
        return NULL;
    tc_console_open(given.quiet     ? TC_NOTICE_WARNING
                    : given.verbose ? TC_NOTICE_DETAIL
                                    : TC_NOTICE_INFO);
    const char *named = given.folder ? given.folder : ".";
    g_autofree char *folder = command->publishes ? g_strdup(named) : tc_config_find_folder(named);
    g_autoptr(TcConfig) config = tc_config_load(folder, error);
    if (!config || !tc_show_lend_settings(config, error) || !apply(config, command, error))
        return NULL;
    guard_model_key(config, command);
    return g_steal_pointer(&config);
}

bool tc_options_take_repo(TcConfig *config, const char *operand, GError **error)
{
    return tc_options_take_repos(config, (char *[]){(char *)operand, NULL}, error);
}

bool tc_options_take_repos(TcConfig *config, char **operands, GError **error)
{
    if (!operands[0])
        return true;
    if (given.repo)
        return tc_fail_usage(error, "give REPO or --repo, not both");
    if (g_strv_contains((const char *const *)operands, ""))
        return tc_fail_usage(error, "REPO is empty");
    if (!config->several.sections->child)
        tc_config_replace_repositories(config, operands);
    else if (operands[1])
        return tc_fail_usage(error, TC_CONFIG_FILE
                             " names the repositories; leave out REPO, or give one's name");
    return operands[1] || name_repo(config, "REPO", operands[0], true, error);
}
