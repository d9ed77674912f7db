#include "base/remote.h"
#include "base/pattern.h"
#include <string.h>

char *tc_forge_address(const char *remote)
{
    static GRegex *shape;
    tc_pattern_once(&shape,
                    "^(?:(?<web>https?)://(?:[^/]*@)?(?<host>[\\w.-]+(?::\\d+)?)/"
                    "|(?:ssh|git|git\\+ssh)://(?:[^/]*@)?(?<host>[\\w.-]+)(?::\\d+)?/"
                    "|(?:[^/:]*@)?(?<host>[\\w-][\\w.-]+):(?!//)/?)"
                    "(?<path>[\\w.~%+/-]+?)(?:\\.git)?/*$",
                    G_REGEX_RAW | G_REGEX_DUPNAMES);
    g_autoptr(GMatchInfo) match = NULL;
    if (!remote || !g_regex_match(shape, remote, 0, &match))
        return NULL;
    g_autofree char *web = g_match_info_fetch_named(match, "web");
    g_autofree char *typed_host = g_match_info_fetch_named(match, "host");
    g_autofree char *host = g_ascii_strdown(typed_host, -1);
    g_autofree char *path = g_match_info_fetch_named(match, "path");
    return g_strdup_printf("%s://%s/%s", web && *web ? web : "https", host, path);
}

static char *host_of(const char *url)
{
    g_autoptr(GUri) uri = url ? g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL) : NULL;
    return uri && g_uri_get_host(uri) ? g_ascii_strdown(g_uri_get_host(uri), -1) : NULL;
}

static bool share_host(const char *a, const char *b)
{
    g_autofree char *first = host_of(a);
    g_autofree char *second = host_of(b);
    return first && second && g_str_equal(first, second);
}

/* Forgejo's API lies where Gitea's does. */
static TcForgeKind kind_of_api(const char *api_url)
{
    return !api_url                                  ? TC_FORGE_UNKNOWN
           : g_str_has_suffix(api_url, "/api/v4")    ? TC_FORGE_GITLAB
           : g_str_has_suffix(api_url, "/api/v1")    ? TC_FORGE_GITEA
           : g_str_has_suffix(api_url, "/api/v3")    ? TC_FORGE_GITHUB
           : g_str_equal(api_url, TC_GITHUB_API_URL) ? TC_FORGE_GITHUB
                                                     : TC_FORGE_UNKNOWN;
}

static bool may_serve(const char *api_url, TcForgeKind kind)
{
    TcForgeKind shown = kind_of_api(api_url);
    return api_url && (!shown || shown == (kind == TC_FORGE_FORGEJO ? TC_FORGE_GITEA : kind));
}

const char *tc_forge_named_api(const TcForgeSettings *settings, TcForgeKind kind)
{
    return may_serve(settings->named_url, kind) ? settings->named_url
           : may_serve(settings->api_url, kind) ? settings->api_url
                                                : NULL;
}

const char *tc_github_api_url(const TcForgeSettings *settings)
{
    const char *named = tc_forge_named_api(settings, TC_FORGE_GITHUB);
    return named ? named : settings->github.api_url ? settings->github.api_url : TC_GITHUB_API_URL;
}

char *tc_github_web_root(const char *api_url)
{
    g_autofree char *host = host_of(api_url);
    if (host && g_str_has_suffix(api_url, "/api/v3"))
        return g_strconcat("https://", host, "/", NULL);
    if (host && g_str_has_prefix(host, "api."))
        return g_strconcat("https://", host + strlen("api."), "/", NULL);
    return NULL;
}

/* Where people clone from is not always where they browse: an SSH host, or an alias of one. */
static char *web_address(const char *address, TcForgeKind kind)
{
    static const struct {
        const char *from, *to;
        TcForgeKind only;
    } rules[] = {
        {"^https://(?:[\\w-]+\\.)?(github\\.com|gitlab\\.com|bitbucket\\.org|codeberg\\.org"
         "|gitea\\.com)(?:[-_][\\w-]*)?/",
         "https://\\1/", TC_FORGE_UNKNOWN},
        {"^https://(?:ssh\\.dev\\.azure|vs-ssh\\.visualstudio)\\.com[\\w-]*/v3/([^/]+/[^/]+)/",
         "https://dev.azure.com/\\1/_git/", TC_FORGE_UNKNOWN},
        {"^(\\w+://(?!bitbucket\\.org/)[^/]+)(?:(/.*)?/scm)?/([\\w-]+)/([^/]+)$",
         "\\1\\2/projects/\\U\\3\\E/repos/\\4", TC_FORGE_BITBUCKET},
    };
    static GRegex *patterns[G_N_ELEMENTS(rules)];
    for (size_t i = 0; address && i < G_N_ELEMENTS(rules); i++) {
        tc_pattern_once(&patterns[i], rules[i].from, G_REGEX_RAW);
        if (rules[i].only == kind && tc_pattern_matches(patterns[i], address))
            return g_regex_replace(patterns[i], address, -1, 0, rules[i].to, 0, NULL);
    }
    return g_strdup(address);
}

/* A host without a dot may be an SSH alias for any other, so its name says nothing. */
static TcForgeKind kind_by_address(const char *url)
{
#define HOST(names) "^\\w+://(?=[^/]*\\.)[^/]*(?:" names ")"
    static const struct {
        const char *source;
        TcForgeKind kind;
    } rules[] = {
        {"^\\w+://github\\.com/", TC_FORGE_GITHUB},
        {HOST("gitlab|salsa\\.debian|invent\\.kde|framagit|code\\.videolan"), TC_FORGE_GITLAB},
        {HOST("codeberg|forgejo"), TC_FORGE_FORGEJO},
        {HOST("gitea"), TC_FORGE_GITEA},
        {HOST("bitbucket"), TC_FORGE_BITBUCKET},
        {HOST("github|\\.ghe\\.com/"), TC_FORGE_GITHUB},
        {"^\\w+://[^/]+/.*(?<=/)_git/[^/]+$", TC_FORGE_AZURE},
    };
#undef HOST
    static GRegex *patterns[G_N_ELEMENTS(rules)];
    for (size_t i = 0; url && i < G_N_ELEMENTS(rules); i++) {
        tc_pattern_once(&patterns[i], rules[i].source, G_REGEX_RAW | G_REGEX_CASELESS);
        if (tc_pattern_matches(patterns[i], url))
            return rules[i].kind;
    }
    return TC_FORGE_UNKNOWN;
}

static TcForgeKind kind_by_api(const TcForgeSettings *settings, const char *url)
{
    const char *apis[] = {settings->named_url, settings->api_url, settings->github.api_url,
                          g_getenv("CI_API_V4_URL")};
    for (size_t i = 0; i < G_N_ELEMENTS(apis); i++)
        if (share_host(apis[i], url) && kind_of_api(apis[i]))
            return kind_of_api(apis[i]);
    g_autofree char *root = tc_github_web_root(tc_github_api_url(settings));
    return share_host(root, url) ? TC_FORGE_GITHUB : kind_of_api(settings->api_url);
}

static bool ends_in_path(const char *url, const char *path)
{
    size_t length = strlen(url), wanted = strlen(path);
    return length > wanted && url[length - wanted - 1] == '/' &&
           g_ascii_strcasecmp(url + length - wanted, path) == 0;
}

/* Such as "/owner/name"; "" if there is none. */
static const char *path_of(const char *url)
{
    return strchrnul(strstr(url, "://") + strlen("://"), '/');
}

static bool ends_in_path_of(const char *url, const char *other)
{
    return *path_of(other) && ends_in_path(url, path_of(other) + 1);
}

/* A forge signs its merges with the repository's name. A line that names another repository came
 * with a commit from there. */
static void read_signature(TcForge *forge, const char *message, bool may_move)
{
    static GRegex *gitlab, *gitea;
    tc_pattern_once(&gitlab, "^See merge request (\\S+)!\\d+$", G_REGEX_RAW | G_REGEX_MULTILINE);
    tc_pattern_once(&gitea, "^Reviewed-on: (https?://[\\w.:~%/-]+)/pulls/\\d+$",
                    G_REGEX_RAW | G_REGEX_MULTILINE);
    g_autofree char *project = tc_pattern_capture(gitlab, message, 1);
    if (project && ends_in_path(forge->url, project)) {
        forge->kind = TC_FORGE_GITLAB;
        return;
    }
    g_autofree char *page = tc_pattern_capture(gitea, message, 1);
    if (!share_host(page, forge->url) || !ends_in_path_of(page, forge->url))
        return;
    forge->kind = TC_FORGE_GITEA;
    /* An SSH remote does not tell the web server's port or folder. */
    if (may_move) {
        g_free(forge->url);
        forge->url = g_steal_pointer(&page);
    }
}

static void learn_kind(TcForge *forge, const TcForgeSettings *settings, const TcForge *recorded,
                       const GPtrArray *messages)
{
    forge->kind = kind_by_address(forge->url);
    if (!forge->kind)
        forge->kind = kind_by_api(settings, forge->url);
    for (guint i = 0; !forge->kind && forge->url && messages && i < messages->len; i++)
        read_signature(forge, messages->pdata[i], !settings->url);
    if (forge->kind || !recorded || !share_host(forge->url, recorded->url))
        return;
    forge->kind = recorded->kind;
    if (forge->kind == TC_FORGE_GITEA && !settings->url &&
        ends_in_path_of(recorded->url, forge->url)) {
        g_free(forge->url);
        forge->url = g_strdup(recorded->url);
    }
}

/* People give the repository's address, or only the server's, with the folder that it lives in. */
static char *typed_address(const char *url, const char *remote)
{
    const char *folder = path_of(url);
    if (!remote || strchr(folder + (*folder != '\0'), '/'))
        return tc_forge_address(url);
    const char *path = path_of(remote);
    size_t length = strlen(folder);
    bool has_folder = strncmp(path, folder, length) == 0 && path[length] == '/';
    return g_strconcat(url, path + (has_folder ? length : 0), NULL);
}

TcForge tc_forge_find(const TcForgeSettings *settings, const char *address, const TcForge *recorded,
                      const GPtrArray *messages)
{
    TcForgeKind named = tc_forge_kind_named(settings->kind);
    /* A clone without a remote says nothing about where the project lives. */
    if (!settings->url && !address && recorded && recorded->url)
        return (TcForge){named ? named : recorded->kind, g_strdup(recorded->url)};

    g_autofree char *typed = settings->url ? typed_address(settings->url, address) : NULL;
    TcForge forge = {named, web_address(typed ? typed : address, TC_FORGE_UNKNOWN)};
    if (!forge.kind)
        learn_kind(&forge, settings, recorded, messages);
    if (forge.kind == TC_FORGE_BITBUCKET) {
        g_autofree char *cloned_from = forge.url;
        forge.url = web_address(cloned_from, forge.kind);
    }
    g_autofree char *root = tc_github_web_root(tc_github_api_url(settings));
    if (!tc_forge_home(&forge) && !settings->url && settings->github.repo && root) {
        tc_forge_clear(&forge);
        forge = (TcForge){TC_FORGE_GITHUB, g_strconcat(root, settings->github.repo, NULL)};
    }
    return forge;
}

/* As git decides: a colon before any slash. */
bool tc_repo_is_url(const char *repo)
{
    return repo[strcspn(repo, ":/")] == ':';
}

char *tc_url_without_credentials(const char *url)
{
    const char *scheme_end = strstr(url, "://");
    if (!scheme_end)
        return g_strdup(url);
    const char *host = scheme_end + strlen("://");
    const char *at = memrchr(host, '@', strcspn(host, "/"));
    return g_strdup_printf("%.*s%s", (int)(host - url), url, at ? at + 1 : host);
}
