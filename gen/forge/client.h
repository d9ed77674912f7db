/* One repository on its forge's API. pulls.h and issues.h say what may be asked. One thread uses a
 * client at a time. */
#pragma once
#include "base/forge.h"
#include "base/json.h"

typedef struct TcForgeClient TcForgeClient;

typedef enum {
    TC_FORGE_OFFLINE,   /* refuses every request */
    TC_FORGE_READ_ONLY, /* refuses, without sending, all but GET and GraphQL queries */
    TC_FORGE_READ_WRITE,
} TcForgeAccess;

/* A reply that is no success is an error of this domain, whose code is the HTTP status; a rate
 * limit is always 429. A write to something that has moved fails with its 3xx. No reply, or one
 * that cannot be read, is a TC_ERROR: a write may then have happened, and is never sent again. */
#define TC_FORGE_ERROR (tc_forge_error_quark())
GQuark tc_forge_error_quark(void);

/* NULL if no API that we speak is known to serve the repository. The token comes from the
 * environment, and goes only to its forge's public host, or to one that the environment or
 * --api-url names. */
TcForgeClient *tc_forge_client_new(const TcForge *forge, const TcForgeSettings *settings,
                                   TcForgeAccess access);
void tc_forge_client_free(TcForgeClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcForgeClient, tc_forge_client_free)

/* These are borrowed: "owner/name", "GitLab" and "GITLAB_TOKEN". */
const char *tc_forge_repo(const TcForgeClient *client);
const char *tc_forge_client_title(const TcForgeClient *client);
const char *tc_forge_token_variable(const TcForgeClient *client);

bool tc_forge_has_token(const TcForgeClient *client);
/* Whether the user has turned the API on, with a token or a setting. A remote alone does not. */
bool tc_forge_is_wanted(const TcForgeClient *client);
/* Says how to allow a host for which a token is kept back. `client` may be NULL. */
void tc_forge_warn_of_kept_token(const TcForgeClient *client);

/* The seconds that the client may spend, in all, waiting for rate limits to pass. At first 0. */
void tc_forge_set_patience(TcForgeClient *client, int seconds);
/* The least time between two writes. At first a second, as GitHub asks. */
void tc_forge_set_pause(TcForgeClient *client, int milliseconds);

/* Takes the repository's present name. A forge leads reads from an old one, but not writes. */
bool tc_forge_follow_rename(TcForgeClient *client, GError **error);

/* To those who may not see it, a private repository is not there: a 404 counts as private. */
bool tc_forge_ask_if_private(TcForgeClient *client, bool *is_private, GError **error);
/* Whether the forge says that a site pushed to this repository is not for everyone. */
bool tc_forge_has_private_pages(TcForgeClient *client);

/* Makes U+FFFD, in place, of each \u0000 and half surrogate pair, and says whether there was one.
 * cJSON would end a string at the first, and refuse the whole text for the second. */
bool tc_forge_repair_escapes(char *json);
