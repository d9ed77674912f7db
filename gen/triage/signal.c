#include "base/error.h"
#include "base/text.h"
#include "triage/condition.h"
#include "triage/rule.h"

enum { DEFAULT_NEEDS = 9 };

bool tc_rule_add_phrases(const TcTriageRule *rule, TcIndicator meaning)
{
    g_auto(GStrv) phrases = tc_ini_phrases(rule->value);
    for (char **phrase = phrases; *phrase; phrase++) {
        meaning.index = rule->rules->cues->len;
        TcIndicator *cue = g_memdup2(&meaning, sizeof meaning);
        g_ptr_array_add(rule->rules->cues, cue);
        if (!tc_phrasebook_add(rule->rules->phrases, *phrase, cue, rule->error))
            return false;
    }
    return true;
}

/* The key is a strength, perhaps with the parts in which it counts: "strong in title error". */
static bool define_cues(const TcTriageRule *rule, const TcSignal *signal)
{
    static const char *const strengths[] = {"against", "", "except", "weak", "fair", "strong"};
    g_auto(GStrv) words = g_strsplit(rule->key, " ", -1);
    size_t rank = 0;
    while (rank < G_N_ELEMENTS(strengths) && g_strcmp0(words[0], strengths[rank]) != 0)
        rank++;
    if (rank == G_N_ELEMENTS(strengths) || (words[1] && !(g_str_equal(words[1], "in") && words[2])))
        return tc_rule_refuse_key(
            rule, "strong, fair, weak, against or except (each perhaps with \"in "
                  "PART...\"), needs, asserted, plus, only, also, pattern, name, about, "
                  "replaces or brings");
    int strength = (int)rank - 2;
    guint parts = words[1] ? 0 : strength ? TC_OWN_PARTS : G_MAXUINT;
    for (size_t i = 2; words[1] && words[i]; i++) {
        int part = tc_rule_part(words[i], rule->error);
        if (part < 0)
            return false;
        parts |= 1U << part | (part == TC_PART_PROSE ? 1U << TC_PART_OPENING : 0);
    }
    return tc_rule_add_phrases(
        rule, (TcIndicator){.signal = signal, .strength = strength, .parts = parts});
}

TcSignal *tc_signal_declare(TcTriageRules *rules, const char *name)
{
    TcSignal *signal = g_hash_table_lookup(rules->signals_by_name, name);
    if (signal)
        return signal;
    signal = g_new(TcSignal, 1);
    *signal = (TcSignal){.name = g_strdup(name),
                         .index = rules->signals->len,
                         .needs = DEFAULT_NEEDS,
                         .only = tc_conditions_new(),
                         .also = tc_conditions_new(),
                         .plus = g_ptr_array_new(),
                         .replaces = g_ptr_array_new_with_free_func(g_free),
                         .brings = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(rules->signals, signal);
    g_hash_table_insert(rules->signals_by_name, signal->name, signal);
    return signal;
}

void tc_signal_free(TcSignal *signal)
{
    if (!signal)
        return;
    g_free(signal->name);
    g_free(signal->alias);
    g_free(signal->about);
    g_ptr_array_unref(signal->only);
    g_ptr_array_unref(signal->also);
    g_ptr_array_unref(signal->plus);
    g_clear_pointer(&signal->pattern, g_regex_unref);
    g_ptr_array_unref(signal->replaces);
    g_ptr_array_unref(signal->brings);
    g_free(signal);
}

bool tc_rule_declare_signal(const TcTriageRule *rule)
{
    return tc_signal_declare(rule->rules, rule->name);
}

bool tc_rule_declare_label(const TcTriageRule *rule)
{
    TcSignal *signal = tc_signal_declare(rule->rules, rule->name);
    if (!tc_rule_is(rule, "name") || g_str_equal(signal->name, rule->value))
        return true;
    if (signal->alias)
        return tc_fail_usage(rule->error, "this label is named \"%s\" already", signal->name);
    if (g_hash_table_contains(rule->rules->signals_by_name, rule->value))
        return tc_fail_usage(rule->error, "\"%s\" has another section already", rule->value);
    signal->alias = signal->name;
    signal->name = g_strdup(rule->value);
    return g_hash_table_insert(rule->rules->signals_by_name, signal->name, signal);
}

static bool add_signal(const TcTriageRule *rule, GPtrArray *signals)
{
    TcSignal *other = g_hash_table_lookup(rule->rules->signals_by_name, rule->value);
    if (other)
        g_ptr_array_add(signals, other);
    return other || tc_rule_clears(rule, signals) ||
           tc_fail_usage(rule->error, "there is no [signal %s]", rule->value);
}

bool tc_rule_define_signal(const TcTriageRule *rule)
{
    TcSignal *signal = tc_signal_declare(rule->rules, rule->name);
    if (tc_rule_is(rule, "about"))
        return tc_rule_set_text(rule, &signal->about);
    if (tc_rule_is(rule, "needs"))
        return tc_ini_int(rule->value, 1, TC_MAX_SCORE, &signal->needs, rule->error);
    if (tc_rule_is(rule, "asserted"))
        return tc_ini_flag(rule->value, &signal->is_asserted, rule->error);
    if (tc_rule_is(rule, "plus"))
        return add_signal(rule, signal->plus);
    if (tc_rule_is(rule, "only") || tc_rule_is(rule, "also"))
        return tc_rule_add_condition(rule, tc_rule_is(rule, "only") ? signal->only : signal->also);
    if (tc_rule_is(rule, "replaces") || tc_rule_is(rule, "brings"))
        return tc_rule_add_labels(
            rule, tc_rule_is(rule, "brings") ? signal->brings : signal->replaces, false);
    if (!tc_rule_is(rule, "pattern"))
        return define_cues(rule, signal);
    g_clear_pointer(&signal->pattern, g_regex_unref);
    return !*rule->value || (signal->pattern = tc_rule_pattern(rule));
}

/* The label whose name libinih cut short to give this section's, or NULL. */
static const char *cut_label(const TcTriageRule *rule)
{
    g_autofree char *section = g_strconcat("label ", rule->name, NULL);
    for (guint i = 0; tc_ini_section_is_cut(section) && i < rule->known_labels->len; i++)
        if (g_str_has_prefix(rule->known_labels->pdata[i], rule->name))
            return rule->known_labels->pdata[i];
    return NULL;
}

bool tc_rule_define_label(const TcTriageRule *rule)
{
    TcSignal *signal = tc_signal_declare(rule->rules, rule->name);
    signal->is_label = true;
    const char *meant =
        tc_strings_contain(rule->known_labels, signal->name) ? NULL : cut_label(rule);
    if (meant)
        return tc_fail_usage(rule->error,
                             "a section's name ends at its first ] or after 49 bytes; give this "
                             "one a short name, and the line \"name = %s\"",
                             meant);
    return tc_rule_check_label(rule, signal->name, false) &&
           (tc_rule_is(rule, "name") || tc_rule_define_signal(rule));
}
