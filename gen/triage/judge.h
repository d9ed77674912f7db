/* Decides whether signals and conditions hold for one issue, as its plan grows. */
#pragma once
#include "triage/engine.h"

typedef struct {
    const TcTriageSetting *setting;
    const TcIssue *issue;
    TcFindings *findings;
    const TcPlan *plan;
    GArray *downloads; /* found at first need */
    bool *weighing;    /* by signal, so that one which rests on itself does not hold */
} TcJudge;

/* All three are borrowed. */
TcJudge *tc_judge_new(const TcTriageSetting *setting, const TcIssue *issue, const TcPlan *plan);
void tc_judge_free(TcJudge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcJudge, tc_judge_free)

/* The signal's score once its `only`, `also` and `pattern` have had their say. */
TcFinding tc_judge_signal(TcJudge *judge, const TcSignal *signal);

typedef struct {
    const TcSignal *signal;
    TcFinding finding;
} TcCandidate;

/* The TcCandidates among `labels` that score `floor`, or for 0 what each needs: the best first, and
 * then in the profile's order. The caller unrefs the array. */
GArray *tc_judge_labels(TcJudge *judge, const GPtrArray *labels, int floor);

/* Whether any of `conditions` holds. If so, `quote` gets the first evidence that it rests on. */
bool tc_judge_any(TcJudge *judge, const GPtrArray *conditions, TcIssueQuote *quote);

/* As tc_downloads_find gives them; borrowed. */
const GArray *tc_judge_downloads(TcJudge *judge);
