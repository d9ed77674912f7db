#include "triage/guards.h"
#include <string.h>

static bool holds(const GPtrArray *labels, const char *label)
{
    return label && tc_labels_find(labels, label);
}

bool tc_issue_is_marked(const TcTriageRules *rules, const TcIssue *issue)
{
    return holds(issue->labels, rules->mark_label);
}

static void explain(TcPlan *plan, const char *label, const char *what)
{
    TcIssueQuote quote = {NULL, label, label ? label + strlen(label) : NULL};
    tc_plan_explain(plan, &quote, "step guard: %s", what);
}

static bool acts(const TcPlan *plan)
{
    return plan->reply || plan->body || plan->close || plan->transfer;
}

static void keep_only_labels(TcPlan *plan)
{
    plan->reply = plan->transfer = NULL;
    plan->close = false;
    g_clear_pointer(&plan->body, g_free);
}

static void leave_to_review(TcPlan *plan, const TcTriageRules *rules, const char *label,
                            const char *why)
{
    keep_only_labels(plan);
    g_ptr_array_set_size(plan->labels, 0);
    tc_plan_add_label(plan, rules->review_label);
    explain(plan, label, why);
}

static void refuse_the_forbidden(TcPlan *plan, const TcTriageRules *rules, const TcIssue *issue)
{
    for (guint i = 0; i < plan->labels->len; i++) {
        const char *label = plan->labels->pdata[i];
        if (!g_hash_table_contains(rules->allowed, label)) {
            leave_to_review(plan, rules, label, "a label is blocked, so a person decides");
            return;
        }
    }
    if (plan->close && plan->type != TC_TYPE_QUESTION)
        leave_to_review(plan, rules, NULL, "only a question may be closed, so a person decides");
    if (plan->close && plan->tells_of_damage)
        leave_to_review(plan, rules, NULL, "it may report damage, so a person decides");
    if (plan->unreadable && acts(plan))
        leave_to_review(plan, rules, NULL, "the rules cannot read its language, so a person does");
    if (plan->body && issue->body_damaged)
        leave_to_review(plan, rules, NULL,
                        "the body cannot be written back as it is, so a person edits it");
}

static void respect_people(TcPlan *plan, const TcTriageRules *rules, const TcIssue *issue)
{
    const char *handled = tc_labels_find_any(issue->labels, rules->handled);
    if (!handled)
        handled = tc_labels_find_any(issue->removed_labels, rules->handled);
    if ((handled || issue->maintained) && acts(plan)) {
        keep_only_labels(plan);
        explain(plan, handled, "it is in a person's hands, so only labels are added");
    }
    if (plan->close && issue->reopened)
        leave_to_review(plan, rules, NULL, "it was reopened, so it is not closed again");
    if (plan->transfer && (issue->transferred || issue->reopened))
        leave_to_review(plan, rules, NULL, "a person moved or reopened it, so it stays here");
}

/* Writes go in this order: reply, body, labels with the mark, then closing or transfer. So the mark
 * shows that the first two are done, and only the comments show that the last is still owed. */
static void skip_what_is_done(TcPlan *plan, const TcTriageRules *rules, const TcIssue *issue)
{
    if (tc_issue_is_marked(rules, issue)) {
        plan->close &= issue->replied;
        plan->transfer = issue->comments_known ? plan->transfer : NULL;
        g_clear_pointer(&plan->body, g_free);
        plan->reply = NULL;
    }
    if (issue->replied)
        plan->reply = NULL;
}

static bool may_add(TcPlan *plan, const TcTriageSetting *setting, const TcIssue *issue,
                    const char *label)
{
    if (holds(issue->labels, label) || !g_hash_table_contains(setting->rules->allowed, label))
        return false;
    if (holds(issue->removed_labels, label)) {
        explain(plan, label, "a label that was removed stays removed");
        return false;
    }
    if (setting->repository_labels && !holds(setting->repository_labels, label)) {
        explain(plan, label, "the repository has no such label");
        return false;
    }
    return true;
}

static void sift_labels(TcPlan *plan, const TcTriageSetting *setting, const TcIssue *issue)
{
    const char *review = setting->rules->review_label, *done = setting->rules->done_label;
    const char *excluded = holds(issue->labels, done) ? review : NULL;
    if (!excluded && (holds(plan->labels, review) || holds(issue->labels, review)))
        excluded = done;
    for (guint i = 0; i < plan->labels->len;) {
        const char *label = plan->labels->pdata[i];
        if (g_strcmp0(label, excluded) != 0 && may_add(plan, setting, issue, label))
            i++;
        else
            g_ptr_array_remove_index(plan->labels, i);
    }
}

void tc_plan_guard(TcPlan *plan, const TcTriageSetting *setting, const TcIssue *issue)
{
    const TcTriageRules *rules = setting->rules;
    const char *mark = rules->mark_label;
    if (holds(issue->removed_labels, mark) && !tc_issue_is_marked(rules, issue)) {
        keep_only_labels(plan);
        g_ptr_array_set_size(plan->labels, 0);
        explain(plan, mark, "our mark was removed, so the issue is left alone");
        return;
    }
    refuse_the_forbidden(plan, rules, issue);
    respect_people(plan, rules, issue);
    skip_what_is_done(plan, rules, issue);
    /* A run that stopped after its reply or its edit still owes the mark. */
    bool owes_mark = issue->replied && !tc_labels_find_any(issue->labels, rules->settled);
    sift_labels(plan, setting, issue);
    if (mark && (owes_mark || tc_plan_changes_anything(plan)) &&
        may_add(plan, setting, issue, mark))
        tc_plan_add_label(plan, mark);
}
