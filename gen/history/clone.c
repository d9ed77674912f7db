#include "history/clone.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/remote.h"
#include "history/git.h"
#include <glib/gstdio.h>
#include <string.h>

/* Stands in a copy while git works on it. One that a killed run left may hold git's lock files. */
#define BUSY_MARK "trunkcast-busy"

struct TcClone {
    const TcConfig *config;
    char *label;
    char *folder;
    char *branch;
    bool all_tags;
    bool temporary, fresh;
};

static bool run_git(const TcClone *clone, const char *const *arguments, GString **output,
                    GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--git-dir", clone->folder, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    TcProcess git = {.argv = (const char *const *)argv, .keeps_tokens = true};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GString) printed = tc_git_run(&git, &failure);
    if (printed && output)
        *output = g_steal_pointer(&printed);
    if (!failure)
        return true;
    g_autoptr(GString) cause = g_string_new(failure->message);
    g_string_replace(cause, clone->config->source.repo, clone->label, 0);
    return tc_fail(error, "cannot fetch %s: %s", clone->label, cause->str);
}

static bool holds(const TcClone *clone, const char *name)
{
    g_autofree char *path = g_build_filename(clone->folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool fetch_refs(TcClone *clone, const char *depth_option, const char **refspecs,
                       GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "fetch", "--quiet", "--force", "--update-shallow",
                            "--no-write-fetch-head", NULL);
    if (clone->all_tags)
        g_strv_builder_add(builder, "--tags");
    if (depth_option)
        g_strv_builder_add(builder, depth_option);
    g_strv_builder_add_many(builder, "--", clone->config->source.repo, NULL);
    g_strv_builder_addv(builder, refspecs);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    g_autofree char *mark = g_build_filename(clone->folder, BUSY_MARK, NULL);
    if (!tc_file_write(mark, "", 0, NULL, error))
        return false;
    g_autoptr(GError) failure = NULL;
    bool fetched = run_git(clone, (const char *const *)arguments, NULL, &failure);
    g_unlink(mark);
    /* A server of plain files can send only the whole history. */
    if (!fetched && depth_option && strstr(failure->message, "shallow capabilities"))
        return fetch_refs(clone, NULL, refspecs, error);
    if (!fetched)
        g_propagate_error(error, g_steal_pointer(&failure));
    return fetched;
}

static bool fetch(TcClone *clone, const char *depth_option, GError **error)
{
    g_autofree char *refspec =
        g_strdup_printf("+refs/heads/%s:refs/heads/%s", clone->branch, clone->branch);
    return fetch_refs(clone, depth_option, (const char *[]){refspec, NULL}, error);
}

static char *if_listed(const char *refs, const char *branch)
{
    g_autofree char *line = branch ? g_strconcat("\trefs/heads/", branch, "\n", NULL) : NULL;
    return line && strstr(refs, line) ? g_strdup(branch) : NULL;
}

static char *default_branch(const char *refs)
{
    static const char symbolic[] = "ref: refs/heads/";
    if (g_str_has_prefix(refs, symbolic) && strstr(strchrnul(refs, '\n'), "\tHEAD\n"))
        return g_strndup(refs + strlen(symbolic), strcspn(refs + strlen(symbolic), "\t"));
    char *branch = if_listed(refs, "main");
    return branch ? branch : if_listed(refs, "master");
}

static bool create(TcClone *clone, TcHashKind hash, GError **error)
{
    clone->fresh = true;
    if (tc_git_create_own(clone->folder, hash, error))
        return true;
    g_prefix_error(error, "cannot fetch %s: ", clone->label);
    return false;
}

/* A copy can fetch only from a remote with the same kind of hash. */
static bool adopt_hash(TcClone *clone, const char *refs, GError **error)
{
    TcHashKind hash = tc_git_hash_of_listing(refs);
    return hash == TC_HASH_UNKNOWN || hash == tc_git_hash_of_own(clone->folder) ||
           create(clone, hash, error);
}

/* The configured branch, else the recorded one if the remote still has it, else its default. */
static bool choose_branch(TcClone *clone, const char *recorded, GError **error)
{
    const char *configured = clone->config->source.branch;
    const char *wanted = configured ? configured : recorded;
    const char *arguments[] = {"ls-remote", "--symref", "--",     clone->config->source.repo,
                               "HEAD",      "main",     "master", wanted,
                               NULL};
    g_autoptr(GString) refs = NULL;
    if (!run_git(clone, arguments, &refs, error) || !adopt_hash(clone, refs->str, error))
        return false;

    clone->branch = if_listed(refs->str, wanted);
    if (!clone->branch && configured)
        return tc_fail_usage(error, "%s has no branch \"%s\": check --branch or [source] branch",
                             clone->label, configured);
    if (!clone->branch)
        clone->branch = default_branch(refs->str);
    return clone->branch ||
           tc_fail(
               error,
               "%s has no commits on a default branch: push one, or name a branch with --branch",
               clone->label);
}

static bool is_sound(const TcClone *clone)
{
    const char *check[] = {"cat-file", "-e", "HEAD^{tree}", NULL};
    return holds(clone, "HEAD") && !holds(clone, BUSY_MARK) && run_git(clone, check, NULL, NULL);
}

static bool update(TcClone *clone, const TcHistoryOptions *options, GError **error)
{
    tc_info("Fetching %s", clone->label);
    if (!is_sound(clone) && !create(clone, TC_HASH_SHA1, error))
        return false;
    if (!choose_branch(clone, options->recorded_branch, error))
        return false;

    g_autofree char *depth = NULL;
    if (clone->fresh && options->depth > 0)
        depth = g_strdup_printf("--depth=%d", options->depth);
    else if (options->depth == 0 && holds(clone, "shallow"))
        depth = g_strdup("--unshallow");
    g_autofree char *ref = g_strconcat("refs/heads/", clone->branch, NULL);
    const char *point_head[] = {"symbolic-ref", "HEAD", ref, NULL};
    return fetch(clone, depth, error) && run_git(clone, point_head, NULL, error);
}

/* Each address has its own, so that another repository's objects and tags never mix with ours. */
static char *kept_folder(const TcClone *clone)
{
    g_autofree char *address = tc_forge_address(clone->config->source.repo);
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, address ? address : clone->label, -1);
    return g_strdup_printf("%s/clones/%.16s.git", clone->config->cache_folder, hash);
}

TcClone *tc_clone_fetch(const TcConfig *config, const TcHistoryOptions *options, GError **error)
{
    g_autoptr(TcClone) clone = g_new0(TcClone, 1);
    clone->config = config;
    clone->label = tc_url_without_credentials(config->source.repo);
    clone->all_tags = options->all_tags;
    clone->temporary = !options->keep_clone && !config->offline;
    clone->folder =
        clone->temporary ? g_dir_make_tmp("trunkcast-XXXXXX", error) : kept_folder(clone);
    if (!clone->folder)
        return NULL;

    if (config->offline && !is_sound(clone)) {
        tc_fail(error, "%s has not been fetched yet: run once without --offline", clone->label);
        return NULL;
    }
    if (!config->offline && !update(clone, options, error)) {
        tc_clone_discard(clone, true);
        return NULL;
    }
    return g_steal_pointer(&clone);
}

void tc_clone_free(TcClone *clone)
{
    if (!clone)
        return;
    if (clone->temporary && clone->folder)
        tc_file_remove_tree(clone->folder, NULL);
    g_free(clone->label);
    g_free(clone->folder);
    g_free(clone->branch);
    g_free(clone);
}

const char *tc_clone_folder(const TcClone *clone)
{
    return clone->folder;
}

bool tc_clone_deepen(TcClone *clone, int depth, GError **error)
{
    g_autofree char *option =
        depth > 0 ? g_strdup_printf("--deepen=%d", depth) : g_strdup("--unshallow");
    tc_detail("Fetching older commits of %s", clone->label);
    return fetch(clone, option, error);
}

GPtrArray *tc_clone_list_tags(TcClone *clone, GError **error)
{
    static const char prefix[] = "\trefs/tags/";
    const char *arguments[] = {"ls-remote", "--tags", "--refs", "--", clone->config->source.repo,
                               NULL};
    g_autoptr(GString) refs = NULL;
    if (!run_git(clone, arguments, &refs, error))
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = refs->str; (at = strstr(at, prefix));) {
        at += strlen(prefix);
        size_t length = strcspn(at, "\n");
        if (g_utf8_validate(at, (gssize)length, NULL))
            g_ptr_array_add(names, g_strndup(at, length));
    }
    return names;
}

bool tc_clone_fetch_tags(TcClone *clone, const GPtrArray *names, GError **error)
{
    g_auto(GStrv) refspecs = g_new0(char *, names->len + 1);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        refspecs[i] = g_strdup_printf("+refs/tags/%s:refs/tags/%s", name, name);
    }
    return fetch_refs(clone, holds(clone, "shallow") ? "--depth=1" : NULL, (const char **)refspecs,
                      error);
}

void tc_clone_discard(TcClone *clone, bool this_one)
{
    if (clone->temporary)
        return;
    g_autofree char *parent = g_path_get_dirname(clone->folder);
    g_autoptr(GDir) clones = g_dir_open(parent, 0, NULL);
    for (const char *name; clones && (name = g_dir_read_name(clones));) {
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        bool is_this = g_str_equal(folder, clone->folder);
        if (this_one ? is_this && clone->fresh : !is_this)
            tc_file_remove_tree(folder, NULL);
    }
    g_rmdir(parent);
}
