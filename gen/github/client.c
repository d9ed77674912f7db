#include "base/error.h"
#include "base/notice.h"
#include "base/pattern.h"
#include "base/text.h"
#include "github/session.h"
#include <string.h>

#define DEFAULT_MAX_PAGES 1000

static char *read_token(void)
{
    static const char *const names[] = {"GITHUB_TOKEN", "GH_TOKEN"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *token = g_strdup(g_getenv(names[i]));
        if (token && *g_strstrip(token))
            return g_steal_pointer(&token);
    }
    return NULL;
}

/* The settings file may be a stranger's, so its word is not enough. */
static bool may_have_token(const TcConfig *config, const char *url)
{
    const char *host = g_getenv("GH_HOST");
    g_autofree char *server = tc_text_is_empty(host) ? NULL : g_strconcat("https://", host, NULL);
    const char *named[] = {TC_GITHUB_API_URL, config->github.named_url, server,
                           g_getenv("GITHUB_API_URL"), g_getenv("GITHUB_GRAPHQL_URL")};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (!tc_text_is_empty(named[i]) && tc_http_same_origin(url, named[i]))
            return true;
    return false;
}

/* The configured address that may not have the token, or NULL. */
static const char *unnamed_address(const TcConfig *config)
{
    if (!may_have_token(config, config->github.api_url))
        return config->github.api_url;
    return may_have_token(config, config->github.graphql_url) ? NULL : config->github.graphql_url;
}

static char *token_for(const TcConfig *config)
{
    g_autofree char *token = read_token();
    return token && !unnamed_address(config) ? g_steal_pointer(&token) : NULL;
}

bool tc_github_has_token(const TcConfig *config)
{
    g_autofree char *token = token_for(config);
    return token != NULL;
}

void tc_github_warn_of_kept_token(const TcConfig *config)
{
    g_autofree char *token = config->offline ? NULL : read_token();
    const char *url = token ? unnamed_address(config) : NULL;
    if (url)
        tc_warn("GitHub's token is not sent to %s, which only " TC_CONFIG_FILE " names. If you "
                "trust it, name it with --api-url, or in GITHUB_API_URL or GITHUB_GRAPHQL_URL",
                url);
}

/* "https://HOST/" for api.HOST, or for Enterprise Server's HOST/api/v3; else NULL. */
static char *web_root(const TcConfig *config)
{
    g_autoptr(GUri) api = g_uri_parse(config->github.api_url, G_URI_FLAGS_NONE, NULL);
    const char *host = api ? g_uri_get_host(api) : NULL;
    if (host && g_str_has_suffix(g_uri_get_path(api), "/api/v3"))
        return g_strconcat("https://", host, "/", NULL);
    if (host && g_str_has_prefix(host, "api."))
        return g_strconcat("https://", host + strlen("api."), "/", NULL);
    return NULL;
}

char *tc_github_repo(const TcConfig *config, const char *forge)
{
    if (config->github.repo)
        return g_strdup(config->github.repo);
    /* An API at any other address stands in for github.com's, as a proxy does. */
    g_autofree char *known_root = web_root(config);
    const char *root = known_root ? known_root : "https://github.com/";
    if (!forge || g_ascii_strncasecmp(forge, root, strlen(root)) != 0)
        return NULL;
    static GRegex *name;
    tc_pattern_once(&name, "\\A[\\w-][\\w.-]*/(?!\\.+\\z)[\\w.-]+\\z", G_REGEX_RAW);
    return tc_pattern_capture(name, forge + strlen(root), 0);
}

char *tc_github_forge(const TcConfig *config)
{
    g_autofree char *root = config->github.repo ? web_root(config) : NULL;
    return root ? g_strconcat(root, config->github.repo, NULL) : NULL;
}

TcGithub *tc_github_new(const TcConfig *config, const char *repo, TcGithubAccess access)
{
    TcGithub *github = g_new(TcGithub, 1);
    *github = (TcGithub){.config = config,
                         .repo = g_strdup(repo),
                         .token = token_for(config),
                         .access = access,
                         .pause_ms = 1000,
                         .retries = true,
                         .http = tc_http_new()};
    return github;
}

void tc_github_free(TcGithub *github)
{
    if (!github)
        return;
    tc_http_free(github->http);
    g_free(github->repo);
    g_free(github->token);
    g_free(github);
}

void tc_github_set_patience(TcGithub *github, int seconds)
{
    github->patience_s = seconds;
}

void tc_github_set_pause(TcGithub *github, int milliseconds)
{
    github->pause_ms = milliseconds;
}

static char *url_of(const TcGithub *github, const char *path)
{
    const char *api = github->config->github.api_url;
    if (*path == '/')
        return g_strconcat(api, path, NULL);
    return g_strconcat(api, "/repos/", github->repo, *path ? "/" : "", path, NULL);
}

cJSON *tc_github_get(TcGithub *github, const char *path, GError **error)
{
    g_autofree char *url = url_of(github, path);
    g_autoptr(TcHttpReply) reply = tc_github_send(github, (TcGithubCall){.url = url}, error);
    return reply ? tc_github_parse(reply, error) : NULL;
}

cJSON *tc_github_write(TcGithub *github, const char *method, const char *path, const cJSON *body,
                       GError **error)
{
    g_autofree char *url = url_of(github, path);
    g_autofree char *json = body ? tc_json_print(body) : NULL;
    TcGithubCall call = {.method = method, .url = url, .json = json, .writes = true};
    g_autoptr(TcHttpReply) reply = tc_github_send(github, call, error);
    if (!reply)
        return NULL;
    return reply->body->len == 0 ? cJSON_CreateNull() : tc_github_parse(reply, error);
}

/* The first entry of `errors` that fails the call, or NULL. */
static const cJSON *first_fault(const cJSON *answer, bool writes)
{
    const cJSON *fault = NULL;
    cJSON_ArrayForEach (fault, tc_json_get(answer, "errors"))
        if (writes || !g_str_equal(tc_json_string(fault, "type", ""), "NOT_FOUND"))
            break;
    return fault;
}

static void fail_with_fault(const TcGithub *github, const cJSON *fault, GError **error)
{
    static const char *const refusals[] = {"FORBIDDEN", "INSUFFICIENT_SCOPES", "NOT_FOUND",
                                           "UNPROCESSABLE", NULL};
    g_autofree char *said =
        tc_github_words(github, tc_json_string(fault, "message", "it sent no data"));
    if (g_strv_contains(refusals, tc_json_string(fault, "type", "")))
        g_set_error(error, TC_GITHUB_ERROR, 403, "GitHub refused a request about %s: %s",
                    github->repo, said);
    else
        tc_fail(error, "GitHub failed at a request about %s: %s", github->repo, said);
}

cJSON *tc_github_graphql_answer(TcGithub *github, const char *document, const cJSON *variables,
                                GError **error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    tc_json_set_string(body, "query", document);
    if (variables)
        tc_json_set(body, "variables", cJSON_Duplicate(variables, true));
    g_autofree char *json = tc_json_print(body);
    TcGithubCall call = {.method = "POST",
                         .url = github->config->github.graphql_url,
                         .json = json,
                         .writes = strstr(document, "mutation") != NULL};

    for (int attempt = 0;; attempt++) {
        g_autoptr(TcHttpReply) reply = tc_github_send(github, call, error);
        g_autoptr(cJSON) answer = reply ? tc_github_parse(reply, error) : NULL;
        /* Failures, rate limits among them, arrive as HTTP 200. */
        const cJSON *fault = first_fault(answer, call.writes);
        if (!g_str_has_prefix(tc_json_string(fault, "type", ""), "RATE_LIMIT"))
            return g_steal_pointer(&answer);
        if (!tc_github_wait(github, reply, attempt, error))
            return NULL;
    }
}

bool tc_github_check_answer(const TcGithub *github, const cJSON *answer, bool writes,
                            GError **error)
{
    const cJSON *fault = first_fault(answer, writes);
    if (!fault && cJSON_IsObject(tc_json_get(answer, "data")))
        return true;
    fail_with_fault(github, fault, error);
    return false;
}

cJSON *tc_github_graphql(TcGithub *github, const char *document, const cJSON *variables,
                         GError **error)
{
    g_autoptr(cJSON) answer = tc_github_graphql_answer(github, document, variables, error);
    bool writes = strstr(document, "mutation") != NULL;
    return answer && tc_github_check_answer(github, answer, writes, error)
               ? cJSON_DetachItemFromObjectCaseSensitive(answer, "data")
               : NULL;
}

/* A page is {"items", "next", "etag"}, which is also how it is remembered. */
static cJSON *read_page(TcHttpReply *reply, const TcGithubListing *listing, GError **error)
{
    g_autoptr(cJSON) answer = tc_github_parse(reply, error);
    if (!answer)
        return NULL;
    cJSON *list = cJSON_IsArray(answer) ? answer : tc_json_get(answer, "items");
    if (!cJSON_IsArray(list)) {
        tc_fail(error, "GitHub's reply is not the list that was asked for");
        return NULL;
    }
    cJSON *page = cJSON_CreateObject();
    cJSON *items = tc_json_set(page, "items", cJSON_CreateArray());
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        cJSON_AddItemToArray(items, listing->trim ? listing->trim(item, listing->data)
                                                  : cJSON_Duplicate(item, true));

    static GRegex *next;
    tc_pattern_once(&next, "<([^<>]+)>;\\s*rel=\"next\"", G_REGEX_RAW);
    const char *links = g_hash_table_lookup(reply->headers, "link");
    tc_json_take_string(page, "next", links ? tc_pattern_capture(next, links, 1) : NULL);
    tc_json_set_string(page, "etag", g_hash_table_lookup(reply->headers, "etag"));
    return page;
}

static cJSON *get_page(TcGithub *github, const char *url, const TcGithubListing *listing,
                       GError **error)
{
    g_autofree char *recalled = listing->recall ? listing->recall(url, listing->data) : NULL;
    g_autoptr(cJSON) old = recalled ? cJSON_Parse(recalled) : NULL;
    TcGithubCall call = {.url = url, .etag = tc_json_string(old, "etag", NULL)};
    g_autoptr(TcHttpReply) reply = tc_github_send(github, call, error);
    if (!reply)
        return NULL;
    if (reply->status == 304)
        return g_steal_pointer(&old);
    cJSON *page = read_page(reply, listing, error);
    if (page && listing->remember) {
        g_autofree char *text = tc_json_print(page);
        listing->remember(url, text, listing->data);
    }
    return page;
}

bool tc_github_visit(TcGithub *github, const char *path, const TcGithubListing *listing,
                     GError **error)
{
    int max_pages = listing->max_pages > 0 ? listing->max_pages : DEFAULT_MAX_PAGES;
    g_autofree char *url = url_of(github, path);
    for (int count = 0; url; count++) {
        if (count == max_pages)
            return tc_fail(error, "a list of %s has more than the %d pages that a run reads",
                           github->repo, max_pages);
        g_autoptr(cJSON) page = get_page(github, url, listing, error);
        if (!page)
            return false;
        const cJSON *item = NULL;
        cJSON_ArrayForEach (item, tc_json_get(page, "items"))
            if (!listing->visit(item, listing->data))
                return true;
        g_free(url);
        url = g_strdup(tc_json_string(page, "next", NULL));
    }
    return true;
}

static bool append_copy(const cJSON *item, void *array)
{
    return cJSON_AddItemToArray(array, cJSON_Duplicate(item, true));
}

cJSON *tc_github_list(TcGithub *github, const char *path, GError **error)
{
    g_autoptr(cJSON) items = cJSON_CreateArray();
    TcGithubListing listing = {.visit = append_copy, .data = items};
    return tc_github_visit(github, path, &listing, error) ? g_steal_pointer(&items) : NULL;
}
