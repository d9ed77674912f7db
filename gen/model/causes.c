#include "model/causes.h"

#define CUE (TC_WORD_REASON | TC_WORD_RESULT)
/* In one sentence. Each is compared with every one in the evidence. */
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

static bool is_contradicted(const TcAlignment *a, Link ours)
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
            has_same_effect && tc_alignment_count(a, ours.cause, theirs.cause) == 0;
        bool is_reversed = tc_alignment_retells(a, ours.effect, theirs.cause) &&
                           tc_alignment_retells(a, ours.cause, theirs.effect);
        contradicted = contradicted || has_other_cause || is_reversed;
    }
    return contradicted;
}

/* Light words may be new elsewhere, but a third of a reason is the most that they may make up. */
static bool is_invented(const TcAlignment *a, TcSpan reason)
{
    return tc_alignment_count(a, reason, a->evidence) * 3 < tc_span_count_terms(reason) * 2;
}

char *tc_check_causes(const TcAlignment *a)
{
    int links = 0;
    for (const TcToken *cue = a->said.first; cue < a->said.end; cue++) {
        if (!(cue->classes & CUE))
            continue;
        if (++links > MAX_LINKS)
            return g_strdup("it gives too many causes");
        Link link = link_at(a->said, cue);
        if ((cue->classes & TC_WORD_REASON && is_invented(a, link.cause)) ||
            is_contradicted(a, link))
            return g_strdup_printf("its evidence does not bear out its \"%s\"", cue->text);
    }
    return NULL;
}
