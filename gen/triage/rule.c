#include "triage/rule.h"
#include "base/error.h"
#include "base/text.h"
#include "triage/condition.h"

bool tc_rule_is(const TcTriageRule *rule, const char *key)
{
    return g_str_equal(rule->key, key);
}

bool tc_rule_refuse_key(const TcTriageRule *rule, const char *known)
{
    return tc_fail_usage(rule->error, "\"%s\" is not a key here; use %s", rule->key, known);
}

bool tc_rule_set_text(const TcTriageRule *rule, char **text)
{
    g_free(*text);
    *text = *rule->value ? g_strdup(rule->value) : NULL;
    return true;
}

bool tc_rule_clears(const TcTriageRule *rule, GPtrArray *list)
{
    if (!*rule->value)
        g_ptr_array_set_size(list, 0);
    return !*rule->value;
}

bool tc_rule_add_patterns(const TcTriageRule *rule, GPtrArray *labels)
{
    tc_rule_clears(rule, labels);
    g_auto(GStrv) names = tc_ini_list(rule->value);
    for (char **name = names; *name; name++)
        if (!tc_labels_expand(labels, rule->rules, *name, rule->error))
            return false;
    return true;
}

bool tc_rule_check_label(const TcTriageRule *rule, const char *label, bool may_be_pattern)
{
    bool known = may_be_pattern ? tc_labels_find(rule->known_labels, label) != NULL
                                : tc_strings_contain(rule->known_labels, label);
    return known || tc_fail_usage(rule->error, "the label \"%s\" is not in [catalogue]", label);
}

bool tc_rule_add_labels(const TcTriageRule *rule, GPtrArray *labels, bool may_be_patterns)
{
    guint first = labels->len;
    if (!tc_rule_add_patterns(rule, labels))
        return false;
    for (guint i = first; i < labels->len; i++)
        if (!tc_rule_check_label(rule, labels->pdata[i], may_be_patterns))
            return false;
    return true;
}

bool tc_rule_set_label(const TcTriageRule *rule, char **label)
{
    return (!*rule->value || tc_rule_check_label(rule, rule->value, false)) &&
           tc_rule_set_text(rule, label);
}

bool tc_rule_add_condition(const TcTriageRule *rule, GPtrArray *conditions)
{
    return tc_rule_clears(rule, conditions) ||
           tc_conditions_add(conditions, rule->rules, rule->value, rule->error);
}

GRegex *tc_rule_pattern(const TcTriageRule *rule)
{
    return tc_ini_pattern(rule->value, G_REGEX_RAW | G_REGEX_CASELESS, rule->error);
}

int tc_rule_part(const char *name, GError **error)
{
    for (int part = 0; part < TC_PART_TEMPLATE; part++)
        if (g_str_equal(name, tc_part_names[part]))
            return part;
    tc_fail_usage(error,
                  "\"%s\" is not a part of an issue; use title, opening, prose, code, error, "
                  "trace, heading or environment",
                  name);
    return -1;
}
