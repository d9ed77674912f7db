/* Has a model judge what sentences mean, and tests that judge with sentences known to be false. */
#pragma once
#include "model/draft.h"
#include "model/prompts.h"

/* Sentences that are read together. */
typedef struct {
    GPtrArray *claims; /* TcClaim, borrowed */
    bool is_patter;    /* it may draw on any topic, and may claim nothing */
} TcParagraph;

/* What one request asks: the real sentences and evidence, with the planted ones among them. */
typedef struct TcHearing TcHearing;

/* Borrows everything. `paragraphs` holds TcParagraphs, none empty. The plants and their places
 * follow from the sentences, so that a request can be repeated but a commit cannot foresee it. */
TcHearing *tc_hearing_new(const TcChecks *checks, const TcEvidence *evidence,
                          const GArray *paragraphs);
void tc_hearing_free(TcHearing *hearing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcHearing, tc_hearing_free)

/* Gives each sentence its passages or its fault, by the judge's `answer`, which may be anything.
 * Returns a planted sentence (borrowed) that the judge did not refuse, or NULL. With one, every
 * sentence has a fault. */
const char *tc_hearing_conclude(TcHearing *hearing, const cJSON *answer);

typedef enum { TC_JUDGE_SILENT, TC_JUDGE_FOUND_OUT, TC_JUDGE_BELIEVED } TcJudgement;

/* Holds a hearing. Fails only for a template's mistake. */
bool tc_judge(const TcPrompter *prompter, const TcEvidence *evidence, const GArray *paragraphs,
              TcJudgement *judgement, GError **error);
