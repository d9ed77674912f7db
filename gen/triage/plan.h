/* What triage would do to one issue, and why. */
#pragma once
#include "triage/findings.h"

typedef struct {
    char *sha, *title;
    GPtrArray *shared; /* char: the report's files and symbols that it touched */
} TcSuspect;

/* Names of labels, replies and repositories are borrowed from the rules. */
typedef struct {
    int number;
    TcIssueType type;
    GPtrArray *labels;
    const char *reply;    /* its id, or NULL */
    char *body;           /* the new one, or NULL */
    const char *transfer; /* owner/name, or NULL */
    bool close;
    bool unsure;                      /* a step would have liked a second opinion */
    bool tells_of_damage, unreadable; /* the issue does, or is */
    GPtrArray *reasons;               /* char */
    GPtrArray *suspects;              /* TcSuspect; NULL unless they were looked for */
} TcPlan;

TcPlan *tc_plan_new(int number);
void tc_plan_free(TcPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcPlan, tc_plan_free)

void tc_suspect_free(TcSuspect *suspect);

bool tc_plan_changes_anything(const TcPlan *plan);

/* Appends `label` unless it is NULL or there already, and says whether it did. */
bool tc_plan_add_label(TcPlan *plan, const char *label);

/* Appends a reason, which ends with `quote` if that holds any evidence. */
void tc_plan_explain(TcPlan *plan, const TcIssueQuote *quote, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
