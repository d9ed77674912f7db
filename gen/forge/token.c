#include "forge/token.h"
#include "base/text.h"
#include "http/http.h"
#include <string.h>

typedef struct {
    /* Forgejo is often called Gitea, and its commits do not tell them apart. */
    TcForgeKind kind, also_for;
    const char *variables[3];
    const char *public_url;
    const char *hosts[5]; /* the variables that name another host for it */
} Token;

static const Token tokens[] = {
    {TC_FORGE_GITHUB,
     TC_FORGE_UNKNOWN,
     {"GITHUB_TOKEN", "GH_TOKEN"},
     TC_GITHUB_API_URL,
     {"GITHUB_API_URL", "GITHUB_GRAPHQL_URL", "GH_HOST"}},
    {TC_FORGE_GITLAB,
     TC_FORGE_UNKNOWN,
     {"GITLAB_TOKEN"},
     "https://gitlab.com",
     {"GITLAB_HOST", "GITLAB_API_URL", "CI_API_V4_URL", "CI_SERVER_URL"}},
    {TC_FORGE_GITEA,
     TC_FORGE_FORGEJO,
     {"GITEA_TOKEN"},
     "https://gitea.com",
     {"GITEA_SERVER_URL", "GITEA_API_URL"}},
    {TC_FORGE_FORGEJO,
     TC_FORGE_GITEA,
     {"FORGEJO_TOKEN"},
     "https://codeberg.org",
     {"FORGEJO_SERVER_URL", "FORGEJO_API_URL"}},
};

static bool is_named_by(const char *variable, const char *url)
{
    const char *host = g_getenv(variable);
    if (tc_text_is_empty(host))
        return false;
    g_autofree char *named = g_strconcat(strstr(host, "://") ? "" : "https://", host, NULL);
    return tc_http_same_origin(url, named);
}

static bool may_have(const Token *token, const char *url, const char *named_url)
{
    for (const char *const *variable = token->hosts; *variable; variable++)
        if (is_named_by(*variable, url))
            return true;
    return tc_http_same_origin(url, token->public_url) ||
           (named_url && tc_http_same_origin(url, named_url));
}

static TcForgeToken read_token(const Token *token, const char *const *urls, const char *named_url)
{
    for (const char *const *variable = token->variables; *variable; variable++) {
        g_autofree char *value = g_strdup(g_getenv(*variable));
        if (!value || !*g_strstrip(value))
            continue;
        while (*urls && may_have(token, *urls, named_url))
            urls++;
        return (TcForgeToken){*urls ? NULL : g_steal_pointer(&value), *variable, *urls,
                              token->hosts[0]};
    }
    return (TcForgeToken){.variable = token->variables[0]};
}

TcForgeToken tc_forge_token_for(TcForgeKind kind, const char *const *urls, const char *named_url)
{
    TcForgeToken best = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++)
        if (tokens[i].kind == kind)
            best = read_token(&tokens[i], urls, named_url);
    for (size_t i = 0; i < G_N_ELEMENTS(tokens) && !best.value; i++) {
        if (tokens[i].also_for != kind)
            continue;
        TcForgeToken other = read_token(&tokens[i], urls, named_url);
        if (other.value || (other.refused_url && !best.refused_url))
            best = other;
    }
    return best;
}
