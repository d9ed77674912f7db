#include "base/path.h"
#include <string.h>

const char *tc_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *tc_path_folder(const char *path)
{
    return g_strndup(path, MAX(tc_path_name(path) - path, 1) - 1);
}

bool tc_path_is_within(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && strchr("/", path[strlen(folder)]);
}

const char *tc_path_below(const char *path, const char *folder)
{
    path += strlen(folder);
    return path + (*path == '/');
}

char *tc_path_join(const char *folder, const char *name)
{
    size_t length = strlen(name);
    bool is_plain = length > 0 && !strchr("./", *name) && name[length - 1] != '/' &&
                    !strstr(name, "/.") && !strstr(name, "//");
    if (is_plain && !g_str_has_suffix(folder, "/"))
        return g_strconcat(folder, *folder ? "/" : "", name, NULL);
    g_autofree char *rooted = g_strconcat("/", folder, NULL);
    g_autofree char *path = g_canonicalize_filename(name + strspn(name, "/"), rooted);
    return g_strdup(path + strspn(path, "/"));
}
