#include "base/error.h"
#include "base/jobs.h"
#include "base/notice.h"
#include "base/remote.h"
#include "base/text.h"
#include "history/clone.h"
#include "history/repository.h"
#include <stdlib.h>
#include <string.h>

/* These keep memory level however long the history is. Packs count once they are mapped. */
#define PACK_WINDOW_BYTES ((size_t)2 << 20)
#define PACK_MAPPED_BYTES ((size_t)48 << 20)
#define OBJECT_CACHE_BYTES ((ssize_t)8 << 20)
#define CACHED_TREE_BYTES ((size_t)1 << 20)

/* Once, and for good: its options are the process's, and shutting it down loses what other threads
 * hold. */
static void start_libgit2(const TcConfig *config)
{
    static GMutex lock;
    static bool is_started;
    TC_HOLD(&lock);
    if (is_started)
        return;
    is_started = true;
    git_libgit2_init();
    /* git checked each hash when it received the object, and zlib's checksum still finds damage. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, PACK_WINDOW_BYTES);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, PACK_MAPPED_BYTES);
    git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, OBJECT_CACHE_BYTES);
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, CACHED_TREE_BYTES);
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_COMMIT, (size_t)0);
    /* None changes how objects are read. The value of `refstorage` is checked later. */
    const char *extensions[] = {"partialclone",      "preciousobjects",     "refstorage",
                                "relativeworktrees", "submodulepathconfig", "worktreeconfig"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, !config->source.trust_owner);
}

static void read_edge(TcHistory *history, GChecksum *stamp)
{
    g_autofree char *path = g_build_filename(history->common_folder, "shallow", NULL);
    g_autofree char *text = NULL;
    g_hash_table_remove_all(history->edge);
    if (g_file_get_contents(path, &text, NULL, NULL)) {
        g_checksum_update(stamp, (const guchar *)text, -1);
        g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
        for (char **line = lines; *line; line++)
            g_hash_table_add(history->edge, g_strdup(*line));
    }
    history->origin.shallow = g_hash_table_size(history->edge) > 0;
}

static bool read_mailmap(TcHistory *history, GChecksum *stamp, GError **error)
{
    g_autoptr(git_object) blob =
        tc_reader_blob_at(&history->readers[0], history->origin.tip, ".mailmap");
    g_autofree char *text = blob ? tc_text_clean(git_blob_rawcontent((git_blob *)blob),
                                                 (gssize)git_blob_rawsize((git_blob *)blob))
                                 : g_strdup("");
    g_checksum_update(stamp, (const guchar *)text, -1);

    /* git matches addresses in any letter case, and libgit2 does not. */
    bool in_address = false;
    for (char *c = text; *c; c++) {
        in_address = *c == '<' || (in_address && *c != '>' && *c != '\n');
        if (in_address)
            *c = g_ascii_tolower(*c);
    }
    g_clear_pointer(&history->mailmap, git_mailmap_free);
    return git_mailmap_from_buffer(&history->mailmap, text, strlen(text)) == 0 ||
           tc_fail_git(error, "cannot read .mailmap in %s", history->origin.label);
}

static bool read_edge_and_mailmap(TcHistory *history, GError **error)
{
    g_autoptr(GChecksum) stamp = g_checksum_new(G_CHECKSUM_SHA256);
    read_edge(history, stamp);
    if (!read_mailmap(history, stamp, error))
        return false;
    g_free(history->origin.stamp);
    history->origin.stamp = g_strdup(g_checksum_get_string(stamp));
    return true;
}

/* That of `origin`, else of the first remote. */
static char *remote_address(git_repository *repository)
{
    g_autoptr(git_remote) remote = NULL;
    if (git_remote_lookup(&remote, repository, "origin") < 0) {
        git_strarray names = {0};
        if (git_remote_list(&names, repository) == 0 && names.count > 0)
            git_remote_lookup(&remote, repository, names.strings[0]);
        git_strarray_dispose(&names);
    }
    const char *url = remote ? git_remote_url(remote) : NULL;
    return url ? tc_forge_address(url) : NULL;
}

/* The last part of a path or address that says anything: "a/queue/.git" and "a/queue/repo" both
 * give "queue". */
static char *project_name(const char *location, bool is_forge)
{
    static const char *const anonymous[] = {".git", ".bare", "repo", "repo.git", NULL};
    g_autofree char *name = g_path_get_basename(location);
    if (!is_forge && g_strv_contains(anonymous, name)) {
        g_autofree char *whole = g_canonicalize_filename(location, "/");
        g_autofree char *parent = g_path_get_dirname(whole);
        if (!g_str_equal(parent, "/")) {
            g_free(name);
            name = g_path_get_basename(parent);
        }
    }
    size_t length = strlen(name) - (g_str_has_suffix(name, ".git") ? strlen(".git") : 0);
    return tc_text_clean(name, length > 0 ? (gssize)length : -1);
}

static char *publication_prefix(const TcConfig *config, const char *work_tree)
{
    g_autofree char *real = realpath(config->folder, NULL);
    g_autofree char *folder = g_strconcat(real ? real : config->folder, "/", NULL);
    return work_tree && g_str_has_prefix(folder, work_tree) ? g_strdup(folder + strlen(work_tree))
                                                            : NULL;
}

static bool open_first_reader(TcHistory *history, const TcHistoryOptions *options, GError **error)
{
    const TcConfig *config = history->config;
    const char *path = config->source.repo ? config->source.repo : config->folder;
    history->origin.fetched = tc_repo_is_url(path);
    history->origin.label = tc_url_without_credentials(path);
    if (history->origin.fetched) {
        history->clone = tc_clone_fetch(config, options, error);
        if (!history->clone)
            return false;
        path = tc_clone_folder(history->clone);
    }
    return tc_readers_open(history, path, !config->source.repo, error) &&
           tc_refs_load(history, error);
}

/* A folder of a work tree stands for its repository, but not one that merely lies there. */
static bool check_folder(TcHistory *history, GError **error)
{
    const char *named = history->clone ? NULL : history->config->source.repo;
    g_autofree char *real = named ? realpath(named, NULL) : NULL;
    g_autofree char *folder = g_strconcat(real, "/", NULL);
    if (!real || g_str_has_prefix(history->git_folder, folder))
        return true;
    if (!history->work_tree || !g_str_has_prefix(folder, history->work_tree))
        return !g_str_has_prefix(folder, history->git_folder) ||
               tc_fail(error, "%s is not a git repository, but lies in %s", named,
                       history->git_folder);
    if (g_str_equal(folder, history->work_tree) || g_str_has_suffix(real, "/.git"))
        return true;
    const char *inside = real + strlen(history->work_tree);
    g_autofree char *revision = g_strconcat(history->origin.tip, ":", inside, NULL);
    g_autoptr(git_object) tracked = NULL;
    if (git_revparse_single(&tracked, history->readers[0].repository, revision) < 0)
        return tc_fail(error, "%s is not a git repository, nor a folder on the trunk of %s", named,
                       history->work_tree);
    if (!history->paths)
        tc_warn_once("%s is a folder of the repository %s, all of which is read. For that folder "
                     "alone, add --path %s",
                     named, history->work_tree, inside);
    return true;
}

TcHistory *tc_history_open(const TcConfig *config, const TcHistoryOptions *options, GError **error)
{
    start_libgit2(config);
    g_autoptr(TcHistory) history = g_new0(TcHistory, 1);
    history->config = config;
    history->redactions = options->redactions;
    history->paths =
        *config->source.paths && !options->sees_all_paths ? config->source.paths : NULL;
    history->edge = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    history->reader_count = MAX(config->jobs, 1);
    history->readers = g_new0(TcReader, history->reader_count);
    if (!open_first_reader(history, options, error) ||
        !tc_history_choose_trunk(history, options, error) || !check_folder(history, error) ||
        !read_edge_and_mailmap(history, error))
        return NULL;

    git_repository *repository = history->readers[0].repository;
    TcOrigin *origin = &history->origin;
    history->publication_prefix = publication_prefix(config, history->work_tree);
    origin->forge = origin->fetched ? tc_forge_address(origin->label) : remote_address(repository);
    const char *location = origin->fetched ? origin->label : history->common_folder;
    origin->name = project_name(origin->forge ? origin->forge : location, origin->forge);
    return g_steal_pointer(&history);
}

void tc_history_free(TcHistory *history)
{
    if (!history)
        return;
    tc_readers_close(history);
    git_mailmap_free(history->mailmap);
    tc_clone_free(history->clone);
    g_hash_table_unref(history->edge);
    g_free(history->readers);
    g_free(history->git_folder);
    g_free(history->common_folder);
    g_free(history->work_tree);
    g_clear_pointer(&history->gitlinks, tc_gitlinks_free);
    g_clear_pointer(&history->refs, g_hash_table_unref);
    g_free(history->publication_prefix);
    g_free(history->origin.label);
    g_free(history->origin.name);
    g_free(history->origin.forge);
    g_free(history->origin.branch);
    g_free(history->origin.remote);
    g_clear_pointer(&history->remote_refs, g_hash_table_unref);
    g_free(history->origin.stamp);
    g_free(history);
}

const TcOrigin *tc_history_origin(const TcHistory *history)
{
    return &history->origin;
}

static bool reopen(TcHistory *history, GError **error)
{
    return tc_history_reader(history, 0, error) && tc_refs_load(history, error) &&
           read_edge_and_mailmap(history, error);
}

bool tc_history_deepen(TcHistory *history, int depth, GError **error)
{
    /* Newer libgit2 reads a shallow clone's edge once, when it opens it. */
    tc_readers_close(history);
    return tc_clone_deepen(history->clone, depth, error) && reopen(history, error);
}

GPtrArray *tc_history_remote_tags(TcHistory *history, GError **error)
{
    return tc_clone_list_tags(history->clone, error);
}

bool tc_history_fetch_tags(TcHistory *history, const GPtrArray *names, GError **error)
{
    tc_readers_close(history);
    return tc_clone_fetch_tags(history->clone, names, error) && reopen(history, error);
}

void tc_history_discard_clones(TcHistory *history, bool this_one)
{
    if (history->clone)
        tc_clone_discard(history->clone, this_one);
}
