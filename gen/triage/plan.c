#include "triage/plan.h"
#include "base/text.h"

TcPlan *tc_plan_new(int number)
{
    TcPlan *plan = g_new0(TcPlan, 1);
    plan->number = number;
    plan->type = TC_TYPE_UNCLEAR;
    plan->labels = g_ptr_array_new();
    plan->reasons = g_ptr_array_new_with_free_func(g_free);
    return plan;
}

void tc_plan_free(TcPlan *plan)
{
    if (!plan)
        return;
    g_ptr_array_unref(plan->labels);
    g_free(plan->body);
    g_ptr_array_unref(plan->reasons);
    g_clear_pointer(&plan->suspects, g_ptr_array_unref);
    g_free(plan);
}

void tc_suspect_free(TcSuspect *suspect)
{
    if (!suspect)
        return;
    g_free(suspect->sha);
    g_free(suspect->title);
    g_ptr_array_unref(suspect->shared);
    g_free(suspect);
}

bool tc_plan_changes_anything(const TcPlan *plan)
{
    return plan->labels->len || plan->reply || plan->body || plan->close || plan->transfer;
}

bool tc_plan_add_label(TcPlan *plan, const char *label)
{
    if (!label || tc_strings_contain(plan->labels, label))
        return false;
    g_ptr_array_add(plan->labels, (char *)label);
    return true;
}

void tc_plan_explain(TcPlan *plan, const TcIssueQuote *quote, const char *format, ...)
{
    GString *reason = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(reason, format, arguments);
    va_end(arguments);
    if (quote && quote->start) {
        g_string_append(reason, " (");
        tc_quote_append(reason, quote);
        g_string_append_c(reason, ')');
    }
    g_ptr_array_add(plan->reasons, g_string_free(reason, FALSE));
}
