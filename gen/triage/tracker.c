#include "triage/tracker.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "forge/issues.h"
#include "triage/guards.h"

static TcIssue *read_issue(const TcTracker *tracker, int number, bool with_history, GError **error)
{
    g_autoptr(cJSON) json = tc_forge_issue(tracker->client, number, error);
    g_autoptr(TcIssue) issue = json ? tc_issue_from_json(json, error) : NULL;
    if (!issue || !with_history || issue->closed || issue->pull_request)
        return g_steal_pointer(&issue);
    return tc_forge_issue_add_history(tracker->client, json, error)
               ? tc_issue_from_json(json, error)
               : NULL;
}

TcIssue *tc_tracker_read(const TcTracker *tracker, int number, GError **error)
{
    return read_issue(tracker, number, true, error);
}

typedef struct {
    TcTriageSetting setting;
    bool can_ask;
    GArray *numbers;
    GHashTable *seen; /* an issue opened meanwhile pushes another on to the next page too */
} Search;

/* A first plan, from the list alone, spares three requests for each issue that needs nothing. */
static bool consider(const cJSON *item, void *data)
{
    Search *search = data;
    const TcTriageRules *rules = search->setting.rules;
    g_autoptr(GError) error = NULL;
    g_autoptr(TcIssue) issue = tc_issue_from_json(item, &error);
    if (!issue)
        tc_warn("the forge listed something that is no issue: %s", error->message);
    if (!issue || tc_labels_find_any(issue->labels, rules->settled) ||
        !g_hash_table_add(search->seen, GINT_TO_POINTER(issue->number)))
        return true;
    bool marked = tc_issue_is_marked(rules, issue);
    issue->comments_known = issue->replied = marked;
    g_autoptr(TcPlan) plan = tc_triage_plan(&search->setting, issue);
    if (tc_plan_changes_anything(plan) || (search->can_ask && plan->unsure && !marked))
        g_array_append_val(search->numbers, issue->number);
    return true;
}

bool tc_tracker_find_untriaged(const TcTracker *tracker, GArray *numbers, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {*tracker->setting, tracker->setting->choose_labels != NULL, numbers, seen};
    search.setting.choose_labels = NULL;
    search.setting.find_suspects = NULL;
    return tc_forge_visit_open_issues(tracker->client, consider, &search, error);
}

static bool reply(const TcTracker *tracker, const TcPlan *plan, GError **error)
{
    const char *words = g_hash_table_lookup(tracker->setting->rules->replies, plan->reply);
    g_autofree char *text = g_strconcat(words, "\n\n" TC_REPLY_MARK, NULL);
    return tc_forge_issue_comment(tracker->client, plan->number, text, error);
}

/* Named for its content too, so that no later edit overwrites it. */
static bool save_body(const TcTracker *tracker, const TcIssue *issue, GError **error)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, issue->body, -1);
    g_autofree char *path =
        g_strdup_printf("%s/%d-%.12s.md", tracker->backup_folder, issue->number, hash);
    if (!tc_file_write(path, issue->body, -1, NULL, error))
        return false;
    tc_info("Saved the body of #%d in %s", issue->number, path);
    return true;
}

/* No forge has a conditional edit, so the best that can be done is to look just before. */
static bool edit(const TcTracker *tracker, const TcIssue *issue, const TcPlan *plan, GError **error)
{
    g_autoptr(TcIssue) now = read_issue(tracker, issue->number, false, error);
    if (!now)
        return false;
    if (now->closed || !g_str_equal(now->body, issue->body))
        return tc_fail(error, "somebody changed it meanwhile, so it was not edited; run again");
    return tc_forge_issue_set_body(tracker->client, issue->number, plan->body, error);
}

static bool add_labels(const TcTracker *tracker, const TcPlan *plan, GError **error)
{
    return !plan->labels->len ||
           tc_forge_issue_add_labels(tracker->client, plan->number, plan->labels, error);
}

static bool transfer(const TcTracker *tracker, const TcIssue *issue, TcPlan *plan, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!tc_forge_can_transfer(tracker->client))
        g_set_error(&cause, TC_FORGE_ERROR, 403, "%s cannot move an issue",
                    tc_forge_client_title(tracker->client));
    else if (tc_forge_issue_transfer(tracker->client, issue->number, issue->node_id, plan->transfer,
                                     &cause))
        return true;
    if (!g_error_matches(cause, TC_FORGE_ERROR, 403) &&
        !g_error_matches(cause, TC_FORGE_ERROR, 404)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    tc_plan_explain(plan, NULL, "step guard: it may not be moved to %s, so a person decides (%s)",
                    plan->transfer, cause->message);
    plan->transfer = NULL;
    g_autoptr(TcPlan) instead = tc_plan_new(plan->number);
    tc_plan_add_label(instead, tracker->setting->rules->review_label);
    tc_plan_guard(instead, tracker->setting, issue);
    for (guint i = instead->labels->len; i-- > 0;)
        if (!tc_plan_add_label(plan, instead->labels->pdata[i]))
            g_ptr_array_remove_index(instead->labels, i);
    return add_labels(tracker, instead, error);
}

bool tc_tracker_apply(const TcTracker *tracker, const TcIssue *issue, TcPlan *plan, GError **error)
{
    /* guards.c relies on this order to tell what is done. */
    return (!plan->body || save_body(tracker, issue, error)) &&
           (!plan->reply || reply(tracker, plan, error)) &&
           (!plan->body || edit(tracker, issue, plan, error)) && add_labels(tracker, plan, error) &&
           (!plan->close || tc_forge_issue_close(tracker->client, plan->number, error)) &&
           (!plan->transfer || transfer(tracker, issue, plan, error));
}
