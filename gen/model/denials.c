#include "model/denials.h"
#include "model/grammar.h"

#define DENIAL (TC_WORD_NEGATION | TC_WORD_REMOVAL)
/* So many terms of what is removed are a retelling of it. */
#define TERMS_THAT_RETELL 3
/* In places: how far a negation may move, as from "uses no" to "does not use". */
#define NEGATION_DRIFT 2
/* A term that fits this well is surely a retelling of its source. */
#define SURE_FIT 2.0
/* The strength of a flip that may be none, since a commit tells both what was and what is. */
#define ARGUABLE 0.5

/* The word of `classes` that bears on `token`. One may follow it, as in "tests are not run", but
 * "instead of" and its like deny only what comes after them. */
static const TcToken *denial_of(TcSpan span, const TcToken *token, unsigned classes)
{
    TcSpan clause = tc_span_clause(span, token);
    for (const TcToken *denial = clause.first; denial < clause.end; denial++)
        if (denial->classes & classes && (denial <= token || !(denial->classes & TC_WORD_RELATION)))
            return denial;
    return NULL;
}

/* "Now checks" and "did not check" are no contradiction, while "no longer checks" and it are. */
static bool tells_of_change(TcSpan present, TcSpan past)
{
    return tc_span_find_class(present, TC_WORD_CHANGE) &&
           !tc_span_find_class(present, TC_WORD_PAST) && tc_span_find_class(past, TC_WORD_PAST) &&
           !tc_span_find_class(past, TC_WORD_CHANGE);
}

/* Whether the clause of `token` denies it, as `own` does. A removal that is in `own` too is no
 * stand-in for the negation there: "does not skip" is not "skips". */
static bool is_denied(TcSpan span, const TcToken *token, TcSpan own)
{
    bool is_negative = denial_of(span, token, TC_WORD_NEGATION) != NULL;
    if (tells_of_change(own, tc_span_clause(span, token)))
        return !is_negative;
    const TcToken *removal = denial_of(span, token, TC_WORD_REMOVAL);
    const TcToken *echo = removal ? tc_span_find(own, removal) : NULL;
    return is_negative || (removal && (!echo || echo->classes & TC_WORD_NEGATION));
}

/* Whether `token` affirms the contrary of `word`, of something that is in `own` too. */
static bool is_contrary(TcSpan span, const TcToken *token, const TcToken *word, TcSpan own)
{
    return (tc_tokens_invert(token, word) || tc_tokens_oppose(token, word)) &&
           tc_token_is_term(token) && !tc_span_find(own, token) &&
           !tc_grammar_is_negated(span, token) &&
           tc_span_count_shared(own, tc_span_clause(span, token)) > 0;
}

/* Whether `span` anywhere denies `word`, which the other text denies in the clause `own`. */
static bool ever_denied(TcSpan span, const TcToken *word, TcSpan own)
{
    for (const TcToken *token = span.first; token < span.end; token++)
        if (is_contrary(span, token, word, own) ||
            (tc_tokens_agree(token, word) && is_denied(span, token, own)))
            return true;
    return false;
}

/* What a negation is about: the terms after it, or for a lack of them those before. */
static TcSpan denied_by(const TcAlignment *a, const TcToken *negation)
{
    TcSpan scope = tc_span_scope(a->said, negation);
    return tc_alignment_count(a, scope, a->evidence) > 0 ? scope
                                                         : tc_span_clause(a->said, negation);
}

static bool has_denial(const TcAlignment *a, const TcToken *negation)
{
    TcSpan clause = tc_span_clause(a->said, negation);
    TcSpan denied = denied_by(a, negation);
    for (const TcToken *token = denied.first; token < denied.end; token++) {
        if (!tc_token_is_term(token))
            continue;
        if (ever_denied(a->evidence, token, clause))
            return true;
        /* "Not" is about its first word; a change such as "no longer" may show in any. */
        if (tc_alignment_source(a, token) && !(negation->classes & TC_WORD_REMOVAL))
            break;
    }
    return tc_alignment_count(a, denied, a->evidence) == 0 &&
           tc_span_find_class(a->evidence, DENIAL);
}

static bool is_new_removal(const TcAlignment *a, const TcToken *token)
{
    return token->classes & TC_WORD_REMOVAL && tc_grammar_is_weighty(token) &&
           !tc_alignment_source(a, token) && !tc_span_find(a->parts, token);
}

void tc_doubt_added_denials(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!(token->classes & TC_WORD_NEGATION || is_new_removal(a, token)) ||
            has_denial(a, token))
            continue;
        const TcToken *denied = tc_span_neighbour(a->said, token, 1);
        double strength = token->classes & TC_WORD_RELATION ? ARGUABLE : 1;
        if (denied)
            tc_doubts_raise(doubts, TC_SIGN_ADDED_DENIAL, strength,
                            "it denies \"%s\", and its evidence does not", denied->text);
        else
            tc_doubts_raise(doubts, TC_SIGN_ADDED_DENIAL, strength, "its evidence has no \"%s\"",
                            token->text);
    }
}

/* The clause of `said`, less a negation that retells something well before the evidence's own
 * `negation`: "not built in jobs that run" must not pass for "not built in jobs that do not run".
 */
static TcSpan after_spent_denial(const TcAlignment *a, const TcToken *said, const TcToken *negation)
{
    TcSpan clause = tc_span_clause(a->said, said);
    const TcToken *ours = tc_span_find_class((TcSpan){clause.first, said}, TC_WORD_NEGATION);
    const TcToken *head = ours ? tc_span_neighbour(a->said, ours, 1) : NULL;
    const TcToken *source = head ? tc_alignment_source(a, head) : NULL;
    if (source && source->place < negation->place - NEGATION_DRIFT &&
        denial_of(a->evidence, source, DENIAL) != negation)
        clause.first = head;
    return clause;
}

/* Whether a prefix does the work of a negation, as in "unknown" for "not known". */
static bool is_inverted(const TcAlignment *a, const TcToken *said)
{
    const TcToken *source = said ? tc_alignment_source(a, said) : NULL;
    return source && tc_tokens_invert(said, source);
}

void tc_doubt_lost_denials(const TcAlignment *a, TcDoubts *doubts)
{
    double strength = tc_span_find_class(a->said, TC_WORD_CHANGE) ? ARGUABLE : 1;
    for (const TcToken *token = a->evidence.first; token < a->evidence.end; token++) {
        const TcToken *said =
            token->classes & TC_WORD_NEGATION ? tc_alignment_retelling_under(a, token) : NULL;
        if (!said ||
            tells_of_change(tc_span_clause(a->said, said), tc_span_clause(a->evidence, token)))
            continue;
        const TcToken *denied = tc_alignment_source(a, said);
        if (!is_inverted(a, said) && !ever_denied(after_spent_denial(a, said, token), denied,
                                                  tc_span_clause(a->evidence, token)))
            tc_doubts_raise(doubts, TC_SIGN_LOST_DENIAL, strength,
                            "its evidence denies \"%s\", and it does not", denied->text);
    }
}

void tc_doubt_lost_removals(const TcAlignment *a, TcDoubts *doubts)
{
    if (tc_span_find_class(a->said, DENIAL))
        return;
    for (const TcToken *token = a->evidence.first; token < a->evidence.end; token++) {
        if (!(token->classes & TC_WORD_REMOVAL) || !tc_token_is_term(token) ||
            tc_span_find(a->said, token))
            continue;
        TcSpan scope = tc_span_scope(a->evidence, token);
        if (tc_alignment_count(a, a->said, scope) >= TERMS_THAT_RETELL &&
            tc_alignment_retells(a, a->said, scope))
            tc_doubts_raise(doubts, TC_SIGN_LOST_REMOVAL, 1,
                            "it leaves out the \"%s\" of its evidence", token->text);
    }
}

/* Whether a negation with none of the classes `except` comes just before `token`. */
static bool follows_negation(TcSpan span, const TcToken *token, unsigned except)
{
    const TcToken *first = tc_span_clause(span, token).first;
    for (const TcToken *at = token; at > first && token->place - at[-1].place <= 1; at--)
        if (at[-1].classes & TC_WORD_NEGATION && !(at[-1].classes & except))
            return true;
    return false;
}

void tc_doubt_moved_denials(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *said = a->said.first; said < a->said.end; said++) {
        const TcToken *source = tc_alignment_source(a, said);
        if (!source || is_inverted(a, said) ||
            is_inverted(a, tc_span_neighbour(a->said, said, -1)) ||
            tells_of_change(tc_span_clause(a->said, said), tc_span_clause(a->evidence, source)))
            continue;
        double strength = tc_alignment_fit(a, said, source) / SURE_FIT;
        if (follows_negation(a->said, said, TC_WORD_REMOVAL) &&
            !denial_of(a->evidence, source, TC_WORD_NEGATION))
            tc_doubts_raise(doubts, TC_SIGN_MOVED_DENIAL, strength,
                            "it denies \"%s\", and its evidence does not", said->text);
        if (follows_negation(a->evidence, source, TC_WORD_RELATION) &&
            !denial_of(a->said, said, TC_WORD_NEGATION))
            tc_doubts_raise(doubts, TC_SIGN_MOVED_DENIAL, strength,
                            "its evidence denies \"%s\", and it does not", source->text);
    }
}
