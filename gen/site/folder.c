#include "site/folder.h"
#include "base/error.h"
#include "base/file.h"
#include "base/fingerprint.h"
#include "base/text.h"
#include "content/publication.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGING ".staging" TC_STAGED_SUFFIX

struct TcFolder {
    char *root, *staging, *list_path;
    int descriptor;
    GPtrArray *paths; /* sorted */
    char *old_list;
    GPtrArray *unwanted; /* into `old_list` */
    bool has_new;
};

/* Each turn has a tree like the site's, so that a new folder is moved in whole. */
static char *staged_name(int turn, const char *path)
{
    return g_strdup_printf(STAGING "/%d/%s", turn, path);
}

static bool fail(const TcFolder *folder, const char *action, const char *path, GError **error)
{
    int cause = errno;
    g_autofree char *full = g_build_filename(folder->root, path, NULL);
    errno = cause;
    return tc_fail_errno(error, action, full);
}

bool tc_folder_accepts(const char *path)
{
    if (g_str_has_prefix(path, "audio/") || g_str_equal(path, TC_SITE_LIST) ||
        strstr(path, TC_STAGED_SUFFIX) || strpbrk(path, "\t\r\n"))
        return false;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") >= length)
            return false;
        if (length == 4 && g_ascii_strncasecmp(part, ".git", 4) == 0)
            return false;
        part += length;
        if (!*part)
            return true;
    }
}

/* The first of the folders above `path` that exists as something else, or NULL. */
static char *find_obstacle(const TcFolder *folder, const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *parent = g_strndup(path, slash - path);
        struct stat status;
        if (fstatat(folder->descriptor, parent, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            !S_ISDIR(status.st_mode))
            return g_steal_pointer(&parent);
    }
    return NULL;
}

static bool is_wanted(const TcFolder *folder, const char *path)
{
    return bsearch(&path, folder->paths->pdata, folder->paths->len, sizeof(char *),
                   tc_text_compare_indirect);
}

static bool check_parents(const TcFolder *folder, GError **error)
{
    g_autoptr(GPtrArray) parents = g_ptr_array_new_with_free_func(g_free);
    const char *previous = "";
    for (guint i = 0; i < folder->paths->len; previous = folder->paths->pdata[i++]) {
        const char *path = folder->paths->pdata[i];
        guint known = parents->len;
        for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
            if (strncmp(path, previous, slash - path + 1) != 0)
                g_ptr_array_add(parents, g_strndup(path, slash - path));
        g_autofree char *obstacle = parents->len > known ? find_obstacle(folder, path) : NULL;
        if (obstacle)
            return tc_fail(error,
                           "%s/%s is a symbolic link or a file, where the site needs a folder: "
                           "move it away",
                           folder->root, obstacle);
    }
    for (guint i = 0; i < parents->len; i++)
        if (is_wanted(folder, parents->pdata[i]))
            return tc_fail(error,
                           "\"%s\" would be both a file and a folder of the site: rename it in "
                           "content/ or templates/static/",
                           (const char *)parents->pdata[i]);
    return true;
}

static bool read_list(TcFolder *folder, GError **error)
{
    if (tc_folder_state(folder, TC_SITE_LIST) == 0)
        folder->old_list = g_strdup("");
    else if (!g_file_get_contents(folder->list_path, &folder->old_list, NULL, error))
        return false;
    g_autoptr(GHashTable) unlisted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < folder->paths->len; i++)
        g_hash_table_add(unlisted, folder->paths->pdata[i]);
    char *rest = NULL;
    for (char *line = strtok_r(folder->old_list, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        /* A line that is repeated must not look unwanted the second time. */
        if (!g_hash_table_remove(unlisted, line) && tc_folder_accepts(line) &&
            !is_wanted(folder, line))
            g_ptr_array_add(folder->unwanted, line);
    }
    folder->has_new = g_hash_table_size(unlisted) > 0;
    return true;
}

TcFolder *tc_folder_open(const char *root, const GPtrArray *paths, GError **error)
{
    g_autoptr(TcFolder) folder = g_new0(TcFolder, 1);
    folder->root = g_strdup(root);
    folder->staging = g_build_filename(root, STAGING, NULL);
    folder->list_path = g_build_filename(root, TC_SITE_LIST, NULL);
    folder->paths = g_ptr_array_copy((GPtrArray *)paths, NULL, NULL);
    g_ptr_array_sort(folder->paths, tc_text_compare_indirect);
    folder->unwanted = g_ptr_array_new();
    folder->descriptor = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->descriptor < 0) {
        tc_fail_errno(error, "open", root);
        return NULL;
    }
    if (!tc_file_remove_tree(folder->staging, error) || !check_parents(folder, error) ||
        !read_list(folder, error))
        return NULL;
    return g_steal_pointer(&folder);
}

void tc_folder_free(TcFolder *folder)
{
    tc_file_remove_tree(folder->staging, NULL);
    if (folder->descriptor >= 0)
        close(folder->descriptor);
    g_free(folder->root);
    g_free(folder->staging);
    g_free(folder->list_path);
    g_ptr_array_unref(folder->paths);
    g_free(folder->old_list);
    g_ptr_array_unref(folder->unwanted);
    g_free(folder);
}

guint64 tc_folder_state(const TcFolder *folder, const char *path)
{
    struct stat status;
    if (fstatat(folder->descriptor, path, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISREG(status.st_mode))
        return 0;
    /* The time of the last change of status is the one that no program can set back. */
    guint64 state = tc_fingerprint_number(status.st_ino, status.st_size);
    state = tc_fingerprint_number(state, status.st_ctim.tv_sec);
    return tc_fingerprint_number(state, status.st_ctim.tv_nsec) | 1;
}

bool tc_folder_holds(const TcFolder *folder, const char *path, const GString *bytes)
{
    g_autofree char *full = g_build_filename(folder->root, path, NULL);
    g_autofree char *held = NULL;
    gsize length = 0;
    return g_file_get_contents(full, &held, &length, NULL) && length == bytes->len &&
           memcmp(held, bytes->str, length) == 0;
}

static int create_staged(const TcFolder *folder, const char *name)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = openat(folder->descriptor, name, flags, 0666);
    if (file >= 0 || errno != ENOENT)
        return file;
    g_autofree char *parent = g_path_get_dirname(name);
    g_autofree char *full = g_build_filename(folder->root, parent, NULL);
    return g_mkdir_with_parents(full, 0777) == 0 ? openat(folder->descriptor, name, flags, 0666)
                                                 : -1;
}

bool tc_folder_stage(const TcFolder *folder, const char *path, int turn, const GString *bytes,
                     GError **error)
{
    struct stat status;
    if (fstatat(folder->descriptor, path, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISDIR(status.st_mode))
        return tc_fail(error, "%s/%s is a folder, where the site needs a file: move it away",
                       folder->root, path);
    g_autofree char *name = staged_name(turn, path);
    int file = create_staged(folder, name);
    if (file < 0)
        return fail(folder, "write", path, error);
    for (size_t done = 0; done < bytes->len;) {
        ssize_t count = write(file, bytes->str + done, bytes->len - done);
        if (count < 0 && errno != EINTR) {
            fail(folder, "write", path, error);
            close(file);
            return false;
        }
        done += MAX(count, 0);
    }
    return close(file) == 0 || fail(folder, "write", path, error);
}

static bool write_list(const TcFolder *folder, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    const GPtrArray *parts[] = {folder->paths, folder->unwanted};
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        for (guint i = 0; i < parts[part]->len; i++)
            g_string_append_c(g_string_append(list, parts[part]->pdata[i]), '\n');
    return tc_file_write(folder->list_path, list->str, list->len, NULL, error);
}

bool tc_folder_prepare(TcFolder *folder, GError **error)
{
    return !folder->has_new || write_list(folder, error);
}

static bool exists(const TcFolder *folder, const char *path)
{
    struct stat status;
    return fstatat(folder->descriptor, path, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

/* The first of the folders above `path` that the site lacks, or else `path`. */
static char *first_missing(const TcFolder *folder, const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *parent = g_strndup(path, slash - path);
        if (!exists(folder, parent))
            return g_steal_pointer(&parent);
    }
    return g_strdup(path);
}

bool tc_folder_place(const TcFolder *folder, const char *path, int turn, GError **error)
{
    g_autofree char *moved = first_missing(folder, path);
    g_autofree char *staged = staged_name(turn, moved);
    return renameat(folder->descriptor, staged, folder->descriptor, moved) == 0 ||
           fail(folder, "replace", moved, error);
}

/* Removes the folders above `path` (which it shortens) as far as they are empty. */
static void remove_parents(const TcFolder *folder, char *path)
{
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        unlinkat(folder->descriptor, path, AT_REMOVEDIR);
    }
}

static int feeds_first(gconstpointer a, gconstpointer b)
{
    return g_str_has_suffix(*(char *const *)b, ".xml") -
           g_str_has_suffix(*(char *const *)a, ".xml");
}

bool tc_folder_sweep(TcFolder *folder, size_t *removed, GError **error)
{
    /* Subscribers still reach a feed that nothing links to, so it goes before its pages do. */
    g_ptr_array_sort(folder->unwanted, feeds_first);
    for (guint i = 0; i < folder->unwanted->len; i++) {
        char *path = folder->unwanted->pdata[i];
        g_autofree char *obstacle = find_obstacle(folder, path);
        if (obstacle)
            continue;
        if (unlinkat(folder->descriptor, path, 0) == 0)
            (*removed)++;
        else if (errno != ENOENT && errno != EISDIR)
            return fail(folder, "delete", path, error);
        remove_parents(folder, path);
    }
    g_ptr_array_set_size(folder->unwanted, 0);
    g_autofree char *left_over = g_strconcat(folder->list_path, TC_STAGED_SUFFIX, NULL);
    return write_list(folder, error) && tc_file_remove(left_over, error);
}
