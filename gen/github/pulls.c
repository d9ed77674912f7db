#include "github/pulls.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/pattern.h"
#include "base/text.h"
#include "github/session.h"
#include <string.h>

#define MAX_BODY_CHARS 65536
#define MAX_LINE_CHARS 1000
#define MAX_LABELS 100
#define MAX_LIST_PAGES 50
#define MAX_QUESTIONS 10000
/* The most commits that one request asks about: GitHub gives up on a query after ten seconds. */
#define BATCH 50
/* Enough to halve a batch down to one bad commit, and then to try its neighbour. */
#define MAX_FAILURES_IN_A_ROW 8

/* Named as REST names them, so that one reader serves both. */
static const char fields[] =
    "fragment fields on PullRequest { number title body draft: isDraft user: author { login }"
    " created_at: createdAt updated_at: updatedAt closed_at: closedAt merged_at: mergedAt"
    " mergeCommit { oid } labels(first: 30) { nodes { name } }"
    " closingIssuesReferences(first: 10) { nodes { number title repository { nameWithOwner } } } }";

void tc_github_pull_free(TcGithubPull *found)
{
    if (!found)
        return;
    tc_pull_request_free(found->pull);
    g_free(found->merge_sha);
    g_free(found);
}

typedef struct {
    const TcGithub *github;
    const TcRedactions *redactions;
} Cleaner;

static char *publishable(const Cleaner *cleaner, const char *text, size_t max_chars)
{
    g_autofree char *clean = tc_text_clean(text, -1);
    g_autoptr(GString) safe = g_string_new(clean);
    /* Tokens of the older kind have no shape by which to mask them. */
    const char *token = cleaner->github->token;
    if (token && strlen(token) >= 20)
        g_string_replace(safe, token, "[masked]", 0);
    g_autofree char *masked = tc_text_mask(safe->str);
    tc_redactions_apply(cleaner->redactions, &masked);
    return tc_text_shorten(masked, max_chars);
}

static char *publishable_line(const Cleaner *cleaner, const char *text)
{
    g_autofree char *whole = publishable(cleaner, text, MAX_LINE_CHARS);
    return tc_text_squeeze(whole);
}

static int number_of(const cJSON *item)
{
    double number = tc_json_number(item, "number", 0);
    return number >= 1 && number <= G_MAXINT ? (int)number : 0;
}

static gint64 time_of(const cJSON *item, const char *key)
{
    gint64 time = 0;
    return tc_time_parse(tc_json_string(item, key, ""), &time) ? time : 0;
}

/* A REST list, or a GraphQL connection. */
static const cJSON *list_of(const cJSON *item, const char *key)
{
    const cJSON *list = tc_json_get(item, key);
    return cJSON_IsArray(list) ? list : tc_json_get(list, "nodes");
}

static cJSON *trim_dates(const cJSON *item)
{
    static const char *const keys[] = {"created_at", "updated_at", "closed_at", "merged_at"};
    cJSON *kept = cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        tc_json_set_number(kept, keys[i], (double)time_of(item, keys[i]));
    return kept;
}

/* The little that is kept of either API's pull request. */
static cJSON *trim(const Cleaner *cleaner, const cJSON *item)
{
    cJSON *kept = trim_dates(item);
    tc_json_set_number(kept, "number", number_of(item));
    tc_json_set_bool(kept, "draft", tc_json_bool(item, "draft"));
    tc_json_take_string(kept, "title",
                        publishable_line(cleaner, tc_json_string(item, "title", "")));
    tc_json_take_string(kept, "body",
                        publishable(cleaner, tc_json_string(item, "body", ""), MAX_BODY_CHARS));
    const char *login = tc_json_string(tc_json_get(item, "user"), "login", "");
    g_autofree char *author = publishable_line(cleaner, login);
    tc_json_set_string(kept, "author", *login && g_str_equal(author, login) ? login : NULL);
    const char *merge = tc_json_string(tc_json_get(item, "mergeCommit"), "oid",
                                       tc_json_string(item, "merge_commit_sha", ""));
    tc_json_take_string(kept, "merge_sha", publishable_line(cleaner, merge));

    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    const cJSON *label = NULL;
    cJSON_ArrayForEach (label, list_of(item, "labels"))
        if (labels->len < MAX_LABELS && tc_json_string(label, "name", NULL))
            g_ptr_array_add(labels, publishable_line(cleaner, tc_json_string(label, "name", "")));
    g_ptr_array_sort(labels, tc_text_compare_indirect);
    tc_json_set_strings(kept, "labels", labels);
    return kept;
}

static TcGithubPull *from_trimmed(const cJSON *kept)
{
    TcGithubPull *found = g_new0(TcGithubPull, 1);
    TcPullRequest *pull = found->pull = tc_pull_request_new();
    found->created = tc_json_int(kept, "created_at", 0);
    found->closed = tc_json_int(kept, "closed_at", 0);
    pull->state = found->closed ? TC_PULL_CLOSED : TC_PULL_OPEN;
    /* Before a merge, REST gives the hash of a trial one. */
    if (tc_json_int(kept, "merged_at", 0)) {
        pull->state = TC_PULL_MERGED;
        const char *sha = tc_json_string(kept, "merge_sha", "");
        found->merge_sha = *sha ? g_strdup(sha) : NULL;
    }
    pull->number = number_of(kept);
    pull->draft = tc_json_bool(kept, "draft");
    pull->title = g_strdup(tc_json_string(kept, "title", ""));
    pull->body = g_strdup(tc_json_string(kept, "body", ""));
    pull->author = g_strdup(tc_json_string(kept, "author", NULL));
    pull->updated = tc_json_int(kept, "updated_at", 0);
    g_ptr_array_extend_and_steal(pull->labels, tc_json_strings(kept, "labels"));
    return found;
}

static bool is_in(const cJSON *item, const char *repo)
{
    return g_str_equal(tc_json_string(tc_json_get(item, "repository"), "nameWithOwner", ""), repo);
}

/* Issues of other repositories are left out: the token may see private ones. */
static TcGithubPull *from_node(const Cleaner *cleaner, const cJSON *node, const char *repo)
{
    if (!number_of(node))
        return NULL;
    g_autoptr(cJSON) kept = trim(cleaner, node);
    TcGithubPull *found = from_trimmed(kept);
    const cJSON *linked = NULL;
    cJSON_ArrayForEach (linked, list_of(node, "closingIssuesReferences")) {
        if (!number_of(linked) || !is_in(linked, repo))
            continue;
        TcLinkedIssue *issue = g_new(TcLinkedIssue, 1);
        issue->number = number_of(linked);
        issue->title = publishable_line(cleaner, tc_json_string(linked, "title", ""));
        g_ptr_array_add(found->pull->issues, issue);
    }
    return found;
}

/* Of a commit, the merged pull request that brought it in; of a number, itself. */
static const cJSON *pull_node(const cJSON *answer, const char *repo)
{
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, list_of(answer, "associatedPullRequests"))
        if (tc_json_string(node, "merged_at", NULL) && is_in(node, repo))
            return node;
    return answer;
}

static char *write_query(TcGithubQuestion *const *questions, size_t count)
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
    TcGithub *github;
    Cleaner cleaner;
    const TcGithubAsking *asking;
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
static size_t ask_once(Inquiry *inquiry, TcGithubQuestion **questions, size_t count, GError **error)
{
    TcGithub *github = inquiry->github;
    g_auto(GStrv) parts = g_strsplit(github->repo, "/", 2);
    g_autoptr(cJSON) variables = cJSON_CreateObject();
    tc_json_set_string(variables, "owner", parts[0]);
    tc_json_set_string(variables, "name", parts[1]);
    g_autofree char *query = write_query(questions, count);
    g_autoptr(cJSON) answer = tc_github_graphql_answer(github, query, variables, error);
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
        TcGithubPull *found = from_node(&inquiry->cleaner, pull_node(node, repo), repo);
        inquiry->asking->answer(questions[i], found, inquiry->asking->data);
        tc_github_pull_free(found);
    }
    if (left == 0 || !answer || !tc_github_check_answer(github, answer, false, error))
        return left;
    if (repo)
        tc_fail(error, "GitHub's reply leaves out some of what was asked");
    else
        g_set_error(error, TC_GITHUB_ERROR, 404,
                    "GitHub does not know %s: check the name, and that GITHUB_TOKEN has access",
                    github->repo);
    return left;
}

/* A query may fail for its size, or for one commit in it, so what is left is asked in halves. */
static void ask_in_halves(Inquiry *inquiry, TcGithubQuestion **questions, size_t count)
{
    if (count == 0 || inquiry->stopped)
        return;
    g_autoptr(GError) cause = NULL;
    size_t left = ask_once(inquiry, questions, count, &cause);
    inquiry->github->retries = left < count;
    inquiry->failures_in_a_row = left < count ? 0 : inquiry->failures_in_a_row + 1;
    if (left == 0)
        return;
    bool refused = left == count && cause->domain == TC_GITHUB_ERROR && cause->code < 500 &&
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

bool tc_github_ask_pulls(TcGithub *github, const GArray *questions, const TcGithubAsking *asking,
                         GError **error)
{
    Inquiry inquiry = {.github = github, .cleaner = {github, asking->redactions}, .asking = asking};
    guint total = MIN(questions->len, MAX_QUESTIONS);
    for (guint first = 0; first < total && !inquiry.stopped; first += BATCH) {
        TcGithubQuestion *batch[BATCH];
        guint count = MIN(BATCH, total - first);
        for (guint i = 0; i < count; i++)
            batch[i] = &g_array_index(questions, TcGithubQuestion, first + i);
        ask_in_halves(&inquiry, batch, count);
        tc_progress("Asking GitHub", first + count, total);
    }
    github->retries = true;
    if (inquiry.failure) {
        g_propagate_error(error, inquiry.failure);
        return false;
    }
    return total == questions->len ||
           tc_fail(error, "a run asks GitHub about %u commits at most", total);
}

typedef struct {
    Cleaner cleaner;
    const TcGithubRecent *recent;
    GPtrArray *found;
    GHashTable *seen; /* one that is updated meanwhile pushes another onto two pages */
    bool malformed;
} Listing;

/* Work on a weakness that has not landed: to list it would point at code that is still open. */
static bool is_confidential(const cJSON *item)
{
    static GRegex *marked, *embargoed;
    tc_pattern_once(&marked, "security|embargo|vulnerab|confidential|\\b(CVE|GHSA)\\b",
                    G_REGEX_RAW | G_REGEX_CASELESS);
    tc_pattern_once(&embargoed, "embargo", G_REGEX_RAW | G_REGEX_CASELESS);
    bool found = tc_pattern_matches(marked, tc_json_string(item, "title", "")) ||
                 tc_pattern_matches(embargoed, tc_json_string(item, "body", ""));
    const cJSON *label = NULL;
    cJSON_ArrayForEach (label, list_of(item, "labels"))
        found |= tc_pattern_matches(marked, tc_json_string(label, "name", ""));
    return found && !time_of(item, "merged_at");
}

static cJSON *trim_item(const cJSON *item, void *data)
{
    const Listing *listing = data;
    if (g_hash_table_contains(listing->recent->withheld, GINT_TO_POINTER(number_of(item))) ||
        is_confidential(item))
        return trim_dates(item);
    return trim(&listing->cleaner, item);
}

static bool visit_item(const cJSON *kept, void *data)
{
    Listing *listing = data;
    gint64 updated = tc_json_int(kept, "updated_at", 0);
    listing->malformed = updated == 0;
    if (listing->malformed || updated < listing->recent->since)
        return false;
    if (number_of(kept) && g_hash_table_add(listing->seen, GINT_TO_POINTER(number_of(kept))))
        g_ptr_array_add(listing->found, from_trimmed(kept));
    return true;
}

static char *recall_page(const char *url, void *data)
{
    const TcGithubRecent *recent = ((Listing *)data)->recent;
    return recent->recall(url, recent->data);
}

static void remember_page(const char *url, const char *page, void *data)
{
    const TcGithubRecent *recent = ((Listing *)data)->recent;
    recent->remember(url, page, recent->data);
}

bool tc_github_recent_pulls(TcGithub *github, const TcGithubRecent *recent, GPtrArray *found,
                            GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Listing state = {{github, recent->redactions}, recent, found, seen, false};
    TcGithubListing listing = {visit_item,    trim_item, recall_page,
                               remember_page, &state,    MAX_LIST_PAGES};
    if (!tc_github_visit(github, "pulls?state=all&sort=updated&direction=desc&per_page=100",
                         &listing, error))
        return false;
    return !state.malformed ||
           tc_fail(error, "GitHub's list holds something that is no pull request");
}
