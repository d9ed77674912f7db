#include "base/file.h"
#include "base/error.h"
#include "base/text.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

char *tc_file_read_text(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        tc_fail_errno(error, "read", path);
        return NULL;
    }
    if (status.st_size > TC_MAX_TEXT_BYTES) {
        tc_fail(error, "%s is over the limit of %d MiB for a text file", path,
                TC_MAX_TEXT_BYTES >> 20);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    if (memchr(bytes, '\0', length)) {
        tc_fail_usage(error, "%s is UTF-16 or not text; save it as UTF-8", path);
        return NULL;
    }
    const char *end = NULL;
    if (!g_utf8_validate_len(bytes, length, &end)) {
        int line = 1;
        for (const char *at = bytes; at < end; at++)
            line += *at == '\n';
        tc_fail_usage(error, "%s:%d: this is not UTF-8; save the file as UTF-8", path, line);
        return NULL;
    }
    return tc_text_clean_in_place(g_steal_pointer(&bytes));
}

char *tc_file_meant_name(const char *name)
{
    char *meant = g_ascii_strdown(name, -1);
    char *last = strrchr(meant, '.');
    if (last && last != strchr(meant, '.') && g_str_equal(last, ".txt"))
        *last = '\0';
    return meant;
}

static bool already_holds(const char *path, const void *bytes, size_t length)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != length)
        return false;
    g_autofree char *old = NULL;
    size_t old_length = 0;
    return g_file_get_contents(path, &old, &old_length, NULL) && old_length == length &&
           (length == 0 || memcmp(old, bytes, length) == 0);
}

/* O_EXCL also refuses to follow a link that was left under this name. */
static int create(const char *path)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int fd = open(path, flags, 0666);
    if (fd < 0 && errno == ENOENT) {
        g_autofree char *folder = g_path_get_dirname(path);
        return g_mkdir_with_parents(folder, 0777) == 0 ? open(path, flags, 0666) : -1;
    }
    if (fd < 0 && errno == EEXIST)
        return unlink(path) == 0 ? open(path, flags, 0666) : -1;
    return fd;
}

static bool write_and_close(int fd, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t written = write(fd, bytes, length);
        if (written < 0 && errno != EINTR) {
            int cause = errno;
            close(fd);
            errno = cause;
            return false;
        }
        bytes += MAX(written, 0);
        length -= MAX(written, 0);
    }
    return close(fd) == 0;
}

/* g_file_set_contents would wait for the disk on each of thousands of files, and leave randomly
 * named ones behind a killed run. */
bool tc_file_write(const char *path, const void *bytes, gssize length, bool *changed,
                   GError **error)
{
    size_t size = length < 0 ? strlen(bytes) : (size_t)length;
    bool differs = !already_holds(path, bytes, size);
    if (changed)
        *changed = differs;
    if (!differs)
        return true;
    g_autofree char *staged = g_strconcat(path, TC_STAGED_SUFFIX, NULL);
    int fd = create(staged);
    if (fd >= 0 && write_and_close(fd, bytes, size) && rename(staged, path) == 0)
        return true;
    tc_fail_errno(error, "write", path);
    unlink(staged);
    return false;
}

bool tc_file_remove(const char *path, GError **error)
{
    return unlink(path) == 0 || errno == ENOENT || tc_fail_errno(error, "delete", path);
}

static int remove_visited(const char *path, G_GNUC_UNUSED const struct stat *status,
                          G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
    return remove(path);
}

bool tc_file_remove_tree(const char *path, GError **error)
{
    const int open_folders = 16;
    return nftw(path, remove_visited, open_folders, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           tc_fail_errno(error, "delete", path);
}

static unsigned char type_of(DIR *folder, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type == DT_UNKNOWN &&
        fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return IFTODT(status.st_mode);
    return entry->d_type;
}

/* readdir gives each entry's type, where GDir would cost a stat for every file. */
static bool list_below(const char *root, const char *prefix, GPtrArray *paths, GError **error)
{
    g_autofree char *path = g_build_filename(root, prefix, NULL);
    g_autoptr(DIR) folder = opendir(path);
    if (!folder)
        return errno == ENOENT || tc_fail_errno(error, "read the folder", path);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        const char *name = entry->d_name;
        if (g_str_equal(name, ".") || g_str_equal(name, "..") || g_str_equal(name, ".git") ||
            g_str_has_prefix(name, ".#"))
            continue;
        unsigned char type = type_of(folder, entry);
        if (type == DT_LNK)
            return tc_fail(error,
                           "%s/%s%s is a symbolic link, which trunkcast does not follow; "
                           "delete it or put a copy in its place",
                           root, prefix, name);
        if (type == DT_REG)
            g_ptr_array_add(paths, g_strconcat(prefix, name, NULL));
        g_autofree char *below = type == DT_DIR ? g_strconcat(prefix, name, "/", NULL) : NULL;
        if (below && !list_below(root, below, paths, error))
            return false;
    }
    return true;
}

GPtrArray *tc_file_list(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!list_below(folder, "", paths, error))
        return NULL;
    g_ptr_array_sort(paths, tc_text_compare_indirect);
    return g_steal_pointer(&paths);
}
