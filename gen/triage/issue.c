#include "triage/issue.h"
#include "base/error.h"
#include <string.h>

static bool label_matches(const char *label, const char *pattern)
{
    const char *after_star = NULL, *retry = NULL;
    while (*label) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = label;
        } else if (g_ascii_tolower(*pattern) == g_ascii_tolower(*label)) {
            pattern++;
            label++;
        } else if (after_star) {
            pattern = after_star;
            label = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

const char *tc_labels_find(const GPtrArray *labels, const char *pattern)
{
    for (guint i = 0; i < labels->len; i++)
        if (label_matches(labels->pdata[i], pattern))
            return labels->pdata[i];
    return NULL;
}

bool tc_label_is_among(const char *label, const GPtrArray *patterns)
{
    for (guint i = 0; i < patterns->len; i++)
        if (label_matches(label, patterns->pdata[i]))
            return true;
    return false;
}

const char *tc_labels_find_any(const GPtrArray *labels, const GPtrArray *patterns)
{
    for (guint i = 0; i < labels->len; i++)
        if (tc_label_is_among(labels->pdata[i], patterns))
            return labels->pdata[i];
    return NULL;
}

static bool says(const cJSON *object, const char *key, const char *word)
{
    return g_ascii_strcasecmp(tc_json_string(object, key, ""), word) == 0;
}

static bool add_label(GPtrArray *labels, const cJSON *label)
{
    const char *name =
        cJSON_IsString(label) ? label->valuestring : tc_json_string(label, "name", NULL);
    if (name)
        g_ptr_array_add(labels, g_strstrip(g_utf8_make_valid(name, -1)));
    return name != NULL;
}

/* REST's name for who wrote or did something, or else that of `gh`. */
static const char *login_of(const cJSON *item, const char *key)
{
    const cJSON *user = tc_json_get(item, key);
    return tc_json_string(user ? user : tc_json_get(item, "author"), "login", NULL);
}

static bool is_by_bot(const cJSON *item, const char *key)
{
    const char *login = login_of(item, key);
    return says(tc_json_get(item, key), "type", "Bot") ||
           (login && g_str_has_suffix(login, "[bot]"));
}

static bool is_by_member(const cJSON *item)
{
    static const char *const members[] = {"OWNER", "MEMBER", "COLLABORATOR", NULL};
    const char *association =
        tc_json_string(item, "author_association", tc_json_string(item, "authorAssociation", ""));
    return g_strv_contains(members, association);
}

static bool is_same(const char *login, const char *other)
{
    return login && other && g_ascii_strcasecmp(login, other) == 0;
}

/* Returns who posted our reply, since a person's token may have. */
static const char *read_comments(TcIssue *issue, const cJSON *comments, const char *reporter)
{
    const char *us = NULL;
    const cJSON *comment;
    issue->comments_known = cJSON_IsArray(comments);
    cJSON_ArrayForEach (comment, comments) {
        const char *login = login_of(comment, "user");
        bool by_bot = is_by_bot(comment, "user");
        if (!strstr(tc_json_string(comment, "body", ""), TC_REPLY_MARK)) {
            issue->maintained |= is_by_member(comment) && !by_bot;
        } else if (!is_same(login, reporter) || by_bot || is_by_member(comment)) {
            /* The reporter cannot silence a reply by pasting its mark. */
            issue->replied = true;
            us = login;
        }
    }
    return us;
}

static void read_events(TcIssue *issue, const cJSON *events, const char *reporter, const char *us)
{
    /* Besides the reporter, only those with rights here can do these. */
    static const char *const acts[] = {"labeled", "unlabeled", "assigned", "milestoned",
                                       "renamed", "pinned",    "locked",   NULL};
    const cJSON *event;
    cJSON_ArrayForEach (event, events) {
        if (says(event, "event", "unlabeled"))
            add_label(issue->removed_labels, tc_json_get(event, "label"));
        issue->reopened |= says(event, "event", "reopened");
        issue->transferred |= says(event, "event", "transferred");
        const char *actor = login_of(event, "actor");
        issue->maintained |= actor && g_strv_contains(acts, tc_json_string(event, "event", "")) &&
                             !is_by_bot(event, "actor") && !is_same(actor, reporter) &&
                             !is_same(actor, us);
    }
}

static bool is_absent(const cJSON *value)
{
    return !value || cJSON_IsNull(value);
}

/* 0 if it has none. Exports through a spreadsheet give it as text. */
static int number_of(const cJSON *json)
{
    guint64 spelt = 0;
    g_ascii_string_to_unsigned(tc_json_string(json, "number", ""), 10, 1, G_MAXINT, &spelt, NULL);
    double number = tc_json_number(json, "number", (double)spelt);
    return number >= 1 && number <= G_MAXINT && number == (int)number ? (int)number : 0;
}

/* A list that we cannot read is refused: taken as empty, it would switch a guard off. */
static bool check_shape(const cJSON *json, GError **error)
{
    if (!cJSON_IsObject(json))
        return tc_fail(error, "this is not an issue, which is a JSON object");
    if (!number_of(json))
        return tc_fail(error, "\"number\" must be a whole number above 0");
    if (!cJSON_IsString(tc_json_get(json, "title")))
        return tc_fail(error, "\"title\" must be text");
    const cJSON *body = tc_json_get(json, "body");
    if (!is_absent(body) && !cJSON_IsString(body))
        return tc_fail(error, "\"body\" must be text or null");
    static const char *const lists[] = {"labels", "events"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const cJSON *list = tc_json_get(json, lists[i]);
        if (!is_absent(list) && !cJSON_IsArray(list))
            return tc_fail(error, "\"%s\" must be a list", lists[i]);
    }
    return true;
}

static char *valid_text(const char *text)
{
    return g_utf8_make_valid(text, (gssize)strlen(text));
}

TcIssue *tc_issue_from_json(const cJSON *json, GError **error)
{
    if (!check_shape(json, error))
        return NULL;
    g_autoptr(TcIssue) issue = g_new0(TcIssue, 1);
    issue->number = number_of(json);
    issue->node_id = g_strdup(tc_json_string(json, "node_id", NULL));
    issue->title = valid_text(tc_json_string(json, "title", ""));
    issue->body = valid_text(tc_json_string(json, "body", ""));
    issue->body_damaged = strstr(issue->body, "\uFFFD") != NULL;
    issue->pull_request = !is_absent(tc_json_get(json, "pull_request")) ||
                          tc_json_bool(json, "isPullRequest") ||
                          strstr(tc_json_string(json, "url", ""), "/pull/");
    issue->closed = says(json, "state", "closed") || says(json, "state", "merged") ||
                    tc_json_bool(json, "closed");
    issue->reopened =
        says(json, "state_reason", "reopened") || says(json, "stateReason", "reopened");
    issue->labels = g_ptr_array_new_with_free_func(g_free);
    issue->removed_labels = g_ptr_array_new_with_free_func(g_free);
    const cJSON *labels = tc_json_get(json, "labels"), *label;
    cJSON_ArrayForEach (label, labels) {
        if (!add_label(issue->labels, label)) {
            tc_fail(error, "a label must be text, or an object with a \"name\"");
            return NULL;
        }
    }
    issue->maintained = is_by_member(json) || !is_absent(tc_json_get(json, "assignee")) ||
                        cJSON_GetArraySize(tc_json_get(json, "assignees")) > 0 ||
                        !is_absent(tc_json_get(json, "milestone"));
    const char *reporter = login_of(json, "user");
    const char *us = read_comments(issue, tc_json_get(json, "comments"), reporter);
    read_events(issue, tc_json_get(json, "events"), reporter, us);
    return g_steal_pointer(&issue);
}

void tc_issue_free(TcIssue *issue)
{
    if (!issue)
        return;
    g_free(issue->node_id);
    g_free(issue->title);
    g_free(issue->body);
    g_ptr_array_unref(issue->labels);
    g_ptr_array_unref(issue->removed_labels);
    g_free(issue);
}
