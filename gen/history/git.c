#include "history/git.h"
#include "base/error.h"
#include "base/file.h"
#include "record/reference.h"
#include <string.h>

static const char *const environment[] = {
    "LC_ALL=C", "LANGUAGE", "GIT_NO_REPLACE_OBJECTS=1",
    /* What a hook or alias that runs us may have set for another repository. */
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
    "GIT_REFERENCE_BACKEND", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_ATTR_SOURCE",
    /* These change what a path in a command means. */
    "GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
    NULL};

static const char *const settings[] = {
    /* No program of the user's runs, and nothing goes on after git has ended. */
    "core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.autoDetach=false",
    "maintenance.autoDetach=false",
    /* What is stored and sent. */
    "core.fileMode=false", "core.sparseCheckout=false", "i18n.commitEncoding=UTF-8",
    "fetch.recurseSubmodules=no", "push.recurseSubmodules=no",
    /* What is answered. */
    "i18n.logOutputEncoding=UTF-8", "color.ui=never", "grep.patternType=basic", "log.follow=false",
    "log.showSignature=false", "trailer.separators=:", NULL};

static GStrv whole_command(const TcProcess *call)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "git");
    for (const char *const *setting = settings; *setting; setting++)
        g_strv_builder_add_many(words, "-c", *setting, NULL);
    g_strv_builder_addv(words, (const char **)call->argv);
    return g_strv_builder_end(words);
}

static GStrv whole_environment(const TcProcess *call)
{
    g_autoptr(GStrvBuilder) changes = g_strv_builder_new();
    g_strv_builder_addv(changes, (const char **)environment);
    if (call->env)
        g_strv_builder_addv(changes, (const char **)call->env);
    return g_strv_builder_end(changes);
}

GString *tc_git_run(const TcProcess *call, GError **error)
{
    g_auto(GStrv) argv = whole_command(call);
    g_auto(GStrv) env = whole_environment(call);
    TcProcess git = *call;
    git.argv = (const char *const *)argv;
    git.env = (const char *const *)env;
    GString *output = NULL;
    tc_process_run(&git, &output, error);
    return output;
}

char *tc_git_ask(const TcProcess *call, GError **error)
{
    GString *output = tc_git_run(call, error);
    if (output && g_str_has_suffix(output->str, "\n"))
        g_string_truncate(output, output->len - 1);
    return output ? g_string_free(output, FALSE) : NULL;
}

TcDialogue *tc_git_start(const TcProcess *call, GError **error)
{
    g_auto(GStrv) argv = whole_command(call);
    g_auto(GStrv) env = whole_environment(call);
    TcProcess git = *call;
    git.argv = (const char *const *)argv;
    git.env = (const char *const *)env;
    return tc_process_start(&git, error);
}

static TcHashKind ask_hash(const TcProcess *call)
{
    g_autofree char *name = tc_git_ask(call, NULL);
    if (!name)
        return TC_HASH_UNKNOWN;
    return g_str_equal(name, "sha256") ? TC_HASH_SHA256 : TC_HASH_SHA1;
}

TcHashKind tc_git_hash_in(const char *folder)
{
    return ask_hash(&(TcProcess){.argv = TC_GIT_ARGUMENTS("rev-parse", "--show-object-format"),
                                 .folder = folder});
}

TcHashKind tc_git_hash_of_own(const char *git_folder)
{
    return ask_hash(&(TcProcess){
        .argv = TC_GIT_ARGUMENTS("--git-dir", git_folder, "rev-parse", "--show-object-format")});
}

TcHashKind tc_git_hash_of_listing(const char *listing)
{
    for (const char *line = listing; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\t\n");
        if (tc_is_whole_hash(line, length))
            return length == TC_SHA256_DIGITS ? TC_HASH_SHA256 : TC_HASH_SHA1;
        line = strchrnul(line, '\n');
    }
    return TC_HASH_UNKNOWN;
}

const char *tc_git_empty_tree(TcHashKind hash)
{
    return hash == TC_HASH_SHA256
               ? "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
               : "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
}

bool tc_git_create_own(const char *git_folder, TcHashKind hash, GError **error)
{
    if (!tc_file_remove_tree(git_folder, error))
        return false;
    if (g_mkdir_with_parents(git_folder, 0777) != 0)
        return tc_fail_errno(error, "create", git_folder);
    /* Variables, since an older git refuses the options. They override the user's defaults. */
    const char *env[] = {hash == TC_HASH_SHA256 ? "GIT_DEFAULT_HASH=sha256"
                                                : "GIT_DEFAULT_HASH=sha1",
                         "GIT_DEFAULT_REF_FORMAT=files", NULL};
    TcProcess init = {.argv = TC_GIT_ARGUMENTS("--git-dir", git_folder, "init", "--quiet", "--bare",
                                               "--template="),
                      .env = env};
    g_autoptr(GString) said = tc_git_run(&init, error);
    return said != NULL;
}
