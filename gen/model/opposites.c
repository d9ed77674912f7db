#include "model/opposites.h"
#include "model/grammar.h"

/* How well an opposite must fit a word's place to have been replaced by it. */
#define OPPOSITE_FIT 0.7
/* A fit that is this share of another is nearly as good. */
#define NEARLY (2.0 / 3)

static void says_for(TcDoubts *doubts, TcSign sign, double strength, const TcToken *said,
                     const TcToken *known)
{
    tc_doubts_raise(doubts, sign, strength, "it says \"%s\" where its evidence says \"%s\"",
                    said->text, known->text);
}

void tc_doubt_prefixes(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        const TcToken *source = tc_alignment_source(a, token);
        if (source && tc_tokens_invert(token, source) &&
            tc_grammar_is_negated(a->said, token) == tc_grammar_is_negated(a->evidence, source))
            says_for(doubts, TC_SIGN_PREFIX, 1, token, source);
    }
}

/* The best fit of any token of the evidence that agrees with `said`, which may be grammar. */
static double own_fit(const TcAlignment *a, const TcToken *said)
{
    double best = 0;
    for (const TcToken *known = a->evidence.first; known < a->evidence.end; known++)
        if (tc_tokens_agree(said, known))
            best = MAX(best, tc_alignment_fit(a, said, known));
    return best;
}

/* Whether the sentence has `known` itself, in a place that fits it nearly as well as that of
 * `token`. */
static bool is_better_placed(const TcAlignment *a, const TcToken *token, const TcToken *known)
{
    for (const TcToken *said = a->said.first; said < a->said.end; said++)
        if (tc_tokens_agree(said, known) &&
            tc_alignment_fit(a, said, known) >= tc_alignment_fit(a, token, known) * NEARLY)
            return true;
    return false;
}

/* An opposite is surer for each of the two words that only one text has. */
static double strength_of(const TcAlignment *a, const TcToken *said, const TcToken *known)
{
    return (1.0 + !tc_span_find(a->evidence, said) + !tc_span_find(a->said, known)) / 3;
}

void tc_doubt_opposites(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (token->classes & TC_WORD_RELATION &&
            token->classes & (TC_WORD_PLAIN | TC_WORD_NEGATION))
            continue; /* tc_doubt_roles() knows these better */
        double bar = MAX(OPPOSITE_FIT, own_fit(a, token));
        for (const TcToken *known = a->evidence.first; known < a->evidence.end; known++)
            if (tc_tokens_oppose(token, known) && tc_alignment_fit(a, token, known) > bar &&
                !is_better_placed(a, token, known) &&
                tc_grammar_is_negated(a->said, token) == tc_grammar_is_negated(a->evidence, known))
                says_for(doubts, TC_SIGN_OPPOSITE, strength_of(a, token, known), token, known);
    }
}
