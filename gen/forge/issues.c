#include "forge/api.h"
#include <string.h>

static cJSON *translate(const TcForgeClient *client, const cJSON *item)
{
    return client->api->issues.translate ? client->api->issues.translate(item)
                                         : cJSON_Duplicate(item, true);
}

static bool lives_in(const cJSON *issue, const char *repo)
{
    const char *url = tc_json_string(issue, "repository_url", NULL);
    const char *name = url ? g_strrstr(url, "/repos/") : NULL;
    return !name || g_ascii_strcasecmp(name + strlen("/repos/"), repo) == 0;
}

cJSON *tc_forge_issue(TcForgeClient *client, int number, GError **error)
{
    g_autofree char *path = g_strdup_printf("issues/%d", number);
    g_autoptr(cJSON) item = tc_forge_get(client, path, error);
    g_autoptr(cJSON) issue = item ? translate(client, item) : NULL;
    /* The client follows a transferred issue to its new home, where it is not ours to triage. */
    if (issue &&
        (tc_json_int(issue, "number", number) != number || !lives_in(issue, client->repo))) {
        g_set_error(error, TC_FORGE_ERROR, 301, "it is no longer in %s", client->repo);
        return NULL;
    }
    return g_steal_pointer(&issue);
}

bool tc_forge_issue_add_history(TcForgeClient *client, cJSON *issue, GError **error)
{
    return client->api->issues.add_history(client, issue, error);
}

typedef struct {
    const TcForgeClient *client;
    bool (*visit)(const cJSON *, void *);
    void *data;
} Visitor;

static bool visit_translated(const cJSON *item, void *data)
{
    const Visitor *visitor = data;
    g_autoptr(cJSON) issue = translate(visitor->client, item);
    return visitor->visit(issue, visitor->data);
}

bool tc_forge_visit_open_issues(TcForgeClient *client, bool (*visit)(const cJSON *, void *),
                                void *data, GError **error)
{
    TcForgeListing listing = {.visit = visit_translated, .data = &(Visitor){client, visit, data}};
    return tc_forge_visit(client, client->api->issues.open, &listing, error);
}

GPtrArray *tc_forge_label_names(TcForgeClient *client, GError **error)
{
    g_autoptr(cJSON) labels = client->api->issues.labels
                                  ? client->api->issues.labels(client, error)
                                  : tc_forge_list(client, "labels?per_page=100", error);
    if (!labels)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const cJSON *label;
    cJSON_ArrayForEach (label, labels)
        g_ptr_array_add(names, g_strdup(tc_json_string(label, "name", "")));
    return names;
}

bool tc_forge_latest_release(TcForgeClient *client, char **tag, GError **error)
{
    GError *cause = NULL;
    g_autoptr(cJSON) answer = tc_forge_get(client, client->api->issues.latest_release, &cause);
    const cJSON *release = cJSON_IsArray(answer) ? answer->child : answer;
    while (tc_json_bool(release, "upcoming_release"))
        release = release->next;
    *tag = g_strdup(tc_json_string(release, "tag_name", NULL));
    return tc_forge_allow_absence(cause, error);
}

bool tc_forge_issue_comment(TcForgeClient *client, int number, const char *text, GError **error)
{
    return tc_forge_write_issue(client, "POST", number, client->api->issues.comments,
                                tc_forge_object("body", text), error);
}

bool tc_forge_issue_set_body(TcForgeClient *client, int number, const char *body, GError **error)
{
    if (client->api->issues.set_body)
        return client->api->issues.set_body(client, number, body, error);
    return tc_forge_write_issue(client, "PATCH", number, "", tc_forge_object("body", body), error);
}

bool tc_forge_issue_add_labels(TcForgeClient *client, int number, const GPtrArray *labels,
                               GError **error)
{
    return client->api->issues.add_labels(client, number, labels, error);
}

bool tc_forge_issue_close(TcForgeClient *client, int number, GError **error)
{
    return client->api->issues.close(client, number, error);
}

bool tc_forge_can_transfer(const TcForgeClient *client)
{
    return client->api->issues.transfer != NULL;
}

bool tc_forge_issue_transfer(TcForgeClient *client, int number, const char *node_id,
                             const char *to_repo, GError **error)
{
    return client->api->issues.transfer(client, number, node_id, to_repo, error);
}
