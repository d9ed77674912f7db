#include "history/generated.h"
#include "base/own_files.h"
#include <string.h>

#define HEADER_BYTES 600
#define MAX_PREFIX_FOLDERS 8

bool tc_file_is_bulk(const char *path, TcBytes contents)
{
    static const char *const endings[] = {
        ".lock",   ".lockfile", "-lock.json", ".lock.json", "-lock.yaml", ".sum",
        ".min.js", ".min.css",  ".js.map",    ".css.map",   ".svg",       "shrinkwrap.json"};
    /* In two parts, so that this file does not say it. */
    static const char *const marks[] = {"@"
                                        "generated",
                                        "DO NOT "
                                        "EDIT"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(path, endings[i]))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (memmem(contents.bytes, MIN(contents.size, HEADER_BYTES), marks[i], strlen(marks[i])))
            return true;
    return false;
}

static bool is_written_by_us(const char *path)
{
    return g_str_has_prefix(path, "content/")
               ? tc_is_own_file(path + strlen("content/"))
               : g_str_has_prefix(path, "site/") || g_str_has_prefix(path, ".trunkcast/");
}

static bool are_all_below(const GArray *changes, const char *prefix)
{
    size_t length = strlen(prefix);
    for (guint i = 0; i < changes->len; i++) {
        const char *path = g_array_index(changes, TcPathChange, i).path;
        if (strncmp(path, prefix, length) != 0 || !is_written_by_us(path + length))
            return false;
    }
    return true;
}

static bool holds_a_show(TcReader *reader, const TcNode *node, const char *prefix)
{
    static const char key[] = "\"closed_through\"";
    g_autofree char *path = g_strconcat(prefix, "content/" TC_SHOW_FILE, NULL);
    g_autoptr(git_object) show = tc_reader_blob_at(reader, node->tree, path);
    return show && memmem(git_blob_rawcontent((git_blob *)show), git_blob_rawsize((git_blob *)show),
                          key, strlen(key));
}

bool tc_changes_are_a_publications(const TcHistory *history, TcReader *reader, const TcNode *node,
                                   const GArray *changes)
{
    if (changes->len == 0)
        return false;
    const char *path = g_array_index(changes, TcPathChange, 0).path;
    const char *rest = path;
    for (int i = 0; rest && i <= MAX_PREFIX_FOLDERS; i++) {
        g_autofree char *prefix = is_written_by_us(rest) ? g_strndup(path, rest - path) : NULL;
        if (prefix && are_all_below(changes, prefix) &&
            (g_strcmp0(prefix, history->publication_prefix) == 0 ||
             holds_a_show(reader, node, prefix)))
            return true;
        const char *slash = strchr(rest, '/');
        rest = slash ? slash + 1 : NULL;
    }
    return false;
}
