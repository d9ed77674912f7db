#include "classify/roles.h"
#include "base/error.h"
#include "classify/pathmap.h"
#include <math.h>

struct TcRoles {
    TcPathMap *paths;
};

static const char *const role_names[TC_ROLE_COUNT + 1] = {
    "source", "test", "docs", "example", "build", "dependency", "release", NULL};

const char *tc_role_name(TcRole role)
{
    return role_names[role];
}

static bool visit_role(const char *section, const char *key, const char *value, void *paths,
                       GError **error)
{
    TcRole role = 0;
    while (role < TC_ROLE_COUNT && g_ascii_strcasecmp(section, role_names[role]) != 0)
        role++;
    if (role == TC_ROLE_COUNT) {
        g_autofree char *names = g_strjoinv(", ", (char **)role_names);
        return tc_fail_usage(error, "unknown section [%s]: the sections are %s", section, names);
    }
    char *end = NULL;
    const char *number = g_ascii_strncasecmp(key, "path ", 5) == 0 ? key + 5 : "";
    double weight = g_ascii_strtod(number, &end);
    if (end == number || *end || !isfinite(weight))
        return tc_fail_usage(error, "a role has only paths, as in \"path 6 = tests/\"");
    g_auto(GStrv) patterns = tc_ini_list(value);
    for (char **pattern = patterns; *pattern; pattern++)
        if (!tc_path_map_add(paths, *pattern, (int)role, weight, error))
            return false;
    return true;
}

TcRoles *tc_roles_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcRoles) roles = g_new0(TcRoles, 1);
    roles->paths = tc_path_map_new();
    if (!tc_profile_read(profile, "roles.ini", visit_role, roles->paths, error))
        return NULL;
    return g_steal_pointer(&roles);
}

void tc_roles_free(TcRoles *roles)
{
    if (!roles)
        return;
    tc_path_map_free(roles->paths);
    g_free(roles);
}

TcRole tc_path_role(const TcRoles *roles, const char *path)
{
    const TcPathRule *rule = tc_path_map_find(roles->paths, path, NULL);
    return rule ? (TcRole)rule->target : TC_ROLE_SOURCE;
}
