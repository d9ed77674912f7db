#include "model/causes.h"

#define CUE (TC_WORD_REASON | TC_WORD_RESULT)
/* In one sentence. Each is compared with every one in the evidence, so more count as wrong. */
#define MAX_LINKS 4

typedef struct {
    TcSpan cause, effect;
} Link;

/* The two sides of a cue. One that starts its sentence has both after it ("Because A, B") or looks
 * back to the sentence before ("A. So B"). */
static Link link_at(TcSpan span, const TcToken *cue)
{
    TcSpan sentence = tc_span_sentence(span, cue);
    TcSpan before = {sentence.first, cue};
    TcSpan after = {cue + 1, sentence.end};
    if (tc_span_count_terms(before) > 0)
        return cue->classes & TC_WORD_REASON ? (Link){after, before} : (Link){before, after};
    if (cue->classes & TC_WORD_REASON) {
        TcSpan first_clause = tc_span_scope(span, cue);
        return (Link){first_clause, {first_clause.end, sentence.end}};
    }
    bool is_first = sentence.first == span.first;
    return (Link){is_first ? before : tc_span_sentence(span, sentence.first - 1), after};
}

static bool is_contradicted(const TcAlignment *a, Link ours, bool is_reason)
{
    bool contradicted = false;
    for (const TcToken *cue = a->evidence.first; cue < a->evidence.end; cue++) {
        if (!(cue->classes & CUE))
            continue;
        Link theirs = link_at(a->evidence, cue);
        bool has_same_effect = tc_alignment_retells(a, ours.effect, theirs.effect);
        if (has_same_effect && tc_alignment_retells(a, ours.cause, theirs.cause))
            return false;
        bool has_other_cause =
            is_reason && has_same_effect && tc_alignment_count(a, ours.cause, theirs.cause) == 0;
        bool is_reversed = tc_alignment_retells(a, ours.effect, theirs.cause) &&
                           tc_alignment_retells(a, ours.cause, theirs.effect);
        contradicted = contradicted || has_other_cause || is_reversed;
    }
    return contradicted;
}

/* From 0 where the terms of `reason` stand together in the evidence, to 1 where none do. */
static double looseness(const TcAlignment *a, TcSpan reason)
{
    double fit = 0;
    for (const TcToken *token = reason.first; token < reason.end; token++) {
        const TcToken *source = tc_alignment_source(a, token);
        fit += source ? tc_alignment_fit(a, token, source) : 0;
    }
    return 1 - fit / MAX(tc_span_count_terms(reason), 1);
}

static void doubt_cue(TcDoubts *doubts, TcSign sign, double strength, const TcToken *cue)
{
    tc_doubts_raise(doubts, sign, strength, "its evidence does not bear out its \"%s\"", cue->text);
}

void tc_doubt_causes(const TcAlignment *a, TcDoubts *doubts)
{
    int links = 0;
    for (const TcToken *cue = a->said.first; cue < a->said.end; cue++) {
        /* "Since 1.4" is a time. */
        if (!(cue->classes & CUE) || (cue + 1 < a->said.end && cue[1].classes & TC_WORD_NUMBER))
            continue;
        Link link = link_at(a->said, cue);
        bool is_reason = cue->classes & TC_WORD_REASON;
        if (++links > MAX_LINKS || is_contradicted(a, link, is_reason))
            doubt_cue(doubts, TC_SIGN_WRONG_CAUSE, 1, cue);
        if (is_reason)
            doubt_cue(doubts, TC_SIGN_LOOSE_CAUSE, looseness(a, link.cause), cue);
    }
}
