#include "model/opposites.h"
#include "model/grammar.h"

/* How well an opposite must fit a word's place to have been replaced by it. */
#define OPPOSITE_FIT 0.7
/* A fit that is this share of another is nearly as good. */
#define NEARLY (2.0 / 3)

static char *says_for(const TcToken *said, const TcToken *known)
{
    return g_strdup_printf("it says \"%s\" where its evidence says \"%s\"", said->text,
                           known->text);
}

char *tc_check_prefixes(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        const TcToken *source = tc_alignment_source(a, token);
        if (source && tc_tokens_invert(token, source) &&
            tc_grammar_is_negated(a->said, token) == tc_grammar_is_negated(a->evidence, source))
            return says_for(token, source);
    }
    return NULL;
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

char *tc_check_opposites(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (token->classes & TC_WORD_RELATION &&
            token->classes & (TC_WORD_PLAIN | TC_WORD_NEGATION))
            continue; /* tc_check_roles() knows these better */
        double bar = MAX(OPPOSITE_FIT, own_fit(a, token));
        for (const TcToken *known = a->evidence.first; known < a->evidence.end; known++)
            if (tc_tokens_oppose(token, known) && tc_alignment_fit(a, token, known) > bar &&
                !is_better_placed(a, token, known) &&
                tc_grammar_is_negated(a->said, token) == tc_grammar_is_negated(a->evidence, known))
                return says_for(token, known);
    }
    return NULL;
}
