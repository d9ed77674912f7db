/* GitHub's GraphQL API, which can be asked about exactly the commits that matter. */
#include "base/error.h"
#include "base/notice.h"
#include "forge/api.h"
#include <string.h>

/* The most commits that one request asks about: GitHub gives up on a query after ten seconds. */
#define BATCH 50
/* Enough to halve a batch down to one bad commit, and then to try its neighbour. */
#define MAX_FAILURES_IN_A_ROW 8

/* Named as REST names them, so that one reader serves both. */
static const char fields[] =
    "fragment fields on PullRequest { number title body draft: isDraft user: author { login }"
    " created_at: createdAt updated_at: updatedAt closed_at: closedAt merged_at: mergedAt"
    " mergeCommit { oid } labels(first: 30) { nodes { name } }"
    " latestOpinionatedReviews(first: 12, writersOnly: true) { nodes { state author { login } } }"
    " closingIssuesReferences(first: 10) { nodes { number title repository { nameWithOwner } } } }";

/* The first entry of `errors` that fails the call, or NULL. */
static const cJSON *first_fault(const cJSON *answer, bool writes)
{
    const cJSON *fault = NULL;
    cJSON_ArrayForEach (fault, tc_json_get(answer, "errors"))
        if (writes || !g_str_equal(tc_json_string(fault, "type", ""), "NOT_FOUND"))
            break;
    return fault;
}

static void fail_with_fault(const TcForgeClient *client, const cJSON *fault, GError **error)
{
    static const char *const refusals[] = {"FORBIDDEN", "INSUFFICIENT_SCOPES", "NOT_FOUND",
                                           "UNPROCESSABLE", NULL};
    g_autofree char *said =
        tc_forge_words(client, tc_json_string(fault, "message", "it sent no data"));
    if (g_strv_contains(refusals, tc_json_string(fault, "type", "")))
        g_set_error(error, TC_FORGE_ERROR, 403, "GitHub refused a request about %s: %s",
                    client->repo, said);
    else
        tc_fail(error, "GitHub failed at a request about %s: %s", client->repo, said);
}

/* The reply whole, with its `data` and `errors`. */
static cJSON *send_document(TcForgeClient *client, const char *document, const cJSON *variables,
                            GError **error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    tc_json_set_string(body, "query", document);
    tc_json_set(body, "variables", cJSON_Duplicate(variables, true));
    g_autofree char *json = tc_json_print(body);
    TcForgeCall call = {.method = "POST",
                        .url = client->graphql_url,
                        .json = json,
                        .writes = strstr(document, "mutation") != NULL};

    for (int attempt = 0;; attempt++) {
        g_autoptr(TcHttpReply) reply = tc_forge_send(client, call, error);
        g_autoptr(cJSON) answer = reply ? tc_forge_parse(client, reply, error) : NULL;
        /* Failures, rate limits among them, arrive as HTTP 200. */
        const cJSON *fault = first_fault(answer, call.writes);
        if (!g_str_has_prefix(tc_json_string(fault, "type", ""), "RATE_LIMIT"))
            return g_steal_pointer(&answer);
        if (!tc_forge_wait(client, reply, attempt, error))
            return NULL;
    }
}

static bool check_answer(const TcForgeClient *client, const cJSON *answer, bool writes,
                         GError **error)
{
    const cJSON *fault = first_fault(answer, writes);
    if (!fault && cJSON_IsObject(tc_json_get(answer, "data")))
        return true;
    fail_with_fault(client, fault, error);
    return false;
}

bool tc_github_mutate(TcForgeClient *client, const char *document, const cJSON *variables,
                      GError **error)
{
    g_autoptr(cJSON) answer = send_document(client, document, variables, error);
    return answer && check_answer(client, answer, true, error);
}

static const cJSON *nodes_of(const cJSON *item, const char *key)
{
    return tc_json_get(tc_json_get(item, key), "nodes");
}

static bool is_in(const cJSON *item, const char *repo)
{
    return g_str_equal(tc_json_string(tc_json_get(item, "repository"), "nameWithOwner", ""), repo);
}

/* Issues of other repositories are left out: the token may see private ones. */
static cJSON *translate(const cJSON *node, const char *repo)
{
    if (!cJSON_IsObject(node))
        return NULL;
    cJSON *pull = cJSON_Duplicate(node, true);
    tc_json_set_string(pull, "merge_commit_sha",
                       tc_json_string(tc_json_get(node, "mergeCommit"), "oid", NULL));
    cJSON *labels = tc_json_set(pull, "labels", cJSON_CreateArray());
    cJSON *issues = tc_json_set(pull, "issues", cJSON_CreateArray());
    cJSON *approvers = tc_json_set(pull, "approvers", cJSON_CreateArray());
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, nodes_of(node, "labels"))
        cJSON_AddItemToArray(labels, cJSON_Duplicate(item, true));
    cJSON_ArrayForEach (item, nodes_of(node, "closingIssuesReferences"))
        if (tc_forge_number_of(item) && is_in(item, repo))
            cJSON_AddItemToArray(issues, cJSON_Duplicate(item, true));
    cJSON_ArrayForEach (item, nodes_of(node, "latestOpinionatedReviews")) {
        const char *login = tc_json_string(tc_json_get(item, "author"), "login", "");
        if (g_str_equal(tc_json_string(item, "state", ""), "APPROVED"))
            cJSON_AddItemToArray(approvers, cJSON_CreateString(login));
    }
    return pull;
}

/* Of a commit, the merged pull request that brought it in; of a number, itself. */
static const cJSON *pull_node(const cJSON *answer, const char *repo)
{
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, nodes_of(answer, "associatedPullRequests"))
        if (tc_json_string(node, "merged_at", NULL) && is_in(node, repo))
            return node;
    return answer;
}

static char *write_query(TcForgeQuestion *const *questions, size_t count)
{
    GString *query = g_string_new("query($owner: String!, $name: String!) {"
                                  " repository(owner: $owner, name: $name) { nameWithOwner\n");
    for (size_t i = 0; i < count; i++) {
        /* A number from a message may be an issue's. */
        if (questions[i]->number > 0)
            g_string_append_printf(query, "q%zu: issueOrPullRequest(number: %d) { ...fields }\n", i,
                                   questions[i]->number);
        else
            g_string_append_printf(query,
                                   "q%zu: object(oid: \"%s\") { ... on Commit {"
                                   " associatedPullRequests(first: 3) { nodes { ...fields"
                                   " repository { nameWithOwner } } } } }\n",
                                   i, questions[i]->sha);
    }
    g_string_append_printf(query, "} }\n%s", fields);
    return g_string_free(query, FALSE);
}

typedef struct {
    TcForgeClient *client;
    const TcForgeAsking *asking;
    GError *failure; /* why the latest question was given up */
    int failures_in_a_row;
    bool stopped;
} Inquiry;

/* Whether an entry of `errors` lies within the answer called `alias`. */
static bool is_spoilt(const cJSON *answer, const char *alias)
{
    const cJSON *fault = NULL;
    cJSON_ArrayForEach (fault, tc_json_get(answer, "errors")) {
        const char *at = cJSON_GetStringValue(cJSON_GetArrayItem(tc_json_get(fault, "path"), 1));
        if (!g_str_equal(tc_json_string(fault, "type", ""), "NOT_FOUND") &&
            (!at || g_str_equal(at, alias)))
            return true;
    }
    return false;
}

/* One request. Moves what stays unanswered to the front of `questions`, and returns its count. */
static size_t ask_once(Inquiry *inquiry, TcForgeQuestion **questions, size_t count, GError **error)
{
    TcForgeClient *client = inquiry->client;
    g_auto(GStrv) parts = g_strsplit(client->repo, "/", 2);
    g_autoptr(cJSON) variables = cJSON_CreateObject();
    tc_json_set_string(variables, "owner", parts[0]);
    tc_json_set_string(variables, "name", parts[1]);
    g_autofree char *query = write_query(questions, count);
    g_autoptr(cJSON) answer = send_document(client, query, variables, error);
    const cJSON *repository = tc_json_get(tc_json_get(answer, "data"), "repository");
    const char *repo = tc_json_string(repository, "nameWithOwner", NULL);

    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *alias = g_strdup_printf("q%zu", i);
        const cJSON *node = tc_json_get(repository, alias);
        if (!repo || is_spoilt(answer, alias) || (!cJSON_IsObject(node) && !cJSON_IsNull(node))) {
            questions[left++] = questions[i];
            continue;
        }
        g_autoptr(cJSON) pull = translate(pull_node(node, repo), repo);
        TcForgePull *found = tc_forge_read_pull(client, inquiry->asking->redactions, pull);
        inquiry->asking->answer(questions[i], found, inquiry->asking->data);
        tc_forge_pull_free(found);
    }
    if (left == 0 || !answer || !check_answer(client, answer, false, error))
        return left;
    if (repo)
        tc_fail(error, "GitHub's reply leaves out some of what was asked");
    else
        g_set_error(error, TC_FORGE_ERROR, 404,
                    "GitHub does not know %s: check the name, and that GITHUB_TOKEN has access",
                    client->repo);
    return left;
}

/* A query may fail for its size, or for one commit in it, so what is left is asked in halves. */
static void ask_in_halves(Inquiry *inquiry, TcForgeQuestion **questions, size_t count)
{
    if (count == 0 || inquiry->stopped)
        return;
    g_autoptr(GError) cause = NULL;
    size_t left = ask_once(inquiry, questions, count, &cause);
    inquiry->client->retries = left < count;
    inquiry->failures_in_a_row = left < count ? 0 : inquiry->failures_in_a_row + 1;
    if (left == 0)
        return;
    bool refused = left == count && cause->domain == TC_FORGE_ERROR && cause->code < 500 &&
                   (count > 1 || cause->code != 403);
    inquiry->stopped = refused || inquiry->failures_in_a_row == MAX_FAILURES_IN_A_ROW;
    if (inquiry->stopped || count == 1) {
        g_clear_error(&inquiry->failure);
        inquiry->failure = g_steal_pointer(&cause);
        return;
    }
    ask_in_halves(inquiry, questions, left / 2);
    ask_in_halves(inquiry, questions + left / 2, left - left / 2);
}

bool tc_github_ask_by_query(TcForgeClient *client, const GArray *questions,
                            const TcForgeAsking *asking, GError **error)
{
    Inquiry inquiry = {.client = client, .asking = asking};
    guint total = questions->len;
    for (guint first = 0; first < total && !inquiry.stopped; first += BATCH) {
        TcForgeQuestion *batch[BATCH];
        guint count = MIN(BATCH, total - first);
        for (guint i = 0; i < count; i++)
            batch[i] = &g_array_index(questions, TcForgeQuestion, first + i);
        ask_in_halves(&inquiry, batch, count);
        tc_progress("Asking GitHub", first + count, total);
    }
    client->retries = true;
    if (inquiry.failure) {
        g_propagate_error(error, inquiry.failure);
        return false;
    }
    return true;
}
