#include "deploy/workshop.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "history/clone.h"
#include <string.h>

static GString *ask(const char *folder, const char *const *argv)
{
    TcProcess process = {
        .argv = argv,
        .folder = folder,
        .env = (const char *[]){"GIT_DIR", "GIT_WORK_TREE", TC_GIT_FOREIGN_VARIABLES, NULL}};
    GString *output = NULL;
    tc_process_run(&process, &output, NULL);
    return output;
}

/* The address of the remote `name` in the repository that holds `folder`, or NULL. */
static char *named_remote(const char *folder, const char *name)
{
    g_autoptr(GString) url =
        ask(folder, (const char *[]){"git", "remote", "get-url", "--push", "--", name, NULL});
    if (!url)
        return NULL;
    if (tc_repo_is_url(g_strchomp(url->str)))
        return g_strdup(url->str);
    g_autoptr(GString) top =
        ask(folder, (const char *[]){"git", "rev-parse", "--show-toplevel", NULL});
    return g_canonicalize_filename(url->str, top ? g_strchomp(top->str) : folder);
}

/* Sets `*home` to the repository whose settings apply. */
static char *find_remote(const TcConfig *config, const char **home, GError **error)
{
    const char *wanted = config->deploy.remote;
    const char *source = config->source.repo;
    bool source_is_url = source && tc_repo_is_url(source);
    const char *homes[] = {config->folder, source_is_url ? NULL : source, NULL};
    for (const char **at = homes; *at; at++) {
        char *remote = named_remote(*at, wanted ? wanted : "origin");
        *home = *at;
        if (remote)
            return remote;
    }
    *home = config->folder;
    if (wanted ? tc_repo_is_url(wanted) : source_is_url)
        return g_strdup(wanted ? wanted : source);
    g_autofree char *path = wanted ? g_canonicalize_filename(wanted, config->folder) : NULL;
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&path);
    tc_fail_usage(error,
                  "there is no remote \"%s\" to deploy to; set [deploy] remote to a remote's "
                  "name, a URL or a path",
                  wanted ? wanted : "origin");
    return NULL;
}

static void add_setting(TcWorkshop *workshop, guint64 *count, const char *key, const char *value)
{
    g_ptr_array_add(workshop->env,
                    g_strdup_printf("GIT_CONFIG_KEY_%" G_GUINT64_FORMAT "=%s", *count, key));
    g_ptr_array_add(workshop->env,
                    g_strdup_printf("GIT_CONFIG_VALUE_%" G_GUINT64_FORMAT "=%s", *count, value));
    ++*count;
}

/* They pass through the environment, since one of them may be a token. */
static void add_settings(TcWorkshop *workshop, const char *home)
{
    const char *inherited = g_getenv("GIT_CONFIG_COUNT");
    guint64 count = inherited ? g_ascii_strtoull(inherited, NULL, 10) : 0;
    g_autoptr(GString) found = ask(
        home, (const char *[]){"git", "config", "--local", "--includes", "--null", "--get-regexp",
                               "^(http|credential|url)\\.|^core\\.(sshcommand|askpass)$", NULL});
    for (size_t at = 0; found && at < found->len; at += strlen(found->str + at) + 1) {
        g_auto(GStrv) pair = g_strsplit(found->str + at, "\n", 2);
        if (pair[0])
            add_setting(workshop, &count, pair[0], pair[1] ? pair[1] : "true");
    }
    add_setting(workshop, &count, "core.hooksPath", "/dev/null");
    add_setting(workshop, &count, "core.fileMode", "false");
    add_setting(workshop, &count, "core.fsmonitor", "false");
    add_setting(workshop, &count, "gc.autoDetach", "false");
    g_ptr_array_add(workshop->env, g_strdup_printf("GIT_CONFIG_COUNT=%" G_GUINT64_FORMAT, count));
}

static void add_environment(TcWorkshop *workshop, const char *git_folder)
{
    static const char *const fixed[] = {
        TC_GIT_FOREIGN_VARIABLES, "GIT_AUTHOR_NAME=trunkcast", "GIT_COMMITTER_NAME=trunkcast",
        "GIT_AUTHOR_EMAIL=trunkcast@localhost", "GIT_COMMITTER_EMAIL=trunkcast@localhost"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(workshop->env, g_strdup(fixed[i]));
    g_ptr_array_add(workshop->env, g_strconcat("GIT_DIR=", git_folder, NULL));
    g_ptr_array_add(workshop->env,
                    g_strconcat("GIT_WORK_TREE=", workshop->config->site_folder, NULL));
}

/* The publication's lock is held, so git's own lock files are what a killed run left. */
static bool prepare(TcWorkshop *workshop, const char *git_folder, GError **error)
{
    g_autoptr(GPtrArray) files = tc_file_list(git_folder, error);
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *path = g_build_filename(git_folder, files->pdata[i], NULL);
        if (g_str_has_suffix(path, ".lock") && !tc_file_remove(path, error))
            return false;
    }
    /* Bytes are committed as they are, whatever the user's own attributes say. */
    g_autofree char *attributes = g_build_filename(git_folder, "info", "attributes", NULL);
    return files &&
           tc_file_write(attributes, "* -text -filter -ident\n*.mp3 -delta\n", -1, NULL, error) &&
           tc_workshop_git(workshop, NULL, error, "init", "--quiet", "--template=", NULL);
}

TcWorkshop *tc_workshop_open(const TcConfig *config, GError **error)
{
    g_autoptr(TcWorkshop) workshop = g_new0(TcWorkshop, 1);
    workshop->config = config;
    workshop->env = g_ptr_array_new_with_free_func(g_free);
    const char *home = NULL;
    workshop->remote = find_remote(config, &home, error);
    if (!workshop->remote)
        return NULL;
    workshop->remote_shown = tc_url_without_credentials(workshop->remote);
    g_autofree char *git_folder = g_build_filename(config->cache_folder, "deploy.git", NULL);
    add_environment(workshop, git_folder);
    add_settings(workshop, home);
    g_ptr_array_add(workshop->env, NULL);
    return prepare(workshop, git_folder, error) ? g_steal_pointer(&workshop) : NULL;
}

void tc_workshop_free(TcWorkshop *workshop)
{
    if (!workshop)
        return;
    g_ptr_array_unref(workshop->env);
    g_free(workshop->remote);
    g_free(workshop->remote_shown);
    g_free(workshop);
}

GString *tc_workshop_pipe(const TcWorkshop *workshop, const char *const *argv, const char *input,
                          GError **error)
{
    TcProcess process = {.argv = argv,
                         .folder = workshop->config->site_folder,
                         .env = (const char *const *)workshop->env->pdata,
                         .input = input,
                         .keeps_tokens = true};
    g_autoptr(GString) printed = NULL;
    return tc_process_run(&process, &printed, error) ? g_steal_pointer(&printed) : NULL;
}

bool tc_workshop_git(const TcWorkshop *workshop, char **output, GError **error, ...)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    va_list arguments;
    va_start(arguments, error);
    for (const char *word = "git"; word; word = va_arg(arguments, const char *))
        g_ptr_array_add(argv, (char *)word);
    va_end(arguments);
    g_ptr_array_add(argv, NULL);
    g_autoptr(GString) printed =
        tc_workshop_pipe(workshop, (const char *const *)argv->pdata, NULL, error);
    if (!printed)
        return false;
    if (output)
        *output = g_strdup(g_strchomp(printed->str));
    return true;
}
