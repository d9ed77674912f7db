#include "triage/sections.h"
#include "base/error.h"
#include "base/text.h"
#include "triage/rule.h"
#include <string.h>

static bool declare_reply(const TcTriageRule *rule)
{
    if (!tc_rule_is(rule, "text"))
        return tc_rule_refuse_key(rule, "text");
    const char *earlier = g_hash_table_lookup(rule->rules->replies, rule->name);
    char *text = *rule->value && !tc_text_is_empty(earlier)
                     ? g_strconcat(earlier, "\n\n", rule->value, NULL)
                     : g_strdup(rule->value);
    g_hash_table_insert(rule->rules->replies, g_strdup(rule->name), text);
    return true;
}

static bool declare_words(const TcTriageRule *rule)
{
    tc_phrasebook_define(rule->rules->phrases, rule->key, rule->value);
    tc_phrasebook_define(rule->rules->line_starts, rule->key, rule->value);
    return true;
}

/* Tries the list out, so that a mistake in it is reported here and not where it is used. */
static bool define_words(const TcTriageRule *rule)
{
    if (strpbrk(rule->value, " ,"))
        return tc_fail_usage(rule->error, "a list is written a|b|c, without spaces or commas");
    static const TcIndicator nothing;
    return tc_phrasebook_add(rule->rules->phrases, rule->value, &nothing, rule->error);
}

static bool declare_catalogue(const TcTriageRule *rule)
{
    if (tc_rule_is(rule, "forbidden"))
        return tc_rule_add_patterns(rule, rule->rules->forbidden);
    if (!tc_rule_is(rule, "labels"))
        return tc_rule_refuse_key(rule, "labels or forbidden");
    return tc_rule_add_patterns(rule, rule->rules->catalogue) &&
           (!*rule->value || tc_rule_add_patterns(rule, rule->known_labels));
}

static bool declare_group(const TcTriageRule *rule)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    if (!tc_ini_check_key(rule->key, rule->value, rule->error) ||
        !tc_rule_add_labels(rule, added, true))
        return false;
    GPtrArray *group = g_hash_table_lookup(rule->rules->groups, rule->key);
    if (group && *rule->value)
        g_ptr_array_extend_and_steal(group, g_steal_pointer(&added));
    else
        g_hash_table_insert(rule->rules->groups, g_strdup(rule->key), g_steal_pointer(&added));
    return true;
}

static bool define_weight(const TcTriageRule *rule)
{
    int part = tc_rule_part(rule->key, rule->error);
    return part >= 0 &&
           tc_ini_int(rule->value, 0, TC_MAX_SCORE, &rule->rules->weights[part], rule->error);
}

static bool define_lines(const TcTriageRule *rule)
{
    static const char *const keys[TC_GRAMMAR_COUNT] = {"denial", "negation", "filler", "list_end"};
    const guint spoken = 1U << TC_PART_TITLE | 1U << TC_PART_OPENING | 1U << TC_PART_PROSE;
    for (TcGrammar grammar = 0; grammar < TC_GRAMMAR_COUNT; grammar++) {
        guint parts = grammar == TC_GRAMMAR_DENIAL ? TC_OWN_PARTS : spoken;
        if (tc_rule_is(rule, keys[grammar]))
            return tc_rule_add_phrases(rule, (TcIndicator){.parts = parts, .grammar = grammar});
    }
    const TcLineStart *start = tc_line_start_find(rule->key);
    if (!start)
        return tc_rule_refuse_key(rule,
                                  "template, error, trace, code, environment, "
                                  "environment_heading, denial, negation, filler or list_end");
    g_auto(GStrv) phrases = tc_ini_phrases(rule->value);
    for (char **phrase = phrases; *phrase; phrase++)
        if (!tc_phrasebook_add(rule->rules->line_starts, *phrase, start, rule->error))
            return false;
    return true;
}

static bool define_downloads(const TcTriageRule *rule)
{
    TcDownloadRules *downloads = &rule->rules->downloads;
    if (tc_rule_is(rule, "notice"))
        return tc_rule_set_text(rule, &downloads->notice);
    GPtrArray *list = tc_rule_is(rule, "link")             ? downloads->link
                      : tc_rule_is(rule, "link_if_needed") ? downloads->link_if_needed
                      : tc_rule_is(rule, "except_link")    ? downloads->except_link
                      : tc_rule_is(rule, "needed_line")    ? downloads->needed_line
                      : tc_rule_is(rule, "except_line")    ? downloads->except_line
                                                           : NULL;
    if (!list)
        return tc_rule_refuse_key(
            rule, "link, link_if_needed, except_link, needed_line, except_line or notice");
    if (tc_rule_clears(rule, list))
        return true;
    GRegex *pattern = tc_rule_pattern(rule);
    if (pattern)
        g_ptr_array_add(list, pattern);
    return pattern;
}

static bool define_triage(const TcTriageRule *rule)
{
    TcTriageRules *rules = rule->rules;
    if (tc_rule_is(rule, "mark"))
        return tc_rule_set_label(rule, &rules->mark_label);
    if (tc_rule_is(rule, "review"))
        return tc_rule_set_label(rule, &rules->review_label);
    if (tc_rule_is(rule, "done"))
        return tc_rule_set_label(rule, &rules->done_label);
    if (tc_rule_is(rule, "settled") || tc_rule_is(rule, "handled"))
        return tc_rule_add_patterns(rule,
                                    tc_rule_is(rule, "settled") ? rules->settled : rules->handled);
    if (!tc_rule_is(rule, "inherit_steps"))
        return tc_rule_refuse_key(rule, "mark, review, done, settled, handled or inherit_steps");
    bool inherit = true;
    if (!tc_ini_flag(rule->value, &inherit, rule->error))
        return false;
    if (!inherit)
        g_ptr_array_set_size(rules->steps, 0);
    return true;
}

/* A kind that ends in a space is followed by a name. */
static const struct {
    const char *kind;
    bool (*declare)(const TcTriageRule *rule), (*define)(const TcTriageRule *rule);
} sections[] = {
    {"signal ", tc_rule_declare_signal, tc_rule_define_signal},
    {"label ", tc_rule_declare_label, tc_rule_define_label},
    {"step ", NULL, tc_rule_define_step},
    {"reply ", declare_reply, NULL},
    {"words", declare_words, define_words},
    {"catalogue", declare_catalogue, NULL},
    {"groups", declare_group, NULL},
    {"weights", NULL, define_weight},
    {"lines", NULL, define_lines},
    {"downloads", NULL, define_downloads},
    {"triage", NULL, define_triage},
};

static bool visit(const char *section, const char *key, const char *value,
                  const TcRulesReader *reader, bool declaring, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        const char *kind = sections[i].kind;
        if (g_ascii_strncasecmp(section, kind, strlen(kind)) != 0 ||
            g_str_has_suffix(kind, " ") == !section[strlen(kind)])
            continue;
        bool keys_are_names = g_str_equal(kind, "words") || g_str_equal(kind, "groups");
        g_autofree char *plain_key = keys_are_names ? g_strdup(key) : g_ascii_strdown(key, -1);
        TcTriageRule rule = {
            reader->rules, reader->known_labels, section + strlen(kind), plain_key, value, error};
        bool (*read)(const TcTriageRule *) = declaring ? sections[i].declare : sections[i].define;
        return !read || read(&rule);
    }
    return tc_fail_usage(error,
                         "[%s] is not a section; use triage, catalogue, groups, weights, words, "
                         "lines, downloads, or signal, label, step or reply with a name",
                         section);
}

bool tc_section_declare(const char *section, const char *key, const char *value, void *reader,
                        GError **error)
{
    return visit(section, key, value, reader, true, error);
}

bool tc_section_define(const char *section, const char *key, const char *value, void *reader,
                       GError **error)
{
    return visit(section, key, value, reader, false, error);
}
