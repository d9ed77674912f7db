/* A story in a few of its title's words, to stand in an episode's title or a sentence. */
#pragma once
#include "message/conventions.h"
#include "plan/rules.h"
#include "record/story.h"

/* What the change does to the thing that the words name. */
typedef enum {
    TC_BILLED_NOT, /* the title's grammar is unclear, or it has no short part */
    TC_BILLED_SUPPORT,
    TC_BILLED_ADDITION,
    TC_BILLED_FIX,
    TC_BILLED_REMOVAL,
    TC_BILLED_TOPIC, /* it is only about it */
} TcBillingForm;

typedef struct {
    TcBillingForm form;
    char *words;      /* consecutive words of the subject; NULL with TC_BILLED_NOT */
    bool certain;     /* they are all that follows the verb, and surely a noun phrase */
    bool needs_place; /* they are too few to stand alone */
} TcBilling;

TcBilling tc_billing_of(const TcPlanRules *rules, const TcConventions *grammar,
                        const TcStory *story);
void tc_billing_clear(TcBilling *billing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcBilling, tc_billing_clear)

/* What the program now does, or with `*ceases` no longer does: "rejects empty names". NULL unless
 * the title's grammar is certain. The caller frees it. */
char *tc_behaviour_of(const TcPlanRules *rules, const TcStory *story, bool *ceases);
/* Likewise what the commit does: "removes the idle timer". */
char *tc_deed_of(const TcPlanRules *rules, const TcConventions *grammar, const TcStory *story);

/* As templates spell it. */
const char *tc_billing_form_name(TcBillingForm form);
