/* Gitea and Forgejo. Most names are GitHub's. A list below an issue, asked for with no page, comes
 * whole. */
#include "base/error.h"
#include "base/notice.h"
#include "forge/api.h"
#include <string.h>

/* The server may live in a folder, so the repository is the last two parts of the address. */
static bool locate(TcForgeClient *client, const TcForge *forge, const TcForgeSettings *settings)
{
    const char *name = strrchr(forge->url, '/');
    const char *owner = g_strrstr_len(forge->url, name - forge->url, "/");
    if (!owner || owner[-1] == '/' || owner[-1] == ':')
        return false;
    const char *named = tc_forge_named_api(settings, forge->kind);
    client->repo = g_strdup(owner + 1);
    client->api_url = named ? g_strdup(named)
                            : g_strdup_printf("%.*s/api/v1", (int)(owner - forge->url), forge->url);
    return true;
}

static char *repository_path(const char *repo)
{
    return g_strconcat("/repos/", repo, NULL);
}

/* A repository is hidden with its owner, too. */
static bool is_private(const cJSON *repository)
{
    const char *owner = tc_json_string(tc_json_get(repository, "owner"), "visibility", "public");
    return tc_json_bool(repository, "private") || tc_json_bool(repository, "internal") ||
           !g_str_equal(owner, "public");
}

/* Gitea serves no sites, so a branch is as private as its repository. */
static bool has_private_pages(TcForgeClient *client)
{
    g_autoptr(cJSON) repository = tc_forge_get(client, "", NULL);
    return repository && is_private(repository);
}

static char *pull_of_commit(const char *sha)
{
    return g_strconcat("commits/", sha, "/pull", NULL);
}

static const char *login_of(const cJSON *item)
{
    return tc_json_string(tc_json_get(item, "user"), "login", "");
}

/* Each person's last verdict counts. */
static cJSON *approvers_in(const cJSON *reviews)
{
    g_autoptr(cJSON) verdicts = cJSON_CreateObject();
    const cJSON *review = NULL;
    cJSON_ArrayForEach (review, reviews) {
        const char *state = tc_json_string(review, "state", "");
        if (g_str_equal(state, "APPROVED") || g_str_equal(state, "REQUEST_CHANGES"))
            tc_json_set_bool(verdicts, login_of(review),
                             g_str_equal(state, "APPROVED") && !tc_json_bool(review, "dismissed"));
    }
    cJSON *logins = cJSON_CreateArray();
    cJSON_ArrayForEach (review, verdicts)
        if (cJSON_IsTrue(review))
            cJSON_AddItemToArray(logins, cJSON_CreateString(review->string));
    return logins;
}

/* Reviews come one pull request at a time, but the list tells which have none. */
static bool add_approvers(TcForgeClient *client, const GPtrArray *pulls, GError **error)
{
    for (guint i = 0; i < pulls->len; i++) {
        cJSON *pull = pulls->pdata[i];
        if (cJSON_GetArraySize(tc_json_get(pull, "requested_reviewers")) == 0 &&
            tc_json_int(pull, "review_comments", 0) == 0)
            continue;
        g_autofree char *path =
            g_strdup_printf("pulls/%d/reviews?limit=50", tc_forge_number_of(pull));
        GError *cause = NULL;
        g_autoptr(cJSON) reviews = tc_forge_list(client, path, &cause);
        if (!tc_forge_allow_absence(cause, error))
            return false;
        tc_json_set(pull, "approvers", approvers_in(reviews));
    }
    return true;
}

/* An organisation's labels serve its repositories, but a token needs another scope to list them. */
static cJSON *list_labels(TcForgeClient *client, GError **error)
{
    g_autoptr(cJSON) labels = tc_forge_list(client, "labels?limit=50", error);
    if (!labels)
        return NULL;
    g_autofree char *path = g_strdup_printf("/orgs/%.*s/labels?limit=50",
                                            (int)strcspn(client->repo, "/"), client->repo);
    GError *cause = NULL;
    g_autoptr(cJSON) shared = tc_forge_list(client, path, &cause);
    if (g_error_matches(cause, TC_FORGE_ERROR, 403))
        tc_detail("an organisation's labels are used only if %s has the scope read:organization",
                  client->token.variable);
    if (!tc_forge_allow_absence(cause, error))
        return NULL;
    while (shared && shared->child)
        cJSON_AddItemToArray(labels, cJSON_DetachItemFromArray(shared, 0));
    tc_json_set(client->known, "labels", cJSON_Duplicate(labels, true));
    return g_steal_pointer(&labels);
}

/* Those who may be assigned are those who may write. Only a token may list them. */
static bool learn_members(TcForgeClient *client, GError **error)
{
    if (tc_json_get(client->known, "members"))
        return true;
    if (!client->token.value)
        tc_warn("without %s, %s does not say who is a maintainer, so these plans may do more than "
                "--apply would",
                client->token.variable, client->title);
    g_autoptr(cJSON) users =
        client->token.value ? tc_forge_list(client, "assignees", error) : cJSON_CreateArray();
    if (!users)
        return false;
    cJSON *members = tc_json_set(client->known, "members", cJSON_CreateObject());
    const cJSON *user = NULL;
    cJSON_ArrayForEach (user, users)
        tc_json_set_bool(members, tc_json_string(user, "login", ""), true);
    return true;
}

static void mark_writer(const TcForgeClient *client, cJSON *item)
{
    static const char *const jobs[] = {"gitea-actions", "forgejo-actions", NULL};
    if (tc_json_bool(tc_json_get(client->known, "members"), login_of(item)))
        tc_json_set_string(item, "author_association", "MEMBER");
    if (g_strv_contains(jobs, login_of(item)))
        tc_json_set_string(tc_json_get(item, "user"), "type", "Bot");
}

static const char *event_of(const cJSON *entry)
{
    static const char *const names[][2] = {
        {"reopen", "reopened"},      {"assignees", "assigned"}, {"milestone", "milestoned"},
        {"change_title", "renamed"}, {"pin", "pinned"},         {"lock", "locked"},
    };
    const char *type = tc_json_string(entry, "type", "");
    if (g_str_equal(type, "label"))
        return g_str_equal(tc_json_string(entry, "body", ""), "1") ? "labeled" : "unlabeled";
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(type, names[i][0]))
            return names[i][1];
    return type;
}

static bool add_history(TcForgeClient *client, cJSON *issue, GError **error)
{
    g_autoptr(cJSON) timeline =
        learn_members(client, error) ? tc_forge_list_below(client, issue, "timeline", error) : NULL;
    if (!timeline)
        return false;
    mark_writer(client, issue);
    cJSON *events = tc_json_set(issue, "events", cJSON_CreateArray());
    cJSON *comments = tc_json_set(issue, "comments", cJSON_CreateArray());
    for (cJSON *entry; (entry = cJSON_DetachItemFromArray(timeline, 0));) {
        bool is_comment = g_str_equal(event_of(entry), "comment");
        cJSON_AddItemToArray(is_comment ? comments : events, entry);
        if (!cJSON_IsObject(tc_json_get(entry, "user")))
            continue;
        mark_writer(client, entry);
        tc_json_set_string(entry, "event", event_of(entry));
        tc_json_set(entry, "actor", cJSON_Duplicate(tc_json_get(entry, "user"), true));
    }
    return true;
}

static const cJSON *find_label(const TcForgeClient *client, const char *name)
{
    const cJSON *label = NULL;
    cJSON_ArrayForEach (label, tc_json_get(client->known, "labels"))
        if (g_ascii_strcasecmp(tc_json_string(label, "name", ""), name) == 0)
            break;
    return label;
}

/* Older servers take only ids. */
static bool add_labels(TcForgeClient *client, int number, const GPtrArray *names, GError **error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    cJSON *ids = tc_json_set(body, "labels", cJSON_CreateArray());
    for (guint i = 0; i < names->len; i++) {
        const cJSON *label = find_label(client, names->pdata[i]);
        if (!label)
            return tc_fail(error, "%s has no label \"%s\"", client->repo, (char *)names->pdata[i]);
        cJSON_AddItemToArray(ids, cJSON_CreateNumber(tc_json_number(label, "id", 0)));
    }
    return tc_forge_write_issue(client, "POST", number, "/labels", g_steal_pointer(&body), error);
}

static bool close_issue(TcForgeClient *client, int number, GError **error)
{
    return tc_forge_write_issue(client, "PATCH", number, "", tc_forge_object("state", "closed"),
                                error);
}

const TcForgeApi tc_gitea_api = {
    .locate = locate,
    .repository_path = repository_path,
    .name_key = "full_name",
    .headers = {"Accept: application/json"},
    .token_header = "Authorization: token ",
    .counts_pages = true,
    .is_private = is_private,
    .has_private_pages = has_private_pages,
    .pulls.recent = "pulls?state=all&sort=recentupdate&limit=50",
    .pulls.merged = "pulls?state=closed&sort=recentupdate&limit=50",
    .pulls.page_size = 50,
    .pulls.ask = tc_forge_ask_by_list,
    .pulls.by_number = "pulls/",
    .pulls.of_commit = pull_of_commit,
    .pulls.add_approvers = add_approvers,
    .issues.open = "issues?state=open&type=issues&limit=50",
    .issues.labels = list_labels,
    .issues.latest_release = "releases/latest",
    .issues.add_history = add_history,
    .issues.comments = "/comments",
    .issues.add_labels = add_labels,
    .issues.close = close_issue,
};
