#include "model/frames.h"
#include "model/grammar.h"

/* On each side. */
#define MAX_FRAME_WORDS 4
/* What a relation, a negation or a form of "be" adds to a frame, where a term adds 1. */
#define GLUE_WORTH 0.6
/* The gain in frames that leaves no doubt of an exchange. */
#define SURE_GAIN_OF_LITERALS 1.2
#define SURE_GAIN_OF_WORDS 4.0

/* The next token of the clause that a frame counts, or NULL. */
static const TcToken *next_in_frame(TcSpan span, const TcToken *from, int step)
{
    for (ptrdiff_t i = from - span.first + step; i >= 0 && i < span.end - span.first; i += step) {
        const TcToken *token = span.first + i;
        if (token->clause != from->clause)
            break;
        if (tc_token_is_term(token) ||
            token->classes & (TC_WORD_RELATION | TC_WORD_NEGATION | TC_WORD_PASSIVE))
            return token;
    }
    return NULL;
}

static double frame_side(const TcAlignment *a, const TcToken *said, const TcToken *known, int step)
{
    double length = 0;
    for (int n = 0; n < MAX_FRAME_WORDS; n++) {
        said = next_in_frame(a->said, said, step);
        known = next_in_frame(a->evidence, known, step);
        if (!said || !known || !tc_grammar_same_glue(said, known))
            break;
        length += tc_token_is_term(said) ? 1 : GLUE_WORTH;
    }
    return length;
}

static double frame(const TcAlignment *a, const TcToken *said, const TcToken *known)
{
    return frame_side(a, said, known, -1) + frame_side(a, said, known, 1);
}

/* The longest frame of `said` around any token that agrees with it. */
static double own_frame(const TcAlignment *a, const TcToken *said)
{
    double longest = 0;
    for (const TcToken *known = a->evidence.first; known < a->evidence.end; known++) {
        double length = tc_tokens_agree(said, known) ? frame(a, said, known) : 0;
        longest = MAX(longest, length);
    }
    return longest;
}

/* From the gain that each of two terms would have in the other's place. Names and numbers are so
 * often exchanged that one's gain may make up for the other's loss. */
static double exchange_strength(bool of_one_kind, double gain, double other_gain)
{
    if (of_one_kind)
        return (gain + other_gain) / SURE_GAIN_OF_LITERALS;
    return gain > 0 && other_gain > 0 ? (gain + other_gain) / SURE_GAIN_OF_WORDS : 0;
}

void tc_doubt_exchanges(const TcAlignment *a, TcDoubts *doubts)
{
    const TcToken *said = a->said.first;
    ptrdiff_t count = a->said.end - said;
    g_autofree double *own = g_new(double, count);
    for (ptrdiff_t i = 0; i < count; i++) {
        const TcToken *source = tc_alignment_source(a, &said[i]);
        own[i] = source ? own_frame(a, &said[i]) : 0;
        for (ptrdiff_t j = 0; source && j < i; j++) {
            const TcToken *other_source = tc_alignment_source(a, &said[j]);
            if (!other_source || said[i].place - said[j].place < 2 ||
                tc_tokens_agree(&said[i], &said[j]))
                continue;
            double strength = exchange_strength(tc_grammar_of_one_kind(&said[i], &said[j]),
                                                frame(a, &said[i], other_source) - own[i],
                                                frame(a, &said[j], source) - own[j]);
            tc_doubts_raise(doubts, TC_SIGN_EXCHANGE, strength, "it swaps \"%s\" and \"%s\"",
                            said[j].whole, said[i].whole);
        }
    }
}

/* A unit has no other frame than its number. */
static bool is_framed(const TcAlignment *a, const TcToken *said, const TcToken *rival)
{
    return frame_side(a, said, rival, -1) > 0 &&
           (said[-1].classes & TC_WORD_NUMBER || frame_side(a, said, rival, 1) > 0);
}

void tc_doubt_stand_ins(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *said = a->said.first; said < a->said.end; said++) {
        if (!tc_token_is_term(said) || !tc_grammar_may_be_noun(a->said, said))
            continue;
        double own = own_frame(a, said);
        for (const TcToken *rival = a->evidence.first; rival < a->evidence.end; rival++)
            if (tc_alignment_omits(a, rival) && is_framed(a, said, rival) &&
                frame(a, said, rival) > own)
                tc_doubts_raise(doubts, TC_SIGN_STAND_IN, 1,
                                "it has \"%s\" where its evidence has \"%s\"", said->whole,
                                rival->whole);
    }
}
