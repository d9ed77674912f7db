#include "model/swaps.h"
#include "model/grammar.h"

/* In places: how far a subject or an object may be from its verb. */
#define ARGUMENT_REACH 4
/* In places: how far an object may be from its relation. */
#define OBJECT_REACH 1

/* What may be a verb, with the places of its subject and its object. */
typedef struct {
    const TcToken *verb;
    TcSpan before, after;
    bool has_agent;
} Predicate;

static Predicate predicate_at(TcSpan span, const TcToken *verb)
{
    TcSpan clause = tc_span_clause(span, verb);
    Predicate p = {verb, {verb, verb}, {verb + 1, verb + 1}, false};
    while (p.before.first > clause.first &&
           p.before.first[-1].place >= verb->place - ARGUMENT_REACH)
        p.before.first--;
    while (p.after.end < clause.end && p.after.end->place <= verb->place + ARGUMENT_REACH)
        p.after.end++;
    p.has_agent = p.after.first < p.after.end && verb[1].classes & TC_WORD_AGENT;
    return p;
}

/* A noun of `said` that comes from `there`, and is not also `here`. */
static const TcToken *noun_from(const TcAlignment *a, TcSpan said, TcSpan there, TcSpan here)
{
    for (const TcToken *token = said.first; token < said.end; token++) {
        const TcToken *source = tc_alignment_source(a, token);
        if (tc_span_holds(there, source) && !tc_span_find(here, token) &&
            tc_grammar_may_be_noun(a->said, token) && tc_grammar_may_be_noun(a->evidence, source))
            return token;
    }
    return NULL;
}

static void doubt_predicate(const TcAlignment *a, TcDoubts *doubts, Predicate ours,
                            Predicate theirs)
{
    bool turns = ours.has_agent != theirs.has_agent;
    if (!turns && !ours.has_agent &&
        tc_grammar_follows_be(a->said, ours.verb) !=
            tc_grammar_follows_be(a->evidence, theirs.verb))
        return;
    TcSpan before = turns ? theirs.after : theirs.before;
    TcSpan after = turns ? theirs.before : theirs.after;
    const TcToken *subject = noun_from(a, ours.before, after, before);
    const TcToken *object = noun_from(a, ours.after, before, after);
    if (!subject || !object)
        return;
    bool are_joined_alike =
        tc_grammar_same_glue(tc_grammar_glue(ours.verb, object),
                             tc_grammar_glue(theirs.verb, tc_alignment_source(a, subject)));
    if (turns || are_joined_alike)
        tc_doubts_raise(doubts, TC_SIGN_REVERSAL, 1, "it swaps \"%s\" and \"%s\"", subject->whole,
                        object->whole);
}

void tc_doubt_reversals(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        const TcToken *source = tc_alignment_source(a, token);
        if (source && !(token->classes & TC_WORD_LITERAL) && tc_tokens_match(token, source))
            doubt_predicate(a, doubts, predicate_at(a->said, token),
                            predicate_at(a->evidence, source));
    }
}

static bool ever_governs(TcSpan span, const TcToken *relation, const TcToken *word)
{
    for (const TcToken *token = span.first; token < span.end; token++)
        if (tc_tokens_agree(token, word) &&
            tc_grammar_same_glue(tc_grammar_governor(span, token), relation))
            return true;
    return false;
}

/* Whether two terms could each be the object of `relation`. "Than" has one job, "to" a few and "of"
 * a great many, so the more it has, the more alike the terms must be. */
static bool could_share(TcSpan span, const TcToken *relation, const TcToken *a, const TcToken *b)
{
    if (!(relation->classes & TC_WORD_PLAIN) || tc_grammar_of_one_kind(a, b))
        return true;
    bool has_direction = relation->lexeme->sides->len > 0;
    return has_direction && a->clause == b->clause && tc_grammar_is_weighty(b) &&
           tc_grammar_may_be_noun(span, a) && tc_grammar_may_be_noun(span, b);
}

/* A term near `source` that the evidence puts after `relation`, and the sentence elsewhere. */
static const TcToken *rightful_object(const TcAlignment *a, const TcToken *relation,
                                      const TcToken *source)
{
    TcSpan sentence = tc_span_sentence(a->evidence, source);
    for (const TcToken *known = sentence.first; known < sentence.end; known++) {
        const TcToken *said = tc_alignment_retelling(a, known);
        if (said && tc_grammar_same_glue(tc_grammar_governor(sentence, known), relation) &&
            could_share(sentence, relation, source, known) &&
            !ever_governs(a->said, relation, known))
            return known;
    }
    return NULL;
}

static bool is_object(const TcToken *relation, const TcToken *token)
{
    return token->place - relation->place <= OBJECT_REACH;
}

static void doubt_role(const TcAlignment *a, TcDoubts *doubts, const TcToken *said,
                       const TcToken *source)
{
    const TcToken *ours = tc_grammar_governor(a->said, said);
    if (!ours || !is_object(ours, said) || ever_governs(a->evidence, ours, said))
        return;
    const TcToken *theirs = tc_grammar_governor(a->evidence, source);
    bool is_turned = theirs && tc_tokens_oppose(ours, theirs) && is_object(theirs, source);
    const TcToken *object = is_turned ? source : rightful_object(a, ours, source);
    if (object)
        tc_doubts_raise(doubts, TC_SIGN_ROLE, 1,
                        "it says \"%s %s\" where its evidence says \"%s %s\"", ours->text,
                        said->whole, (is_turned ? theirs : ours)->text, object->whole);
}

void tc_doubt_roles(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++)
        if (tc_alignment_source(a, token))
            doubt_role(a, doubts, token, tc_alignment_source(a, token));
}
