/* One line of a triage file, and the kinds of value that its sections share. Each function that can
 * fail sets the rule's `error`. */
#pragma once
#include "triage/rules.h"

#define TC_MAX_SCORE 1000
/* Where a phrase counts unless its key says otherwise: what the reporter wrote or ran. */
#define TC_OWN_PARTS ((1U << TC_PART_HEADING) - 1)

typedef struct {
    TcTriageRules *rules;
    GPtrArray *known_labels;
    const char *name; /* what follows the first word of its section */
    const char *key, *value;
    GError **error;
} TcTriageRule;

bool tc_rule_is(const TcTriageRule *rule, const char *key);
bool tc_rule_refuse_key(const TcTriageRule *rule, const char *known);
bool tc_rule_set_text(const TcTriageRule *rule, char **text);
GRegex *tc_rule_pattern(const TcTriageRule *rule);
/* The TcIssuePart of that name, or -1. */
int tc_rule_part(const char *name, GError **error);

/* A key that is repeated adds to its list, and an empty value clears it. Says whether it did. */
bool tc_rule_clears(const TcTriageRule *rule, GPtrArray *list);
bool tc_rule_add_condition(const TcTriageRule *rule, GPtrArray *conditions);
/* Labels that need not exist. */
bool tc_rule_add_patterns(const TcTriageRule *rule, GPtrArray *labels);

/* Labels that must be in the catalogue. */
bool tc_rule_check_label(const TcTriageRule *rule, const char *label, bool may_be_pattern);
bool tc_rule_add_labels(const TcTriageRule *rule, GPtrArray *labels, bool may_be_patterns);
bool tc_rule_set_label(const TcTriageRule *rule, char **label);

/* [signal NAME] and [label NAME], in signal.c. The rules own each signal. */
TcSignal *tc_signal_declare(TcTriageRules *rules, const char *name);
void tc_signal_free(TcSignal *signal);
bool tc_rule_declare_signal(const TcTriageRule *rule);
bool tc_rule_declare_label(const TcTriageRule *rule);
bool tc_rule_define_signal(const TcTriageRule *rule);
bool tc_rule_define_label(const TcTriageRule *rule);
bool tc_rule_add_phrases(const TcTriageRule *rule, TcIndicator meaning);

/* [step NAME], in step.c. */
void tc_step_free(TcTriageStep *step);
bool tc_rule_define_step(const TcTriageRule *rule);
