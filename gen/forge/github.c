/* GitHub, and GitHub Enterprise Server. */
#include "forge/api.h"
#include <string.h>

/* GitHub has /graphql below its API, and Enterprise Server has /api/graphql beside /api/v3. */
static char *graphql_beside(const char *api_url)
{
    size_t length = strlen(api_url) - (g_str_has_suffix(api_url, "/api/v3") ? strlen("/v3") : 0);
    return g_strdup_printf("%.*s/graphql", (int)length, api_url);
}

/* What follows `root` in `url`, if that is "owner/name"; else NULL. */
static char *repo_below(const char *root, const char *url)
{
    if (!root || g_ascii_strncasecmp(url, root, strlen(root)) != 0)
        return NULL;
    const char *repo = url + strlen(root);
    return strchr(repo, '/') == strrchr(repo, '/') ? g_strdup(repo) : NULL;
}

/* The repository, if the API at `api_url` serves its host. An API whose address does not tell its
 * host stands in for github.com's, as a proxy does. */
static char *served_repo(const char *api_url, const char *url)
{
    g_autofree char *root = tc_github_web_root(api_url);
    return repo_below(root ? root : "https://github.com/", url);
}

static bool locate(TcForgeClient *client, const TcForge *forge, const TcForgeSettings *settings)
{
    const char *api_url = tc_github_api_url(settings);
    client->repo =
        settings->github.repo ? g_strdup(settings->github.repo) : served_repo(api_url, forge->url);
    const char *path = forge->url ? strchr(strstr(forge->url, "://") + 3, '/') : NULL;
    if (!client->repo && path && tc_forge_kind_named(settings->kind) == TC_FORGE_GITHUB) {
        g_autofree char *root = g_strndup(forge->url, path + 1 - forge->url);
        client->repo = repo_below(root, forge->url);
        if (g_str_equal(api_url, TC_GITHUB_API_URL))
            client->api_url = g_strconcat(root, "api/v3", NULL);
    }
    if (!client->api_url)
        client->api_url = g_strdup(api_url);
    bool is_set = settings->github.graphql_url && api_url != settings->named_url;
    client->graphql_url =
        is_set ? g_strdup(settings->github.graphql_url) : graphql_beside(client->api_url);
    return client->repo != NULL;
}

static char *repository_path(const char *repo)
{
    return g_strconcat("/repos/", repo, NULL);
}

static bool is_private(const cJSON *repository)
{
    return tc_json_bool(repository, "private");
}

static bool has_private_pages(TcForgeClient *client)
{
    g_autoptr(cJSON) pages = tc_forge_get(client, "pages", NULL);
    return cJSON_IsFalse(tc_json_get(pages, "public"));
}

static bool add_history(TcForgeClient *client, cJSON *issue, GError **error)
{
    cJSON *events = tc_forge_list_below(client, issue, "events?per_page=100", error);
    if (!events)
        return false;
    tc_json_set(issue, "events", events);
    cJSON *comments = tc_forge_list_below(client, issue, "comments?per_page=100", error);
    return comments && tc_json_set(issue, "comments", comments);
}

static bool add_labels(TcForgeClient *client, int number, const GPtrArray *names, GError **error)
{
    cJSON *body = cJSON_CreateObject();
    tc_json_set_strings(body, "labels", names);
    return tc_forge_write_issue(client, "POST", number, "/labels", body, error);
}

static bool close_issue(TcForgeClient *client, int number, GError **error)
{
    cJSON *body = tc_forge_object("state", "closed");
    tc_json_set_string(body, "state_reason", "not_planned");
    return tc_forge_write_issue(client, "PATCH", number, "", body, error);
}

static bool transfer(TcForgeClient *client, G_GNUC_UNUSED int number, const char *node_id,
                     const char *to_repo, GError **error)
{
    static const char *const mutation =
        "mutation($issue: ID!, $repository: ID!) { transferIssue(input: {issueId: $issue, "
        "repositoryId: $repository, createLabelsIfMissing: false}) { issue { number } } }";
    g_autofree char *path = repository_path(to_repo);
    g_autoptr(cJSON) repository = tc_forge_get(client, path, error);
    if (!repository)
        return false;
    g_autoptr(cJSON) variables = tc_forge_object("issue", node_id);
    tc_json_set_string(variables, "repository", tc_json_string(repository, "node_id", NULL));
    return tc_github_mutate(client, mutation, variables, error);
}

const TcForgeApi tc_github_api = {
    .locate = locate,
    .repository_path = repository_path,
    .name_key = "full_name",
    .headers = {"Accept: application/vnd.github+json", "X-GitHub-Api-Version: 2022-11-28"},
    .token_header = "Authorization: Bearer ",
    .is_private = is_private,
    .has_private_pages = has_private_pages,
    .pulls.recent = "pulls?state=all&sort=updated&direction=desc&per_page=100",
    .pulls.page_size = 100,
    .pulls.ask = tc_github_ask_by_query,
    .pulls.asks_with_token = true,
    .issues.open = "issues?state=open&sort=created&direction=desc&per_page=100",
    .issues.latest_release = "releases/latest",
    .issues.add_history = add_history,
    .issues.comments = "/comments",
    .issues.add_labels = add_labels,
    .issues.close = close_issue,
    .issues.transfer = transfer,
};
