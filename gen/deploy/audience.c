#include "deploy/audience.h"
#include "base/error.h"
#include "base/forge.h"
#include "github/client.h"

#define CURE "If anyone may read the site, set [deploy] public = true"

static cJSON *ask(const TcConfig *config, const char *repo, const char *path, GError **error)
{
    g_autoptr(TcGithub) github = tc_github_new(config, repo, TC_GITHUB_READ_ONLY);
    return tc_github_get(github, path, error);
}

static char *repo_at(const TcConfig *config, const char *remote)
{
    TcConfig by_address = *config;
    by_address.github.repo = NULL;
    g_autofree char *forge = tc_forge_address(remote);
    return tc_github_repo(&by_address, forge);
}

bool tc_audience_check(const TcPublication *publication, const char *remote, bool is_live,
                       GError **error)
{
    const TcConfig *config = publication->config;
    g_autofree char *source = tc_github_repo(config, publication->show.forge);
    g_autofree char *target = repo_at(config, remote);
    if (config->deploy.public || !source ||
        !(target || config->github.repo || tc_github_has_token(config)))
        return true;

    /* To those who may not see it, a private repository is not there. */
    g_autoptr(GError) cause = NULL;
    g_autoptr(cJSON) repository = ask(config, source, "", &cause);
    if (!repository && !g_error_matches(cause, TC_GITHUB_ERROR, 404))
        return is_live || tc_fail(error, "%s may be private, so nothing was pushed: %s. " CURE,
                                  source, cause->message);
    if (repository && !tc_json_bool(repository, "private"))
        return true;

    const char *host = target ? target : config->deploy.remote ? NULL : source;
    g_autoptr(cJSON) pages = host ? ask(config, host, "pages", NULL) : NULL;
    return cJSON_IsFalse(tc_json_get(pages, "public")) ||
           tc_fail(error,
                   "%s is private, and its site would be public, so nothing was pushed. " CURE,
                   source);
}
