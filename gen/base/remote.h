/* A remote's address, and the forge that follows from it without asking any server. */
#pragma once
#include "base/forge.h"

/* "https://host/owner/name" for an HTTPS, SSH or git remote, without credentials or ".git". NULL
 * for a local one. */
char *tc_forge_address(const char *remote);

/* The API that --api-url or `[forge] api_url` names, unless it is another kind's; or NULL. */
const char *tc_forge_named_api(const TcForgeSettings *settings, TcForgeKind kind);
/* For GitHub: that, else `[github] api_url`, else github.com's. Both are borrowed. */
const char *tc_github_api_url(const TcForgeSettings *settings);
/* "https://HOST/" for api.HOST, or for Enterprise Server's HOST/api/v3; else NULL. */
char *tc_github_web_root(const char *api_url);

/* The forge of a remote at `address`: what `settings` say, else what the host's name, the address
 * of an API on it, or the commit `messages` show, else what was `recorded` of that address. The
 * last three arguments may be NULL. The caller clears the result. */
TcForge tc_forge_find(const TcForgeSettings *settings, const char *address, const TcForge *recorded,
                      const GPtrArray *messages);

/* Whether `repo` is an address for git to fetch from, and not a path. */
bool tc_repo_is_url(const char *repo);

/* `url` without its user and password. The caller frees it. */
char *tc_url_without_credentials(const char *url);
