/* The patterns of a profile's episodes.ini, by which episodes, reports and digests read titles and
 * sentences. Threads may share them. */
#pragma once
#include "profile/profile.h"

/* episodes.ini explains each. */
typedef enum {
    TC_RULE_DANGLING,
    TC_RULE_AFTERMATH,
    TC_RULE_REMEDY,
    TC_RULE_TURN,
    TC_RULE_ASIDE,
    TC_RULE_COMMON_NOUN,
    TC_RULE_HARM,
    TC_RULE_FAILURE,
    TC_RULE_FASTER,
    TC_RULE_USABLE,
    TC_RULE_OFFERED,
    TC_RULE_STRICTER,
    TC_RULE_POLICY,
    TC_RULE_ALTERED,
    TC_RULE_INNER,
    TC_RULE_UPKEEP,
    TC_RULE_VERSION,
    TC_RULE_VAGUE,
    TC_RULE_BEHAVIOUR,
    TC_RULE_CLIPPED,
    TC_RULE_NAMED,
    TC_RULE_SUPPORT,
    TC_RULE_ADDITION,
    TC_RULE_FIX,
    TC_RULE_REMOVAL,
    TC_RULE_STATEMENT,
    TC_RULE_CLAUSE,
    TC_RULE_DETAIL,
    TC_RULE_COUNT,
} TcRule;

typedef struct TcPlanRules TcPlanRules;

TcPlanRules *tc_plan_rules_load(const TcProfile *profile, GError **error);
void tc_plan_rules_free(TcPlanRules *rules);

/* False for NULL. */
bool tc_rule_matches(const TcPlanRules *rules, TcRule rule, const char *text);
/* Group 1 of the first pattern that matches, or NULL. The caller frees it. */
char *tc_rule_capture(const TcPlanRules *rules, TcRule rule, const char *text);

/* Whether a word, as tc_words_of gives it, is too common to name a theme. */
bool tc_is_plain_word(const TcPlanRules *rules, const char *stem);
