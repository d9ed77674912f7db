#include "cli/workplace.h"
#include "base/remote.h"
#include "history/git.h"
#include "history/history.h"
#include "http/http.h"

/* NULL if git fails, as it does outside a repository. */
static GStrv lines_of_git(const TcConfig *config, const char *const *argv)
{
    g_autoptr(GString) output =
        tc_git_run(&(TcProcess){.argv = argv, .folder = config->folder}, NULL);
    return output ? g_strsplit(output->str, "\n", -1) : NULL;
}

static TcForge forge_of(const TcConfig *config)
{
    const char *repo = config->source.repo;
    bool is_fetched = repo && tc_repo_is_url(repo);
    g_autoptr(TcHistory) history =
        is_fetched ? NULL : tc_history_open(config, &(TcHistoryOptions){0}, NULL);
    g_auto(GStrv) remote = lines_of_git(config, TC_GIT_ARGUMENTS("ls-remote", "--get-url"));
    g_autofree char *address = remote ? tc_forge_address(remote[0]) : NULL;
    if (history && g_strcmp0(address, tc_history_origin(history)->forge) == 0)
        return tc_history_forge(history, NULL);

    /* The settings are the source's, and hold here only if this is on its host, or on none yet. */
    g_autofree char *source = is_fetched ? tc_forge_address(repo) : NULL;
    bool is_beside = !repo || !address || (source && tc_http_same_origin(source, address));
    return tc_forge_find(&(TcForgeSettings){.kind = is_beside ? config->forge.kind : NULL}, address,
                         NULL, NULL);
}

TcWorkplace tc_workplace_find(const TcConfig *config)
{
    g_auto(GStrv) lines =
        lines_of_git(config, TC_GIT_ARGUMENTS("rev-parse", "--show-toplevel", "--show-prefix"));
    bool in_repository = lines && g_strv_length(lines) >= 3;
    return (TcWorkplace){g_strdup(in_repository ? lines[0] : config->folder),
                         g_strdup(in_repository && *lines[1] ? lines[1] : "."), forge_of(config)};
}

void tc_workplace_clear(TcWorkplace *place)
{
    g_free(place->top);
    g_free(place->folder);
    tc_forge_clear(&place->forge);
}
