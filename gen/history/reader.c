/* Opens a repository: with libgit2 alone, or with the git program for what libgit2 cannot read. */
#include "base/error.h"
#include "history/git.h"
#include "history/repository.h"
#include <git2/sys/repository.h>
#include <string.h>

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

static bool fail_for_owner(const char *path, GError **error)
{
    return tc_fail(error,
                   "%s belongs to another user. If you trust it, run \"git config --global "
                   "--add safe.directory %s\" or set trust_owner = true in [source]",
                   path, path);
}

static bool fail_as_absent(const char *path, bool searches, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return tc_fail(error, "there is no repository at %s: no such folder", path);
    return tc_fail(error,
                   "%s is not %sa git repository: name one with --repo PATH|URL, "
                   "or for good with [source] repo",
                   path, searches ? "in " : "");
}

static bool keeps_refs_in_files(git_repository *repository)
{
    g_autoptr(git_config) settings = NULL;
    const char *storage = NULL;
    return git_repository_config_snapshot(&settings, repository) < 0 ||
           git_config_get_string(&storage, settings, "extensions.refstorage") < 0 ||
           g_str_equal(storage, "files");
}

/* It ends with "/", as libgit2's do. */
static char *ask_place(const TcHistory *history, const char *path, const char *question,
                       GError **error)
{
    const char *const *trusting = TC_GIT_ARGUMENTS("-c", "safe.directory=*", TC_GIT_MAY_BE_BARE,
                                                   "rev-parse", "--path-format=absolute", question);
    TcProcess call = {.argv = history->config->source.trust_owner ? trusting : trusting + 2,
                      .folder = path};
    g_autofree char *folder = tc_git_ask(&call, error);
    return folder ? g_strconcat(folder, "/", NULL) : NULL;
}

static bool locate_with_git(TcHistory *history, const char *path, GError **error)
{
    const char *label = history->origin.label;
    g_autoptr(GError) cause = NULL;
    history->needs_git = true;
    if (!(history->git_folder = ask_place(history, path, "--git-dir", &cause)) ||
        !(history->common_folder = ask_place(history, path, "--git-common-dir", &cause)))
        return strstr(cause->message, "safe.directory")
                   ? fail_for_owner(label, error)
                   : tc_fail(error, "cannot open the repository %s%s: %s", label,
                             strstr(cause->message, "extension") ? ", which needs a newer git" : "",
                             cause->message);
    history->work_tree = ask_place(history, path, "--show-toplevel", NULL);
    if (tc_git_hash_of_own(history->git_folder) == TC_HASH_SHA256)
        history->gitlinks = tc_gitlinks_new();
    return true;
}

bool tc_readers_open(TcHistory *history, const char *path, bool searches, GError **error)
{
    git_repository **repository = &history->readers[0].repository;
    int code = git_repository_open_ext(repository, path,
                                       history->clone ? GIT_REPOSITORY_OPEN_NO_SEARCH : 0, NULL);
    /* git judges another user's repository: it knows more forms of safe.directory. */
    if (code == GIT_ENOTFOUND && !strstr(last_git_error(), "safe.directory"))
        return fail_as_absent(history->origin.label, searches, error);
    if (code == 0 && keeps_refs_in_files(*repository)) {
        history->git_folder = g_strdup(git_repository_path(*repository));
        history->common_folder = g_strdup(git_repository_commondir(*repository));
        history->work_tree = g_strdup(git_repository_workdir(*repository));
    } else {
        g_clear_pointer(repository, git_repository_free);
        if (!locate_with_git(history, path, error))
            return false;
    }
    return tc_history_reader(history, 0, error);
}

/* A repository of no folder, from the objects and the settings of one that libgit2 refuses. */
static bool assemble(const TcHistory *history, TcReader *reader)
{
    g_autofree char *objects_folder = g_build_filename(history->common_folder, "objects", NULL);
    g_autofree char *settings_file = g_build_filename(history->common_folder, "config", NULL);
    g_autoptr(git_config) settings = NULL;
    reader->git = tc_catfile_new(history->git_folder);
    reader->gitlinks = history->gitlinks;
    int code = reader->gitlinks ? tc_sha256_objects(&reader->objects, reader->git, reader->gitlinks)
                                : git_odb_open(&reader->objects, objects_folder);
    return code == 0 && git_repository_wrap_odb(&reader->repository, reader->objects) == 0 &&
           git_config_open_default(&settings) == 0 &&
           git_config_add_file_ondisk(settings, settings_file, GIT_CONFIG_LEVEL_LOCAL, NULL, 0) ==
               0 &&
           git_repository_set_config(reader->repository, settings) == 0;
}

static bool open_reader(const TcHistory *history, TcReader *reader)
{
    if (history->needs_git)
        return assemble(history, reader);
    return (reader->repository ||
            git_repository_open_ext(&reader->repository, history->git_folder,
                                    GIT_REPOSITORY_OPEN_NO_SEARCH, NULL) == 0) &&
           git_repository_odb(&reader->objects, reader->repository) == 0;
}

static void close_reader(TcReader *reader)
{
    g_clear_pointer(&reader->last_blob, git_blob_free);
    g_clear_pointer(&reader->objects, git_odb_free);
    g_clear_pointer(&reader->repository, git_repository_free);
    g_clear_pointer(&reader->git, tc_catfile_free);
}

TcReader *tc_history_reader(TcHistory *history, int worker, GError **error)
{
    TcReader *reader = &history->readers[worker];
    if (reader->objects || open_reader(history, reader))
        return reader;
    tc_fail_git(error, "cannot read the objects of %s", history->origin.label);
    close_reader(reader);
    return NULL;
}

void tc_readers_close(TcHistory *history)
{
    for (int i = 0; i < history->reader_count; i++)
        close_reader(&history->readers[i]);
}

git_object *tc_reader_blob_at(TcReader *reader, const char *sha, const char *path)
{
    g_autoptr(git_object) top = NULL;
    git_object *blob = NULL;
    git_oid id;
    if (git_oid_fromstr(&id, sha) < 0 ||
        git_object_lookup(&top, reader->repository, &id, GIT_OBJECT_ANY) < 0 ||
        git_object_lookup_bypath(&blob, top, path, GIT_OBJECT_BLOB) < 0)
        return NULL;
    return blob;
}

bool tc_reader_sha(TcReader *reader, const git_oid *id, TcSha sha)
{
    TcObjectHeader found;
    git_oid_tostr(sha, sizeof(TcSha), id);
    return !reader->gitlinks || (tc_catfile_find(reader->git, sha, &found) == 0 &&
                                 g_strlcpy(sha, found.sha, sizeof(TcSha)));
}

GBytes *tc_reader_stored(TcReader *reader, const char *sha, git_object_t *type)
{
    if (reader->gitlinks) {
        TcObjectHeader found;
        if (tc_catfile_find(reader->git, sha, &found) < 0)
            return NULL;
        *type = found.type;
        /* It ends with a NUL, as libgit2's do. */
        g_autofree char *bytes = g_malloc0(found.size + 1);
        return tc_catfile_read(reader->git, bytes) == 0
                   ? g_bytes_new_take(g_steal_pointer(&bytes), found.size)
                   : NULL;
    }
    git_odb_object *object = NULL;
    git_oid id;
    if (git_oid_fromstr(&id, sha) < 0 || git_odb_read(&object, reader->objects, &id) < 0)
        return NULL;
    *type = git_odb_object_type(object);
    return g_bytes_new_with_free_func(git_odb_object_data(object), git_odb_object_size(object),
                                      (GDestroyNotify)git_odb_object_free, object);
}

static int look_up(TcReader *reader, const char *revision, git_object **object)
{
    if (!reader->git)
        return git_revparse_single(object, reader->repository, revision);
    TcObjectHeader found;
    git_oid id;
    int code = tc_catfile_find(reader->git, revision, &found);
    if (code == 0)
        code = git_oid_fromstr(&id, found.sha);
    return code < 0 ? code : git_object_lookup(object, reader->repository, &id, GIT_OBJECT_ANY);
}

int tc_reader_resolve(TcReader *reader, const char *revision, TcSha sha)
{
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) commit = NULL;
    int code = look_up(reader, revision, &object);
    if (code == 0)
        code = git_object_peel(&commit, object, GIT_OBJECT_COMMIT);
    return code < 0 || tc_reader_sha(reader, git_object_id(commit), sha) ? code : GIT_ERROR;
}
