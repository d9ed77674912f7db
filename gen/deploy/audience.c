#include "deploy/audience.h"
#include "base/error.h"
#include "base/remote.h"
#include "content/parts.h"
#include "forge/client.h"
#include "http/http.h"

#define CURE "If anyone may read the site, set [deploy] public = true"

/* Of the source's settings, only those of its host can hold for another repository. */
static TcForgeClient *client_at(const TcPublication *publication, const char *remote,
                                TcForgeAccess access)
{
    const TcForge *source = &publication->show.forge;
    g_autofree char *address = tc_forge_address(remote);
    if (!address)
        return NULL;
    TcForgeSettings settings = publication->config->forge;
    settings.url = settings.github.repo = NULL;
    if (!source->url || !tc_http_same_origin(address, source->url))
        settings.kind = settings.api_url = NULL;
    g_auto(TcForge) forge = tc_forge_find(&settings, address, source, NULL);
    return tc_forge_client_new(&forge, &settings, access);
}

static bool check_repository(const TcPublication *publication, const char *remote, bool is_live,
                             GError **error)
{
    const TcConfig *config = publication->config;
    TcForgeAccess access = config->offline ? TC_FORGE_OFFLINE : TC_FORGE_READ_ONLY;
    g_autoptr(TcForgeClient) source =
        tc_forge_client_new(&publication->show.forge, &config->forge, access);
    g_autoptr(TcForgeClient) target = client_at(publication, remote, access);
    if (config->deploy.public || !source || !(target || tc_forge_is_wanted(source)))
        return true;

    g_autoptr(GError) cause = NULL;
    bool is_private = true;
    if (!tc_forge_ask_if_private(source, &is_private, &cause))
        return is_live || tc_fail(error, "%s may be private, so nothing was pushed: %s. " CURE,
                                  tc_forge_repo(source), cause->message);
    TcForgeClient *host = target                                             ? target
                          : config->deploy.remote || publication->part.whole ? NULL
                                                                             : source;
    return !is_private || (host && tc_forge_has_private_pages(host)) ||
           tc_fail(error,
                   "%s is private, and its site would be public, so nothing was pushed. " CURE,
                   tc_forge_repo(source));
}

bool tc_audience_check(const TcPublication *publication, const char *remote, bool is_live,
                       GError **error)
{
    for (guint i = 0; i < tc_repository_count(publication); i++)
        if (!check_repository(tc_repository_at(publication, i), remote, is_live, error))
            return false;
    return true;
}
