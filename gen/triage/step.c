#include "base/error.h"
#include "base/pattern.h"
#include "triage/condition.h"
#include "triage/rule.h"
#include <string.h>

static TcTriageStep *declare_step(const TcTriageRule *rule)
{
    GPtrArray *steps = rule->rules->steps;
    for (guint i = 0; i < steps->len; i++)
        if (g_str_equal(((TcTriageStep *)steps->pdata[i])->name, rule->name))
            return steps->pdata[i];
    TcTriageStep *step = g_new(TcTriageStep, 1);
    *step = (TcTriageStep){.name = g_strdup(rule->name),
                           .number = g_strndup(rule->name, strcspn(rule->name, " ")),
                           .when = tc_conditions_new(),
                           .add = g_ptr_array_new_with_free_func(g_free),
                           .pick = g_ptr_array_new_with_free_func(g_free),
                           .ask = g_ptr_array_new_with_free_func(g_free),
                           .most = 1};
    g_ptr_array_add(steps, step);
    return step;
}

void tc_step_free(TcTriageStep *step)
{
    if (!step)
        return;
    g_free(step->name);
    g_free(step->number);
    g_free(step->why);
    g_ptr_array_unref(step->when);
    g_ptr_array_unref(step->add);
    g_ptr_array_unref(step->pick);
    g_ptr_array_unref(step->ask);
    g_free(step->reply);
    g_free(step->transfer);
    g_free(step);
}

static bool *step_flag(const TcTriageRule *rule, TcTriageStep *step)
{
    const struct {
        const char *key;
        bool *flag;
    } flags[] = {
        {"unclear", &step->unclear}, {"remove_downloads", &step->remove_downloads},
        {"close", &step->close},     {"suspects", &step->suspects},
        {"stop", &step->stop},       {"off", &step->off},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (tc_rule_is(rule, flags[i].key))
            return flags[i].flag;
    return NULL;
}

static bool set_reply(const TcTriageRule *rule, TcTriageStep *step)
{
    if (*rule->value && !g_hash_table_contains(rule->rules->replies, rule->value))
        return tc_fail_usage(rule->error, "there is no [reply %s]", rule->value);
    return tc_rule_set_text(rule, &step->reply);
}

static bool set_transfer(const TcTriageRule *rule, TcTriageStep *step)
{
    static GRegex *slot;
    if (!tc_pattern_matches(tc_pattern_once(&slot, "^([\\w-]+/[\\w.-]+)?$", G_REGEX_RAW),
                            rule->value))
        return tc_fail_usage(rule->error, "\"%s\" is not owner/repository", rule->value);
    return tc_rule_set_text(rule, &step->transfer);
}

bool tc_rule_define_step(const TcTriageRule *rule)
{
    if (!g_ascii_isdigit(*rule->name))
        return tc_fail_usage(rule->error, "a step begins with its number: [step 4 %s]", rule->name);
    TcTriageStep *step = declare_step(rule);
    bool *flag = step_flag(rule, step);
    if (flag)
        return tc_ini_flag(rule->value, flag, rule->error);
    if (tc_rule_is(rule, "why"))
        return tc_rule_set_text(rule, &step->why);
    if (tc_rule_is(rule, "when"))
        return tc_rule_add_condition(rule, step->when);
    if (tc_rule_is(rule, "add"))
        return tc_rule_add_labels(rule, step->add, false);
    if (tc_rule_is(rule, "pick") || tc_rule_is(rule, "ask"))
        return tc_rule_add_labels(rule, tc_rule_is(rule, "pick") ? step->pick : step->ask, true);
    if (tc_rule_is(rule, "most") || tc_rule_is(rule, "floor"))
        return tc_ini_int(rule->value, 1, TC_MAX_SCORE,
                          tc_rule_is(rule, "most") ? &step->most : &step->floor, rule->error);
    if (tc_rule_is(rule, "reply"))
        return set_reply(rule, step);
    if (tc_rule_is(rule, "transfer"))
        return set_transfer(rule, step);
    return tc_rule_refuse_key(rule, "when, why, add, pick, most, floor, ask, reply, unclear, "
                                    "remove_downloads, close, transfer, suspects, stop or off");
}
