#include "deploy/workshop.h"
#include "base/error.h"
#include "base/file.h"
#include "base/remote.h"
#include <string.h>

/* The source may be bare. The publication's folder was not named as a repository. */
static GString *ask(const TcConfig *config, const char *folder, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (folder == config->source.repo)
        g_strv_builder_add_many(words, TC_GIT_MAY_BE_BARE, NULL);
    g_strv_builder_addv(words, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return tc_git_run(&(TcProcess){.argv = (const char *const *)argv, .folder = folder}, NULL);
}

/* The address of the remote `name` in the repository that holds `folder`, or NULL. */
static char *named_remote(const TcConfig *config, const char *folder, const char *name)
{
    g_autoptr(GString) url =
        ask(config, folder, (const char *[]){"remote", "get-url", "--push", "--", name, NULL});
    if (!url)
        return NULL;
    if (tc_repo_is_url(g_strchomp(url->str)))
        return g_strdup(url->str);
    g_autoptr(GString) top =
        ask(config, folder, (const char *[]){"rev-parse", "--show-toplevel", NULL});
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
        char *remote = named_remote(config, *at, wanted ? wanted : "origin");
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
    g_autoptr(GString) found =
        ask(workshop->config, home,
            (const char *[]){"config", "--local", "--includes", "--null", "--get-regexp",
                             "^(http|credential|url)\\.|^core\\.(sshcommand|askpass)$", NULL});
    for (size_t at = 0; found && at < found->len; at += strlen(found->str + at) + 1) {
        g_auto(GStrv) pair = g_strsplit(found->str + at, "\n", 2);
        if (pair[0])
            add_setting(workshop, &count, pair[0], pair[1] ? pair[1] : "true");
    }
    g_ptr_array_add(workshop->env, g_strdup_printf("GIT_CONFIG_COUNT=%" G_GUINT64_FORMAT, count));
}

static void add_environment(TcWorkshop *workshop)
{
    static const char *const fixed[] = {"GIT_AUTHOR_NAME=trunkcast", "GIT_COMMITTER_NAME=trunkcast",
                                        "GIT_AUTHOR_EMAIL=trunkcast@localhost",
                                        "GIT_COMMITTER_EMAIL=trunkcast@localhost"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(workshop->env, g_strdup(fixed[i]));
    g_ptr_array_add(workshop->env, g_strconcat("GIT_DIR=", workshop->git_folder, NULL));
    g_ptr_array_add(workshop->env,
                    g_strconcat("GIT_WORK_TREE=", workshop->config->site_folder, NULL));
}

static bool create(TcWorkshop *workshop, TcHashKind hash, GError **error)
{
    workshop->hash = hash;
    return tc_git_create_own(workshop->git_folder, hash, error);
}

/* The publication's lock is held, so git's own lock files are what a killed run left. */
static bool prepare(const TcWorkshop *workshop, GError **error)
{
    g_autoptr(GPtrArray) files = tc_file_list(workshop->git_folder, error);
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *path = g_build_filename(workshop->git_folder, files->pdata[i], NULL);
        if (g_str_has_suffix(path, ".lock") && !tc_file_remove(path, error))
            return false;
    }
    /* Bytes are committed as they are, whatever the user's own attributes say. */
    static const char rules[] = "* -text -filter -ident !working-tree-encoding\n*.mp3 -delta\n";
    g_autofree char *attributes = g_build_filename(workshop->git_folder, "info/attributes", NULL);
    return files && tc_file_write(attributes, rules, -1, NULL, error);
}

/* A remote that lists nothing shows its kind of hash only to a push, even one that sends nothing.
 */
static TcHashKind hash_of_empty_remote(const TcWorkshop *workshop)
{
    g_autoptr(GError) refusal = NULL;
    if (tc_workshop_git(workshop, NULL, &refusal, "push", "--dry-run", "--", workshop->remote,
                        ":refs/trunkcast/none", NULL) ||
        !strstr(refusal->message, "hash algorithm"))
        return workshop->hash;
    return workshop->hash == TC_HASH_SHA1 ? TC_HASH_SHA256 : TC_HASH_SHA1;
}

bool tc_workshop_adopt_hash(TcWorkshop *workshop, const char *listed, GError **error)
{
    TcHashKind hash = tc_git_hash_of_listing(listed);
    if (hash == TC_HASH_UNKNOWN)
        hash = hash_of_empty_remote(workshop);
    return hash == workshop->hash || (create(workshop, hash, error) && prepare(workshop, error));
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
    workshop->git_folder = g_build_filename(config->cache_folder, "deploy.git", NULL);
    add_environment(workshop);
    add_settings(workshop, home);
    g_ptr_array_add(workshop->env, NULL);
    workshop->hash = tc_git_hash_of_own(workshop->git_folder);
    if (workshop->hash == TC_HASH_UNKNOWN && !create(workshop, TC_HASH_SHA1, error))
        return NULL;
    return prepare(workshop, error) ? g_steal_pointer(&workshop) : NULL;
}

void tc_workshop_free(TcWorkshop *workshop)
{
    if (!workshop)
        return;
    g_ptr_array_unref(workshop->env);
    g_free(workshop->git_folder);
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
    return tc_git_run(&process, error);
}

bool tc_workshop_git(const TcWorkshop *workshop, char **output, GError **error, ...)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    va_list arguments;
    va_start(arguments, error);
    for (const char *word; (word = va_arg(arguments, const char *));)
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
