#include "triage/engine.h"
#include "base/text.h"
#include "triage/downloads.h"
#include "triage/guards.h"
#include "triage/judge.h"

/* Prose of this many letters holds some word of the rules' language, if it is in that language. */
#define TELLING_LETTERS 50

static TcIssueQuote title_of(const TcJudge *judge)
{
    const TcLine *title = &g_array_index(judge->findings->lines, TcLine, 0);
    return (TcIssueQuote){title, title->start, title->start};
}

/* A tie goes to the earlier type, which is the safer: only questions are ever closed. */
static void decide_type(TcJudge *judge, TcPlan *plan)
{
    TcFinding best = {0, title_of(judge)};
    TcIssueType decided = TC_TYPE_UNCLEAR;
    for (int type = 0; type < TC_TYPE_UNCLEAR; type++) {
        const TcSignal *signal = judge->setting->rules->types[type];
        TcFinding finding = tc_judge_signal(judge, signal);
        if (finding.score >= signal->needs && finding.score > best.score) {
            best = finding;
            decided = type;
        }
    }
    plan->type = decided;
    tc_plan_explain(plan, &best.quote, "step 1: its type reads as %s",
                    tc_issue_type_names[decided]);
}

static bool is_replaced(const TcJudge *judge, const GArray *candidates, const char *label)
{
    for (guint i = 0; i < candidates->len; i++)
        if (tc_strings_contain(g_array_index(candidates, TcCandidate, i).signal->replaces, label))
            return true;
    for (guint i = 0; i < judge->plan->labels->len; i++) {
        const TcSignal *planned = g_hash_table_lookup(judge->setting->rules->signals_by_name,
                                                      judge->plan->labels->pdata[i]);
        if (planned && tc_strings_contain(planned->replaces, label))
            return true;
    }
    return false;
}

/* Says whether the step found any label. */
static bool pick_labels(TcJudge *judge, const TcTriageStep *step, TcPlan *plan)
{
    g_autoptr(GArray) candidates = tc_judge_labels(judge, step->pick, step->floor);
    int picked = 0;
    for (guint i = 0; i < candidates->len && picked < step->most; i++) {
        const TcCandidate *candidate = &g_array_index(candidates, TcCandidate, i);
        const TcSignal *signal = candidate->signal;
        if (is_replaced(judge, candidates, signal->name))
            continue;
        picked++;
        if (!tc_plan_add_label(plan, signal->name))
            continue;
        g_autoptr(GString) names = g_string_new(signal->name);
        for (guint j = 0; j < signal->brings->len; j++)
            if (tc_plan_add_label(plan, signal->brings->pdata[j]))
                g_string_append_printf(names, ", %s", (char *)signal->brings->pdata[j]);
        if (signal->about)
            g_string_append_printf(names, ", for %s", signal->about);
        tc_plan_explain(plan, &candidate->finding.quote, "step %s: %s", step->number, names->str);
    }
    return picked;
}

static GPtrArray *labels_to_offer(TcJudge *judge, const TcTriageStep *step)
{
    const TcTriageRules *rules = judge->setting->rules;
    GPtrArray *offered = g_ptr_array_new();
    for (guint i = 0; i < rules->catalogue->len; i++) {
        char *label = rules->catalogue->pdata[i];
        const TcSignal *signal = g_hash_table_lookup(rules->signals_by_name, label);
        TcIssueQuote unused;
        if (g_hash_table_contains(rules->allowed, label) && tc_label_is_among(label, step->ask) &&
            (!signal || !signal->only->len || tc_judge_any(judge, signal->only, &unused)))
            g_ptr_array_add(offered, label);
    }
    return offered;
}

static void ask_for_labels(TcJudge *judge, const TcTriageStep *step, TcPlan *plan)
{
    const TcTriageSetting *setting = judge->setting;
    if (!setting->choose_labels || tc_issue_is_marked(setting->rules, judge->issue))
        return;
    g_autoptr(GPtrArray) offered = labels_to_offer(judge, step);
    g_autoptr(GPtrArray) chosen =
        offered->len ? setting->choose_labels(judge->issue, offered, step->most, setting->data)
                     : NULL;
    TcIssueQuote title = title_of(judge);
    for (guint i = 0, taken = 0; i < offered->len && (int)taken < step->most; i++) {
        const char *label = offered->pdata[i];
        if (tc_strings_contain(chosen, label) && tc_plan_add_label(plan, label)) {
            taken++;
            tc_plan_explain(plan, &title, "step %s: %s, chosen by the model", step->number, label);
        }
    }
}

static void act(TcJudge *judge, const TcTriageStep *step, TcPlan *plan)
{
    const TcTriageSetting *setting = judge->setting;
    for (guint i = 0; i < step->add->len; i++)
        tc_plan_add_label(plan, step->add->pdata[i]);
    if (step->unclear)
        plan->type = TC_TYPE_UNCLEAR;
    if (!plan->reply)
        plan->reply = step->reply;
    if (step->remove_downloads && !plan->body && tc_judge_downloads(judge)->len)
        plan->body =
            tc_downloads_remove(&setting->rules->downloads, judge->issue->body, judge->downloads);
    plan->close |= step->close;
    if (!plan->transfer)
        plan->transfer = step->transfer;
    if (step->suspects && setting->find_suspects && !plan->suspects)
        plan->suspects = setting->find_suspects(judge->findings, setting->data);
}

/* Says whether the step applied. */
static bool run_step(TcJudge *judge, const TcTriageStep *step, TcPlan *plan)
{
    TcIssueQuote quote = {0};
    if (step->off || (step->when->len && !tc_judge_any(judge, step->when, &quote)))
        return false;
    if (step->pick->len && !pick_labels(judge, step, plan))
        return false;
    if (!quote.start)
        quote = title_of(judge);
    if (step->why || !(step->pick->len || step->ask->len || step->suspects))
        tc_plan_explain(plan, &quote, "step %s: %s", step->number,
                        step->why ? step->why : step->name);
    act(judge, step, plan);
    return true;
}

static bool shows(TcJudge *judge, const TcSignal *signal)
{
    return tc_judge_signal(judge, signal).score >= signal->needs;
}

/* An error message that it quotes may be readable where the reporter's own words are not. */
static bool is_unreadable(TcJudge *judge)
{
    size_t letters = 0, other_script = 0;
    for (guint i = 0; i < judge->findings->lines->len; i++) {
        const TcLine *line = &g_array_index(judge->findings->lines, TcLine, i);
        for (const char *at = line->start; line->part <= TC_PART_PROSE && at < line->end;
             at = g_utf8_next_char(at)) {
            gunichar c = g_utf8_get_char(at);
            bool is_letter = c < 0x80 ? g_ascii_isalpha((char)c) : g_unichar_isalpha(c);
            letters += is_letter;
            other_script +=
                is_letter && c >= 0x80 && g_unichar_get_script(c) != G_UNICODE_SCRIPT_LATIN;
        }
    }
    return other_script * 5 > letters ||
           (letters >= TELLING_LETTERS && !shows(judge, judge->setting->rules->readable));
}

TcPlan *tc_triage_plan(const TcTriageSetting *setting, const TcIssue *issue)
{
    TcPlan *plan = tc_plan_new(issue->number);
    if (issue->pull_request || issue->closed)
        return plan;
    g_autoptr(TcJudge) judge = tc_judge_new(setting, issue, plan);
    decide_type(judge, plan);
    const TcTriageStep *unsure = NULL;
    for (guint i = 0; i < setting->rules->steps->len; i++) {
        const TcTriageStep *step = setting->rules->steps->pdata[i];
        if (!run_step(judge, step, plan))
            continue;
        if (step->ask->len && !unsure)
            unsure = step;
        if (step->stop)
            break;
    }
    /* Last of all, so that no step can act on a model's word. */
    plan->unsure = unsure != NULL;
    if (unsure)
        ask_for_labels(judge, unsure, plan);
    plan->tells_of_damage = plan->close && shows(judge, setting->rules->damage);
    plan->unreadable = (plan->reply || plan->close) && is_unreadable(judge);
    tc_plan_guard(plan, setting, issue);
    return plan;
}
