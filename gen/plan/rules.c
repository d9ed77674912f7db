#include "plan/rules.h"
#include "base/error.h"
#include "base/pattern.h"
#include "english/words.h"

struct TcPlanRules {
    GPtrArray *patterns[TC_RULE_COUNT]; /* GRegex */
    GHashTable *plain_words;
};

static const struct {
    const char *section, *key;
} places[TC_RULE_COUNT] = {
    [TC_RULE_DANGLING] = {"sentences", "dangling"},
    [TC_RULE_AFTERMATH] = {"sentences", "aftermath"},
    [TC_RULE_REMEDY] = {"sentences", "remedy"},
    [TC_RULE_TURN] = {"sentences", "turn"},
    [TC_RULE_ASIDE] = {"sentences", "aside"},
    [TC_RULE_COMMON_NOUN] = {"scopes", "common_noun"},
    [TC_RULE_HARM] = {"news", "harm"},
    [TC_RULE_USABLE] = {"news", "usable"},
    [TC_RULE_FAILURE] = {"news", "failure"},
    [TC_RULE_FASTER] = {"news", "faster"},
    [TC_RULE_OFFERED] = {"news", "offered"},
    [TC_RULE_STRICTER] = {"news", "stricter"},
    [TC_RULE_POLICY] = {"news", "policy"},
    [TC_RULE_ALTERED] = {"news", "altered"},
    [TC_RULE_INNER] = {"news", "inner"},
    [TC_RULE_UPKEEP] = {"news", "upkeep"},
    [TC_RULE_VERSION] = {"titles", "version"},
    [TC_RULE_VAGUE] = {"titles", "vague"},
    [TC_RULE_BEHAVIOUR] = {"titles", "behaviour"},
    [TC_RULE_CLIPPED] = {"titles", "clipped"},
    [TC_RULE_NAMED] = {"titles", "named"},
    [TC_RULE_SUPPORT] = {"titles", "support"},
    [TC_RULE_ADDITION] = {"titles", "addition"},
    [TC_RULE_FIX] = {"titles", "fix"},
    [TC_RULE_REMOVAL] = {"titles", "removal"},
    [TC_RULE_STATEMENT] = {"titles", "statement"},
    [TC_RULE_CLAUSE] = {"titles", "clause"},
    [TC_RULE_DETAIL] = {"titles", "detail"},
};

static bool read_rule(const char *section, const char *key, const char *value, void *data,
                      GError **error)
{
    TcPlanRules *rules = data;
    if (!g_ascii_strcasecmp(section, "themes") && !g_ascii_strcasecmp(key, "plain_words")) {
        g_auto(GStrv) words = tc_ini_list(value);
        for (char **word = words; *word; word++)
            g_hash_table_add(rules->plain_words, tc_words_of(*word));
        return true;
    }
    for (TcRule rule = 0; rule < TC_RULE_COUNT; rule++) {
        if (g_ascii_strcasecmp(section, places[rule].section) ||
            g_ascii_strcasecmp(key, places[rule].key))
            continue;
        GRegex *pattern = tc_ini_pattern(value, G_REGEX_CASELESS | G_REGEX_RAW, error);
        if (pattern)
            g_ptr_array_add(rules->patterns[rule], pattern);
        return pattern != NULL;
    }
    return tc_fail_usage(
        error, "unknown key \"%s\" in [%s]: the built-in episodes.ini has them all", key, section);
}

TcPlanRules *tc_plan_rules_load(const TcProfile *profile, GError **error)
{
    TcPlanRules *rules = g_new(TcPlanRules, 1);
    for (TcRule rule = 0; rule < TC_RULE_COUNT; rule++)
        rules->patterns[rule] = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    rules->plain_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!tc_profile_read(profile, "episodes.ini", read_rule, rules, error))
        g_clear_pointer(&rules, tc_plan_rules_free);
    return rules;
}

void tc_plan_rules_free(TcPlanRules *rules)
{
    for (TcRule rule = 0; rule < TC_RULE_COUNT; rule++)
        g_ptr_array_unref(rules->patterns[rule]);
    g_hash_table_unref(rules->plain_words);
    g_free(rules);
}

bool tc_rule_matches(const TcPlanRules *rules, TcRule rule, const char *text)
{
    for (guint i = 0; text && i < rules->patterns[rule]->len; i++)
        if (tc_pattern_matches(rules->patterns[rule]->pdata[i], text))
            return true;
    return false;
}

char *tc_rule_capture(const TcPlanRules *rules, TcRule rule, const char *text)
{
    char *captured = NULL;
    for (guint i = 0; !captured && i < rules->patterns[rule]->len; i++)
        captured = tc_pattern_capture(rules->patterns[rule]->pdata[i], text, 1);
    return captured;
}

bool tc_is_plain_word(const TcPlanRules *rules, const char *stem)
{
    return g_hash_table_contains(rules->plain_words, stem);
}
