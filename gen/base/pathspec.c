#include "base/pathspec.h"
#include "base/error.h"
#include "base/path.h"
#include <fnmatch.h>
#include <string.h>

char *tc_pathspec_read_item(const char *typed, GError **error)
{
    static const char *const negations[] = {"!", ":!", ":^", ":(exclude)"};
    const char *path = typed;
    for (size_t i = 0; i < G_N_ELEMENTS(negations); i++)
        if (g_str_has_prefix(typed, negations[i]))
            path = typed + strlen(negations[i]) + strspn(typed + strlen(negations[i]), " ");
    g_autofree char *relative = g_strdelimit(g_strconcat("./", path, NULL), "\\", '/');
    g_autofree char *rooted = g_canonicalize_filename(relative, "/:");
    if (!g_str_has_prefix(rooted, "/:") || (path != typed && !rooted[2])) {
        tc_fail_usage(error, "\"%s\" is no folder or file inside the repository", typed);
        return NULL;
    }
    if (g_str_has_suffix(rooted, "/**"))
        rooted[strlen(rooted) - strlen("/**")] = '\0';
    return g_strconcat(path == typed ? "" : "!", rooted[2] ? rooted + 3 : ".", NULL);
}

static bool covers(const char *item, const char *path)
{
    if (strchr(item, '*'))
        return fnmatch(item, path, FNM_LEADING_DIR) == 0;
    return !*item || g_str_equal(item, ".") || tc_path_is_within(path, item);
}

static bool lies_in(const char *item, const char *folder)
{
    size_t certain = strcspn(item, "*"), length = strlen(folder);
    return strncmp(item, folder, MIN(certain, length)) == 0 &&
           (certain > length ? item[length] == '/' : item[certain] == '*');
}

static bool is_wanted(char *const *paths, const char *path, bool is_folder)
{
    bool names_some = false, is_named = false;
    for (; *paths; paths++) {
        bool excludes = **paths == '!';
        if (excludes && covers(*paths + 1, path))
            return false;
        names_some |= !excludes;
        is_named |= !excludes && (covers(*paths, path) || (is_folder && lies_in(*paths, path)));
    }
    return is_named || !names_some;
}

bool tc_pathspec_includes(char *const *paths, const char *file)
{
    return is_wanted(paths, file, false);
}

bool tc_pathspec_may_enter(char *const *paths, const char *folder)
{
    return is_wanted(paths, folder, true);
}

static bool is_plain(const char *item)
{
    return *item != '!' && !strchr(item, '*');
}

GStrv tc_pathspec_named(char *const *paths)
{
    g_autoptr(GStrvBuilder) named = g_strv_builder_new();
    for (char *const *item = paths; *item; item++)
        if (**item != '!' && (!is_plain(*item) || g_str_equal(*item, ".")))
            return g_strv_builder_end(named);
    for (; *paths; paths++)
        if (is_plain(*paths))
            g_strv_builder_add(named, *paths);
    return g_strv_builder_end(named);
}

bool tc_pathspec_is_plain(char *const *paths)
{
    while (*paths && is_plain(*paths))
        paths++;
    return !*paths;
}
