/* GitLab, whose merge requests and issues are given GitHub's names here. */
#include "base/notice.h"
#include "base/pattern.h"
#include "forge/api.h"
#include <string.h>

#define API_PATH "/api/v4"
/* The lowest role that may manage issues. */
#define PLANNER_LEVEL 15

/* Groups nest, so only an API's address can tell that the server lives in a folder. */
static bool locate(TcForgeClient *client, const TcForge *forge, const TcForgeSettings *settings)
{
    const char *path = strchr(strstr(forge->url, "://") + 3, '/');
    const char *api_url = tc_forge_named_api(settings, forge->kind);
    const char *of_job = g_getenv("CI_API_V4_URL");
    if (!path)
        return false;
    if (!api_url && of_job && tc_http_same_origin(of_job, forge->url))
        api_url = of_job;
    client->api_url = api_url
                          ? g_strdup(api_url)
                          : g_strdup_printf("%.*s" API_PATH, (int)(path - forge->url), forge->url);
    size_t root = strlen(client->api_url) -
                  (g_str_has_suffix(client->api_url, API_PATH) ? strlen(API_PATH) : 0);
    if (strncmp(forge->url, client->api_url, root) == 0 && forge->url[root] == '/')
        path = forge->url + root;
    client->repo = g_strdup(path + 1);
    client->graphql_url = g_strdup_printf("%.*s/api/graphql", (int)root, client->api_url);
    return true;
}

static char *repository_path(const char *repo)
{
    g_autofree char *id = g_uri_escape_string(repo, NULL, FALSE);
    return g_strconcat("/projects/", id, NULL);
}

static bool says(const cJSON *item, const char *key, const char *word)
{
    return g_str_equal(tc_json_string(item, key, ""), word);
}

static bool is_hidden(const cJSON *project)
{
    return says(project, "visibility", "private") || says(project, "visibility", "internal");
}

/* Without a token a project has few fields, and is only seen if it is public. */
static bool is_private(const cJSON *project)
{
    return is_hidden(project) || says(project, "repository_access_level", "private");
}

/* "enabled" is for everyone who may see the project. */
static bool has_private_pages(TcForgeClient *client)
{
    g_autoptr(cJSON) project = tc_forge_get(client, "", NULL);
    return says(project, "pages_access_level", "private") ||
           (is_hidden(project) && (says(project, "pages_access_level", "enabled") ||
                                   says(project, "pages_access_level", "disabled")));
}

static void copy(cJSON *to, const char *name, const cJSON *from, const char *key)
{
    if (tc_json_get(from, key))
        tc_json_set(to, name, cJSON_Duplicate(tc_json_get(from, key), true));
}

static void set_user(cJSON *to, const char *name, const cJSON *user)
{
    static GRegex *of_token;
    tc_pattern_once(&of_token, "^(?:project|group)_\\d+_bot|^(?:support|alert)-bot$", G_REGEX_RAW);
    const char *login = tc_json_string(user, "username", NULL);
    if (!login)
        return;
    cJSON *account = tc_json_set(to, name, tc_forge_object("login", login));
    copy(account, "id", user, "id");
    if (tc_json_bool(user, "bot") || tc_pattern_matches(of_token, login))
        tc_json_set_string(account, "type", "Bot");
}

static cJSON *translate_item(const cJSON *item)
{
    static const char *const names[][2] = {
        {"number", "iid"},          {"title", "title"},           {"body", "description"},
        {"labels", "labels"},       {"created_at", "created_at"}, {"updated_at", "updated_at"},
        {"assignees", "assignees"}, {"milestone", "milestone"},   {"state", "state"},
        {"draft", "draft"},
    };
    cJSON *translated = cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        copy(translated, names[i][0], item, names[i][1]);
    set_user(translated, "user", tc_json_get(item, "author"));
    return translated;
}

/* Old merge requests have no time of their merge or closing. */
static cJSON *translate_merge_request(const cJSON *item)
{
    cJSON *pull = translate_item(item);
    const char *updated = tc_json_string(item, "updated_at", NULL);
    if (says(item, "state", "merged")) {
        tc_json_set_string(pull, "merged_at", tc_json_string(item, "merged_at", updated));
        copy(pull, "closed_at", pull, "merged_at");
    } else if (says(item, "state", "closed")) {
        tc_json_set_string(pull, "closed_at", tc_json_string(item, "closed_at", updated));
    }
    /* What the target branch gained: a merge, else a squash, else the branch's own tip. */
    const char *tip = tc_json_string(item, "squash_commit_sha", tc_json_string(item, "sha", NULL));
    tc_json_set_string(pull, "merge_commit_sha", tc_json_string(item, "merge_commit_sha", tip));
    cJSON *head = tc_json_set(pull, "head", cJSON_CreateObject());
    copy(head, "label", item, "source_branch");
    copy(head, "repo_id", item, "source_project_id");
    copy(tc_json_set(pull, "base", cJSON_CreateObject()), "repo_id", item, "target_project_id");
    return pull;
}

static char *merge_requests_of_commit(const char *sha)
{
    return g_strconcat("repository/commits/", sha, "/merge_requests?per_page=100", NULL);
}

static char *approvals_url(const TcForgeClient *client, const GPtrArray *pulls)
{
    g_autoptr(GString) query = g_string_new(NULL);
    g_string_printf(query, "{ project(fullPath: \"%s\") { mergeRequests(iids: [", client->repo);
    for (guint i = 0; i < pulls->len; i++)
        g_string_append_printf(query, "%s\"%d\"", i ? "," : "",
                               tc_forge_number_of(pulls->pdata[i]));
    g_string_append(query, "]) { nodes { iid approvedBy { nodes { username } } } } } }");
    g_autofree char *escaped = g_uri_escape_string(query->str, NULL, FALSE);
    return g_strconcat(client->graphql_url, "?query=", escaped, NULL);
}

static cJSON *approvers_of(const cJSON *nodes, int number)
{
    cJSON *logins = cJSON_CreateArray();
    const cJSON *node = NULL, *user = NULL;
    cJSON_ArrayForEach (node, nodes)
        if (g_ascii_strtoll(tc_json_string(node, "iid", ""), NULL, 10) == number)
            break;
    cJSON_ArrayForEach (user, tc_json_get(tc_json_get(node, "approvedBy"), "nodes"))
        cJSON_AddItemToArray(logins, cJSON_CreateString(tc_json_string(user, "username", "")));
    return logins;
}

/* Only GraphQL gives approvals in bulk. A server or proxy that refuses it still gives the rest. */
static bool add_approvers(TcForgeClient *client, const GPtrArray *pulls, GError **error)
{
    g_autofree char *url = approvals_url(client, pulls);
    g_autoptr(GError) cause = NULL;
    g_autoptr(TcHttpReply) reply = tc_forge_send(client, (TcForgeCall){.url = url}, &cause);
    if (cause && (cause->domain != TC_FORGE_ERROR || cause->code == 429 || cause->code >= 500)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_autoptr(cJSON) answer = reply ? tc_forge_parse(client, reply, NULL) : NULL;
    const cJSON *project = tc_json_get(tc_json_get(answer, "data"), "project");
    const cJSON *nodes = tc_json_get(tc_json_get(project, "mergeRequests"), "nodes");
    if (!nodes)
        tc_detail("GitLab does not tell who approved, at %s", client->graphql_url);
    for (guint i = 0; i < pulls->len; i++)
        tc_json_set(pulls->pdata[i], "approvers",
                    approvers_of(nodes, tc_forge_number_of(pulls->pdata[i])));
    return true;
}

static bool mark_member(TcForgeClient *client, cJSON *item, GError **error)
{
    gint64 id = tc_json_int(tc_json_get(item, "user"), "id", 0);
    g_autofree char *path = g_strdup_printf("members/all/%" G_GINT64_FORMAT, id);
    if (id && !tc_json_get(client->known, path)) {
        GError *cause = NULL;
        g_autoptr(cJSON) member = tc_forge_get(client, path, &cause);
        if (!tc_forge_allow_absence(cause, error))
            return false;
        tc_json_set_bool(client->known, path,
                         tc_json_int(member, "access_level", 0) >= PLANNER_LEVEL);
    }
    if (tc_json_bool(client->known, path))
        tc_json_set_string(item, "author_association", "MEMBER");
    return true;
}

static cJSON *add_event(cJSON *issue, const char *name, const cJSON *user)
{
    cJSON *event = tc_json_append_object(tc_json_get(issue, "events"));
    tc_json_set_string(event, "event", name);
    set_user(event, "actor", user);
    return event;
}

/* Some events are told only in the words of a system note. */
static bool read_note(TcForgeClient *client, cJSON *issue, const cJSON *note, GError **error)
{
    static const char *const events[][2] = {
        {"assigned to ", "assigned"},
        {"changed title ", "renamed"},
        {"locked ", "locked"},
        {"moved from ", "transferred"},
    };
    const char *body = tc_json_string(note, "body", "");
    if (tc_json_bool(note, "system")) {
        body += g_str_has_prefix(body, "<p>") ? strlen("<p>") : 0;
        for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
            if (g_str_has_prefix(body, events[i][0]))
                add_event(issue, events[i][1], tc_json_get(note, "author"));
        return true;
    }
    cJSON *comment = tc_json_append_object(tc_json_get(issue, "comments"));
    tc_json_set_string(comment, "body", body);
    set_user(comment, "user", tc_json_get(note, "author"));
    return mark_member(client, comment, error);
}

static bool add_events(TcForgeClient *client, cJSON *issue, const char *below, GError **error)
{
    g_autoptr(cJSON) changes = tc_forge_list_below(client, issue, below, error);
    const cJSON *change = NULL;
    cJSON_ArrayForEach (change, changes) {
        const char *name = says(change, "action", "add")      ? "labeled"
                           : says(change, "action", "remove") ? "unlabeled"
                                                              : tc_json_string(change, "state", "");
        copy(add_event(issue, name, tc_json_get(change, "user")), "label", change, "label");
    }
    return changes != NULL;
}

static bool add_history(TcForgeClient *client, cJSON *issue, GError **error)
{
    tc_json_set(issue, "events", cJSON_CreateArray());
    tc_json_set(issue, "comments", cJSON_CreateArray());
    g_autoptr(cJSON) notes =
        tc_forge_list_below(client, issue, "notes?sort=asc&per_page=100", error);
    const cJSON *note = NULL;
    cJSON_ArrayForEach (note, notes)
        if (!read_note(client, issue, note, error))
            return false;
    return notes && mark_member(client, issue, error) &&
           add_events(client, issue, "resource_label_events?per_page=100", error) &&
           add_events(client, issue, "resource_state_events?per_page=100", error);
}

/* A line such as "/close" is a command to GitLab, which would run it with our rights. */
static bool set_body(TcForgeClient *client, int number, const char *body, GError **error)
{
    static GRegex *command;
    tc_pattern_once(&command, "^(?=/\\w+(?:\\s|$))", G_REGEX_RAW | G_REGEX_MULTILINE);
    g_autofree char *inert = g_regex_replace_literal(command, body, -1, 0, " ", 0, error);
    return inert && tc_forge_write_issue(client, "PUT", number, "",
                                         tc_forge_object("description", inert), error);
}

static bool add_labels(TcForgeClient *client, int number, const GPtrArray *names, GError **error)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append(g_string_append(joined, i ? "," : ""), names->pdata[i]);
    return tc_forge_write_issue(client, "PUT", number, "",
                                tc_forge_object("add_labels", joined->str), error);
}

static bool close_issue(TcForgeClient *client, int number, GError **error)
{
    return tc_forge_write_issue(client, "PUT", number, "", tc_forge_object("state_event", "close"),
                                error);
}

static bool transfer(TcForgeClient *client, int number, G_GNUC_UNUSED const char *node_id,
                     const char *to_repo, GError **error)
{
    g_autofree char *path = repository_path(to_repo);
    g_autoptr(cJSON) project = tc_forge_get(client, path, error);
    if (!project)
        return false;
    cJSON *body = cJSON_CreateObject();
    copy(body, "to_project_id", project, "id");
    GError *cause = NULL;
    if (tc_forge_write_issue(client, "POST", number, "/move", body, &cause))
        return true;
    /* That is GitLab's status for a move without the rights to it. */
    if (g_error_matches(cause, TC_FORGE_ERROR, 400))
        cause->code = 403;
    g_propagate_error(error, cause);
    return false;
}

const TcForgeApi tc_gitlab_api = {
    .locate = locate,
    .repository_path = repository_path,
    .name_key = "path_with_namespace",
    .headers = {"Accept: application/json"},
    .token_header = "PRIVATE-TOKEN: ",
    .counts_pages = true,
    .is_private = is_private,
    .has_private_pages = has_private_pages,
    .pulls.recent = "merge_requests?state=all&order_by=updated_at&sort=desc&per_page=100",
    .pulls.merged = "merge_requests?state=merged&order_by=updated_at&sort=desc&per_page=100",
    .pulls.page_size = 100,
    .pulls.translate = translate_merge_request,
    .pulls.ask = tc_forge_ask_by_list,
    .pulls.by_numbers = "merge_requests?per_page=100",
    .pulls.by_number = "merge_requests/",
    .pulls.of_commit = merge_requests_of_commit,
    .pulls.add_approvers = add_approvers,
    /* A confidential issue's words must not reach a job's log or a model unasked. */
    .issues.open = "issues?state=opened&confidential=false&per_page=100",
    .issues.translate = translate_item,
    .issues.latest_release = "releases",
    .issues.add_history = add_history,
    .issues.comments = "/notes",
    .issues.set_body = set_body,
    .issues.add_labels = add_labels,
    .issues.close = close_issue,
    .issues.transfer = transfer,
};
