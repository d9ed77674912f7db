#include "base/notice.h"
#include "base/pattern.h"
#include "forge/api.h"

#define DEFAULT_PAUSE_MS 1000

static const TcForgeApi *api_of(TcForgeKind kind)
{
    switch (kind) {
    case TC_FORGE_GITHUB:
        return &tc_github_api;
    case TC_FORGE_GITLAB:
        return &tc_gitlab_api;
    case TC_FORGE_GITEA:
    case TC_FORGE_FORGEJO:
        return &tc_gitea_api;
    default:
        return NULL;
    }
}

/* A name goes into addresses, queries and the path of a folder. */
static bool is_repo_name(const char *name)
{
    static GRegex *shape;
    tc_pattern_once(&shape, "\\A\\w[\\w.-]*(?:/(?!\\.+(?:/|\\z))[\\w.-]+)+\\z", G_REGEX_RAW);
    return tc_pattern_matches(shape, name);
}

TcForgeClient *tc_forge_client_new(const TcForge *forge, const TcForgeSettings *settings,
                                   TcForgeAccess access)
{
    TcForgeKind kind = settings->github.repo ? TC_FORGE_GITHUB : forge->kind;
    const char *named_api = tc_forge_named_api(settings, kind);
    g_autoptr(TcForgeClient) client = g_new(TcForgeClient, 1);
    *client = (TcForgeClient){.api = api_of(kind),
                              .title = tc_forge_title(kind),
                              .is_configured = settings->github.repo || named_api,
                              .access = access,
                              .timeout_s = settings->timeout_s,
                              .pause_ms = DEFAULT_PAUSE_MS,
                              .retries = true,
                              .known = cJSON_CreateObject()};
    if (!client->api || !(forge->url || settings->github.repo) ||
        !client->api->locate(client, forge, settings) || !is_repo_name(client->repo))
        return NULL;
    client->token =
        tc_forge_token_for(kind, (const char *[]){client->api_url, client->graphql_url, NULL},
                           named_api == settings->named_url ? named_api : NULL);
    client->http = tc_http_new();
    return g_steal_pointer(&client);
}

void tc_forge_client_free(TcForgeClient *client)
{
    if (!client)
        return;
    tc_http_free(client->http);
    cJSON_Delete(client->known);
    g_free(client->repo);
    g_free(client->api_url);
    g_free(client->graphql_url);
    g_free(client->token.value);
    g_free(client);
}

const char *tc_forge_repo(const TcForgeClient *client)
{
    return client->repo;
}

const char *tc_forge_client_title(const TcForgeClient *client)
{
    return client->title;
}

const char *tc_forge_token_variable(const TcForgeClient *client)
{
    return client->token.variable;
}

bool tc_forge_has_token(const TcForgeClient *client)
{
    return client->token.value != NULL;
}

bool tc_forge_is_wanted(const TcForgeClient *client)
{
    return client->is_configured || tc_forge_has_token(client);
}

void tc_forge_warn_of_kept_token(const TcForgeClient *client)
{
    if (client && client->token.refused_url)
        tc_warn("%s is not sent to %s, which only the repository or its settings name. If you "
                "trust it, name it with --api-url, or in %s",
                client->token.variable, client->token.refused_url, client->token.naming_variable);
}

void tc_forge_set_patience(TcForgeClient *client, int seconds)
{
    client->patience_s = seconds;
}

void tc_forge_set_pause(TcForgeClient *client, int milliseconds)
{
    client->pause_ms = milliseconds;
}

bool tc_forge_follow_rename(TcForgeClient *client, GError **error)
{
    g_autoptr(cJSON) repository = tc_forge_get(client, "", error);
    const char *name = tc_json_string(repository, client->api->name_key, "");
    if (is_repo_name(name) && g_ascii_strcasecmp(name, client->repo) != 0) {
        tc_info("%s is now %s on %s.", client->repo, name, client->title);
        g_free(client->repo);
        client->repo = g_strdup(name);
    }
    return repository != NULL;
}

bool tc_forge_ask_if_private(TcForgeClient *client, bool *is_private, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(cJSON) repository = tc_forge_get(client, "", &cause);
    *is_private = !repository || client->api->is_private(repository);
    if (repository || g_error_matches(cause, TC_FORGE_ERROR, 404))
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

bool tc_forge_has_private_pages(TcForgeClient *client)
{
    return client->api->has_private_pages(client);
}
