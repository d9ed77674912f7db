#include "classify/roles.h"
#include "base/error.h"
#include "classify/weights.h"

struct TcRoles {
    TcWeights *weights;
};

static const char *const role_names[TC_ROLE_COUNT + 1] = {
    "source", "test", "docs", "example", "build", "dependency", "release", NULL};

const char *tc_role_name(TcRole role)
{
    return role_names[role];
}

static bool visit_role(const char *section, const char *key, const char *value, void *weights,
                       GError **error)
{
    if (g_ascii_strncasecmp(key, "path", 4) != 0)
        return tc_fail_usage(error, "a role has only paths, as in \"path 6 = tests/\"");
    return tc_weights_visit(section, key, value, weights, error);
}

TcRoles *tc_roles_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcRoles) roles = g_new0(TcRoles, 1);
    roles->weights = tc_weights_new(role_names);
    if (!tc_profile_read(profile, "roles.ini", visit_role, roles->weights, error))
        return NULL;
    return g_steal_pointer(&roles);
}

void tc_roles_free(TcRoles *roles)
{
    if (!roles)
        return;
    tc_weights_free(roles->weights);
    g_free(roles);
}

TcRole tc_path_role(const TcRoles *roles, const char *path)
{
    const TcPathRule *rule = tc_path_map_find(tc_weights_paths(roles->weights), path, NULL);
    return rule ? (TcRole)rule->target : TC_ROLE_SOURCE;
}
