#include "base/forge.h"
#include "base/pattern.h"
#include <string.h>

/* What lies between a repository's address and the id of each TcForgePage. */
typedef const char *const Pages[TC_FORGE_COMPARE + 1];

static Pages github = {"/commit/", "/pull/", "/issues/", "/releases/tag/", "/compare/"};
static Pages gitlab = {"/-/commit/", "/-/merge_requests/", "/-/issues/", "/-/tags/", "/-/compare/"};
static Pages gitea = {"/commit/", "/pulls/", "/issues/", "/releases/tag/", "/compare/"};
static Pages bitbucket = {"/commits/", "/pull-requests/", "/issues/", "/commits/tag/"};
static Pages bitbucket_server = {"/commits/", "/pull-requests/", NULL, "/browse?at=refs/tags/"};
static Pages azure = {"/commit/", "/pullrequest/", "/_workitems/edit/", "?version=GT"};

static const struct {
    const char *name, *title, *pull_sign;
    const char *const *pages;
} kinds[] = {
    [TC_FORGE_UNKNOWN] = {"unknown", "the forge", "#", NULL},
    [TC_FORGE_GITHUB] = {"github", "GitHub", "#", github},
    [TC_FORGE_GITLAB] = {"gitlab", "GitLab", "!", gitlab},
    [TC_FORGE_GITEA] = {"gitea", "Gitea", "#", gitea},
    [TC_FORGE_FORGEJO] = {"forgejo", "Forgejo", "#", gitea},
    [TC_FORGE_BITBUCKET] = {"bitbucket", "Bitbucket", "#", bitbucket},
    [TC_FORGE_AZURE] = {"azure", "Azure DevOps", "!", azure},
};

void tc_forge_clear(TcForge *forge)
{
    g_clear_pointer(&forge->url, g_free);
}

const char *tc_forge_kind_name(TcForgeKind kind)
{
    return kinds[kind].name;
}

TcForgeKind tc_forge_kind_named(const char *name)
{
    for (TcForgeKind kind = 0; name && kind < G_N_ELEMENTS(kinds); kind++)
        if (g_ascii_strcasecmp(name, kinds[kind].name) == 0)
            return kind;
    return TC_FORGE_UNKNOWN;
}

const char *tc_forge_title(TcForgeKind kind)
{
    return kinds[kind].title;
}

const char *tc_forge_pull_sign(const TcForge *forge)
{
    return kinds[forge->kind].pull_sign;
}

const char *tc_forge_home(const TcForge *forge)
{
    return forge->kind == TC_FORGE_UNKNOWN ? NULL : forge->url;
}

static const char *const *pages_of(const TcForge *forge)
{
    if (!forge->url)
        return NULL;
    bool is_server = forge->kind == TC_FORGE_BITBUCKET && !strstr(forge->url, "//bitbucket.org/") &&
                     strstr(forge->url, "/repos/");
    return is_server ? bitbucket_server : kinds[forge->kind].pages;
}

char *tc_forge_link(const TcForge *forge, TcForgePage page, const char *id)
{
    const char *const *pages = pages_of(forge);
    if (!pages || !pages[page])
        return NULL;
    /* A work item belongs to the project that holds the repository. */
    const char *end =
        pages == azure && page == TC_FORGE_ISSUE ? strstr(forge->url, "/_git/") : NULL;
    GString *link = g_string_new_len(forge->url, end ? end - forge->url : -1);
    g_string_append_uri_escaped(g_string_append(link, pages[page]), id, "/", FALSE);
    return g_string_free(link, FALSE);
}

char *tc_forge_link_number(const TcForge *forge, TcForgePage page, int number)
{
    g_autofree char *id = g_strdup_printf("%d", number);
    return tc_forge_link(forge, page, id);
}

static const char *azure_version(const char *revision, bool is_tag)
{
    bool is_hash = strlen(revision) >= 40 && !revision[strspn(revision, "0123456789abcdef")];
    return is_hash ? "GC" : is_tag ? "GT" : "GB";
}

char *tc_forge_link_range(const TcForge *forge, const char *old, const char *new, bool new_is_tag)
{
    const char *const *pages = pages_of(forge);
    g_autofree char *from = g_uri_escape_string(old, "/", FALSE);
    g_autofree char *to = g_uri_escape_string(new, "/", FALSE);
    if (pages == bitbucket)
        return g_strdup_printf("%s/branches/compare/%s%%0D%s", forge->url, to, from);
    if (pages == bitbucket_server)
        return g_strdup_printf("%s/compare/commits?sourceBranch=%s&targetBranch=%s", forge->url, to,
                               from);
    if (pages == azure)
        return g_strdup_printf("%s/branchCompare?baseVersion=%s%s&targetVersion=%s%s", forge->url,
                               azure_version(old, true), from, azure_version(new, new_is_tag), to);
    g_autofree char *range = g_strconcat(old, "...", new, NULL);
    return tc_forge_link(forge, TC_FORGE_COMPARE, range);
}

TcForge tc_forge_beside(const TcForge *forge, const char *name)
{
    static GRegex *nested, *flat, *host, *above_owner;
    bool is_gitlab = forge->kind == TC_FORGE_GITLAB;
    const GRegex *shape =
        is_gitlab ? tc_pattern_once(&nested, "^\\w[\\w.-]*(/\\w[\\w.-]*)+$", G_REGEX_RAW)
                  : tc_pattern_once(&flat, "^\\w[\\w-]*/\\.?\\w[\\w.-]*$", G_REGEX_RAW);
    const GRegex *top =
        is_gitlab ? tc_pattern_once(&host, "^(\\w+://[^/]+)/", G_REGEX_RAW)
                  : tc_pattern_once(&above_owner, "^(\\w+://.+)/[^/]+/[^/]+$", G_REGEX_RAW);
    if (!tc_forge_home(forge) || forge->kind == TC_FORGE_BITBUCKET ||
        forge->kind == TC_FORGE_AZURE || !tc_pattern_matches(shape, name))
        return (TcForge){0};
    g_autofree char *start = tc_pattern_capture(top, forge->url, 1);
    return (TcForge){forge->kind, start ? g_strconcat(start, "/", name, NULL) : NULL};
}
