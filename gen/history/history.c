#include "base/error.h"
#include "base/forge.h"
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

/* git's `safe.directory = *`, which libgit2 1.5 does not understand. */
static bool git_trusts_every_owner(void)
{
    git_config *settings = NULL;
    git_config_iterator *values = NULL;
    bool trusts = false;
    if (git_config_open_default(&settings) == 0 &&
        git_config_multivar_iterator_new(&values, settings, "safe.directory", NULL) == 0)
        for (git_config_entry *entry; git_config_next(&entry, values) == 0;)
            trusts = !tc_text_is_empty(entry->value) && (trusts || g_str_equal(entry->value, "*"));
    git_config_iterator_free(values);
    git_config_free(settings);
    return trusts;
}

static void start_libgit2(const TcConfig *config)
{
    git_libgit2_init();
    /* git checked each hash when it received the object, and zlib's checksum still finds damage. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, PACK_WINDOW_BYTES);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, PACK_MAPPED_BYTES);
    git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, OBJECT_CACHE_BYTES);
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, CACHED_TREE_BYTES);
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_COMMIT, (size_t)0);
    /* Neither changes how objects are read. */
    const char *extensions[] = {"partialclone", "worktreeconfig"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION,
                     !config->source.trust_owner && !git_trusts_every_owner());
}

static const char *last_git_error(void)
{
    const git_error *last = git_error_last();
    return last ? last->message : "unknown error";
}

bool tc_fail_git(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return tc_fail(error, "%s: %s", what, last_git_error());
}

static bool fail_to_open(const TcHistory *history, int code, GError **error)
{
    const char *path = history->origin.label;
    if (code == GIT_EOWNER || strstr(last_git_error(), "safe.directory"))
        return tc_fail(error,
                       "%s belongs to another user. If you trust it, run \"git config --global "
                       "--add safe.directory %s\" or set trust_owner = true in [source]",
                       path, path);
    if (strstr(last_git_error(), "objectformat") || strstr(last_git_error(), "object format"))
        return tc_fail(error, "%s names its objects with SHA-256, which libgit2 cannot read", path);
    if (strstr(last_git_error(), "extensions.refstorage"))
        return tc_fail(error,
                       "%s keeps its branches in a reftable, which libgit2 cannot read: "
                       "give it as a file:// URL",
                       path);
    if (code != GIT_ENOTFOUND)
        return tc_fail_git(error, "cannot open the repository %s", path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return tc_fail(error, "there is no repository at %s: no such folder", path);
    return tc_fail(error,
                   "%s is not %sa git repository: name one with --repo PATH|URL, "
                   "or for good with [source] repo",
                   path, history->config->source.repo ? "" : "in ");
}

static bool open_reader(const TcHistory *history, TcReader *reader, const char *path,
                        unsigned flags, GError **error)
{
    int code = git_repository_open_ext(&reader->repository, path, flags, NULL);
    if (code < 0)
        return fail_to_open(history, code, error);
    return git_repository_odb(&reader->objects, reader->repository) == 0 ||
           tc_fail_git(error, "cannot read the objects of %s", history->origin.label);
}

TcReader *tc_history_reader(TcHistory *history, int worker, GError **error)
{
    TcReader *reader = &history->readers[worker];
    if (reader->objects ||
        open_reader(history, reader, history->git_folder, GIT_REPOSITORY_OPEN_NO_SEARCH, error))
        return reader;
    return NULL;
}

static void close_reader(TcReader *reader)
{
    g_clear_pointer(&reader->last_blob, git_blob_free);
    g_clear_pointer(&reader->objects, git_odb_free);
    g_clear_pointer(&reader->repository, git_repository_free);
}

static void close_readers(TcHistory *history)
{
    for (int i = 0; i < history->reader_count; i++)
        close_reader(&history->readers[i]);
}

git_object *tc_reader_blob_at(TcReader *reader, const char *sha, const char *path)
{
    g_autofree char *revision = g_strconcat(sha, ":", path, NULL);
    g_autoptr(git_object) object = NULL;
    if (git_revparse_single(&object, reader->repository, revision) < 0 ||
        git_object_type(object) != GIT_OBJECT_BLOB)
        return NULL;
    return g_steal_pointer(&object);
}

static void read_edge(TcHistory *history, GChecksum *stamp)
{
    g_autofree char *path =
        g_build_filename(git_repository_commondir(history->readers[0].repository), "shallow", NULL);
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

static char *publication_prefix(const TcConfig *config, git_repository *repository)
{
    const char *work_tree = git_repository_workdir(repository);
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
    unsigned flags = config->source.repo ? GIT_REPOSITORY_OPEN_NO_SEARCH : 0;
    return open_reader(history, &history->readers[0], path, flags, error);
}

TcHistory *tc_history_open(const TcConfig *config, const TcHistoryOptions *options, GError **error)
{
    start_libgit2(config);
    g_autoptr(TcHistory) history = g_new0(TcHistory, 1);
    history->config = config;
    history->redactions = options->redactions;
    history->edge = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    history->reader_count = MAX(config->jobs, 1);
    history->readers = g_new0(TcReader, history->reader_count);
    if (!open_first_reader(history, options, error) ||
        !tc_history_choose_trunk(history, options, error) || !read_edge_and_mailmap(history, error))
        return NULL;

    git_repository *repository = history->readers[0].repository;
    TcOrigin *origin = &history->origin;
    history->git_folder = g_strdup(git_repository_path(repository));
    history->publication_prefix = publication_prefix(config, repository);
    origin->forge = origin->fetched ? tc_forge_address(origin->label) : remote_address(repository);
    const char *location = origin->fetched ? origin->label : git_repository_commondir(repository);
    origin->name = project_name(origin->forge ? origin->forge : location, origin->forge);
    return g_steal_pointer(&history);
}

void tc_history_free(TcHistory *history)
{
    if (!history)
        return;
    close_readers(history);
    git_mailmap_free(history->mailmap);
    tc_clone_free(history->clone);
    g_hash_table_unref(history->edge);
    g_free(history->readers);
    g_free(history->git_folder);
    g_free(history->publication_prefix);
    g_free(history->origin.label);
    g_free(history->origin.name);
    g_free(history->origin.forge);
    g_free(history->origin.branch);
    g_free(history->origin.remote);
    g_clear_pointer(&history->remote_refs, g_hash_table_unref);
    g_free(history->origin.stamp);
    g_free(history);
    git_libgit2_shutdown();
}

const TcOrigin *tc_history_origin(const TcHistory *history)
{
    return &history->origin;
}

bool tc_history_deepen(TcHistory *history, int depth, GError **error)
{
    /* Newer libgit2 reads a shallow clone's edge once, when it opens it. */
    close_readers(history);
    return tc_clone_deepen(history->clone, depth, error) && tc_history_reader(history, 0, error) &&
           read_edge_and_mailmap(history, error);
}

GPtrArray *tc_history_remote_tags(TcHistory *history, GError **error)
{
    return tc_clone_list_tags(history->clone, error);
}

bool tc_history_fetch_tags(TcHistory *history, const GPtrArray *names, GError **error)
{
    close_readers(history);
    return tc_clone_fetch_tags(history->clone, names, error) &&
           tc_history_reader(history, 0, error) && read_edge_and_mailmap(history, error);
}

void tc_history_discard_clones(TcHistory *history, bool this_one)
{
    if (history->clone)
        tc_clone_discard(history->clone, this_one);
}
