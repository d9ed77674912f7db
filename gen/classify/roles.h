/* What part a file plays in its project. */
#pragma once
#include "profile/profile.h"

typedef enum {
    TC_ROLE_SOURCE,
    TC_ROLE_TEST,
    TC_ROLE_DOCS,
    TC_ROLE_EXAMPLE,
    TC_ROLE_BUILD,      /* and CI */
    TC_ROLE_DEPENDENCY, /* lock files, pins, vendored code */
    TC_ROLE_RELEASE,    /* changelogs, release notes, version files */
    TC_ROLE_COUNT,
} TcRole;

typedef struct TcRoles TcRoles;

/* Threads may share the result. */
TcRoles *tc_roles_load(const TcProfile *profile, GError **error);
void tc_roles_free(TcRoles *roles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcRoles, tc_roles_free)

TcRole tc_path_role(const TcRoles *roles, const char *path);

/* The role's section in roles.ini: "source", "test", ... */
const char *tc_role_name(TcRole role);
