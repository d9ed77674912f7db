#include "triage/rules.h"
#include "triage/rule.h"
#include "triage/sections.h"

static const char *const version_signals[TC_VERSION_ROLES] = {"stated-version", "good-version",
                                                              "bad-version"};
static const char *const files[] = {"triage-signals.ini", "triage-labels.ini", "triage.ini"};

static GPtrArray *patterns_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
}

static TcTriageRules *rules_new(void)
{
    TcTriageRules *rules = g_new0(TcTriageRules, 1);
    rules->phrases = tc_phrasebook_new();
    rules->line_starts = tc_phrasebook_new();
    rules->cues = g_ptr_array_new_with_free_func(g_free);
    rules->signals = g_ptr_array_new_with_free_func((GDestroyNotify)tc_signal_free);
    rules->signals_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    rules->catalogue = g_ptr_array_new_with_free_func(g_free);
    rules->forbidden = g_ptr_array_new_with_free_func(g_free);
    rules->allowed = g_hash_table_new(g_str_hash, g_str_equal);
    rules->groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    rules->settled = g_ptr_array_new_with_free_func(g_free);
    rules->handled = g_ptr_array_new_with_free_func(g_free);
    rules->steps = g_ptr_array_new_with_free_func((GDestroyNotify)tc_step_free);
    rules->replies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    rules->downloads = (TcDownloadRules){patterns_new(), patterns_new(), patterns_new(),
                                         patterns_new(), patterns_new(), NULL};
    for (int type = 0; type < TC_TYPE_UNCLEAR; type++)
        rules->types[type] = tc_signal_declare(rules, tc_issue_type_names[type]);
    for (int role = 0; role < TC_VERSION_ROLES; role++)
        rules->versions[role] = tc_signal_declare(rules, version_signals[role]);
    rules->damage = tc_signal_declare(rules, "damage");
    rules->readable = tc_signal_declare(rules, "readable");
    return rules;
}

void tc_triage_rules_free(TcTriageRules *rules)
{
    if (!rules)
        return;
    const TcDownloadRules *downloads = &rules->downloads;
    GPtrArray *lists[] = {
        rules->cues,
        rules->signals,
        rules->catalogue,
        rules->forbidden,
        rules->settled,
        rules->handled,
        rules->steps,
        downloads->link,
        downloads->link_if_needed,
        downloads->except_link,
        downloads->needed_line,
        downloads->except_line,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    tc_phrasebook_free(rules->phrases);
    tc_phrasebook_free(rules->line_starts);
    g_hash_table_unref(rules->signals_by_name);
    g_hash_table_unref(rules->allowed);
    g_hash_table_unref(rules->groups);
    g_hash_table_unref(rules->replies);
    g_free(rules->mark_label);
    g_free(rules->review_label);
    g_free(rules->done_label);
    g_free(downloads->notice);
    g_free(rules);
}

static int compare_steps(gconstpointer a, gconstpointer b)
{
    double first = g_ascii_strtod((*(TcTriageStep *const *)a)->number, NULL);
    double second = g_ascii_strtod((*(TcTriageStep *const *)b)->number, NULL);
    return (first > second) - (first < second);
}

static bool read_files(const TcProfile *profile, TcIniVisitor visit, TcRulesReader *reader,
                       GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (!tc_profile_read(profile, files[i], visit, reader, error))
            return false;
    return true;
}

TcTriageRules *tc_triage_rules_load(const TcProfile *profile, GError **error)
{
    g_autoptr(TcTriageRules) rules = rules_new();
    g_autoptr(GPtrArray) known_labels = g_ptr_array_new_with_free_func(g_free);
    TcRulesReader reader = {rules, known_labels};
    /* Two passes, so that a name may be used above its definition and a wrong one has a line. */
    if (!read_files(profile, tc_section_declare, &reader, error) ||
        !read_files(profile, tc_section_define, &reader, error))
        return NULL;
    g_ptr_array_sort(rules->steps, compare_steps); /* stable */
    for (guint i = 0; i < rules->catalogue->len; i++)
        if (!tc_label_is_among(rules->catalogue->pdata[i], rules->forbidden))
            g_hash_table_add(rules->allowed, rules->catalogue->pdata[i]);
    return g_steal_pointer(&rules);
}
