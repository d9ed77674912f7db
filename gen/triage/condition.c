#include "triage/condition.h"
#include "base/error.h"
#include <string.h>

const char *const tc_issue_type_names[TC_TYPE_COUNT] = {"bug", "feature", "question", "unclear"};

static const char *const fact_names[TC_FACT_COUNT] = {
    "brief",
    "with code",
    "with downloads",
    "without its downloads",
    "after a known release",
    "on the current release",
};

static void test_clear(void *data)
{
    g_clear_pointer(&((TcTest *)data)->labels, g_ptr_array_unref);
}

GPtrArray *tc_conditions_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

bool tc_labels_expand(GPtrArray *labels, const TcTriageRules *rules, const char *name,
                      GError **error)
{
    if (*name != '@') {
        g_ptr_array_add(labels, g_strdup(name));
        return true;
    }
    GPtrArray *group = g_hash_table_lookup(rules->groups, name + 1);
    if (!group)
        return tc_fail_usage(error, "there is no group %s; define it in [groups]", name);
    g_ptr_array_extend(labels, group, (GCopyFunc)(void (*)(void))g_strdup, NULL);
    return true;
}

static bool take(char **text, const char *prefix)
{
    if (!g_str_has_prefix(*text, prefix))
        return false;
    *text = g_strchug(*text + strlen(prefix));
    return true;
}

static bool choose(const char *text, const char *const *names, int count, int *index,
                   GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (*index = 0; *index < count; ++*index) {
        if (g_str_equal(text, names[*index]))
            return true;
        g_string_append_printf(known, "%s\"%s\"", *index ? ", " : "", names[*index]);
    }
    return tc_fail_usage(error, "\"%s\" is not one of %s", text, known->str);
}

static bool parse_signal(TcTest *test, const TcTriageRules *rules, char *text, GError **error)
{
    char *comparison = strstr(text, ">=");
    if (comparison) {
        *comparison = '\0';
        if (!tc_ini_int(g_strchug(comparison + 2), 1, 1000, &test->value, error))
            return false;
    }
    test->signal = g_hash_table_lookup(rules->signals_by_name, g_strchomp(text));
    return test->signal ||
           tc_fail_usage(error, "there is no [signal %s] or [label %s]", text, text);
}

static bool parse_test(TcTest *test, const TcTriageRules *rules, char *text, GError **error)
{
    test->negated = take(&text, "not ");
    if (take(&text, "type ")) {
        test->kind = TC_TEST_TYPE;
        return choose(text, tc_issue_type_names, TC_TYPE_COUNT, &test->value, error);
    }
    if (take(&text, "is ")) {
        test->kind = TC_TEST_FACT;
        return choose(text, fact_names, TC_FACT_COUNT, &test->value, error);
    }
    if (take(&text, "has "))
        test->kind = TC_TEST_HAS;
    else if (take(&text, "gets "))
        test->kind = TC_TEST_GETS;
    else if (take(&text, "shows "))
        test->kind = TC_TEST_SHOWS;
    else
        return parse_signal(test, rules, text, error);
    test->labels = g_ptr_array_new_with_free_func(g_free);
    return tc_labels_expand(test->labels, rules, text, error);
}

bool tc_conditions_add(GPtrArray *conditions, const TcTriageRules *rules, const char *text,
                       GError **error)
{
    GArray *tests = g_array_new(FALSE, TRUE, sizeof(TcTest));
    g_array_set_clear_func(tests, test_clear);
    g_ptr_array_add(conditions, tests);
    g_auto(GStrv) clauses = tc_ini_list(text);
    for (char **clause = clauses; *clause; clause++) {
        g_auto(GStrv) choices = g_strsplit(*clause, " or ", -1);
        for (char **choice = choices; *choice; choice++) {
            g_array_set_size(tests, tests->len + 1);
            TcTest *test = &g_array_index(tests, TcTest, tests->len - 1);
            test->ends_clause = !choice[1];
            if (!parse_test(test, rules, g_strstrip(*choice), error))
                return false;
        }
    }
    return tests->len || tc_fail_usage(error, "the condition is empty");
}
