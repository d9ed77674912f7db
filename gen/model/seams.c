#include "model/seams.h"
#include "model/grammar.h"
#include <stdlib.h>

/* By how much another term must fit a place better than the one that stands there. */
#define MARGIN_OF_GRAFTS 0.3
#define SURE_MARGIN_OF_RIVALS 1.5
/* So many terms from one clause are surely a retelling of it. */
#define SURE_PREDICATE 5
/* In places: terms this near are said of each other. */
#define PHRASE_REACH 4
/* In places: a run of words may skip one. */
#define RUN_GAP 2

static void stands_for(TcDoubts *doubts, TcSign sign, double strength, const TcToken *said,
                       const TcToken *rival)
{
    tc_doubts_raise(doubts, sign, strength, "it has \"%s\" where its evidence has \"%s\"",
                    said->whole, rival->whole);
}

static bool is_left_out(const TcAlignment *a, const TcToken *known, const TcToken *near)
{
    return !tc_span_find(tc_span_clause(a->said, near), known) && !tc_alignment_retelling(a, known);
}

void tc_doubt_rivals(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!tc_alignment_source(a, token))
            continue;
        for (const TcToken *rival = a->evidence.first; rival < a->evidence.end; rival++)
            if (tc_grammar_of_one_kind(token, rival) && tc_alignment_omits(a, rival))
                stands_for(doubts, TC_SIGN_RIVAL,
                           tc_alignment_advantage(a, token, rival) / SURE_MARGIN_OF_RIVALS, token,
                           rival);
    }
}

/* Whether the term beyond `said`, on the side `step`, comes from beside its source. */
static bool starts_run(const TcAlignment *a, const TcToken *said, int step)
{
    const TcToken *next = tc_span_neighbour(a->said, said, step);
    const TcToken *source = next ? tc_alignment_source(a, next) : NULL;
    return source && abs(source->place - tc_alignment_source(a, said)->place) <= RUN_GAP;
}

/* The noun that the evidence joins to the neighbour of `said` on the side `step`, in the way that
 * the sentence joins `said` to it; NULL if there is none, or `said` belongs there too. */
static const TcToken *grafted_over(const TcAlignment *a, const TcToken *said, int step)
{
    const TcToken *stock = tc_span_neighbour(tc_span_clause(a->said, said), said, step);
    const TcToken *source = stock ? tc_alignment_source(a, stock) : NULL;
    const TcToken *rival = source ? tc_span_neighbour(a->evidence, source, -step) : NULL;
    if (!rival || !tc_grammar_may_be_noun(a->evidence, rival) || !is_left_out(a, rival, said) ||
        tc_span_find(tc_span_clause(a->evidence, source), said))
        return NULL;
    const TcToken *glue = tc_grammar_glue(said, stock);
    if (!tc_grammar_same_glue(glue, tc_grammar_glue(rival, source)))
        return NULL;
    if (glue)
        return rival;
    /* Words stand side by side for many reasons, so without glue it takes more to tell. */
    bool may_be_command =
        tc_span_clause(a->evidence, rival).first == rival && !(rival->classes & TC_WORD_LITERAL);
    bool is_graft = !may_be_command && tc_grammar_is_weighty(rival) && starts_run(a, stock, step) &&
                    tc_alignment_advantage(a, said, rival) > MARGIN_OF_GRAFTS;
    return is_graft ? rival : NULL;
}

void tc_doubt_grafts(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!tc_alignment_source(a, token) || !tc_grammar_is_weighty(token) ||
            !tc_grammar_may_be_noun(a->said, token))
            continue;
        for (int step = -1; step <= 1; step += 2) {
            const TcToken *rival = grafted_over(a, token, step);
            if (rival)
                stands_for(doubts, TC_SIGN_GRAFT, 1, token, rival);
        }
    }
}

/* A noun that the sentence leaves out, before `source` in its clause. A clause's first word may be
 * a command, unless it is a name. */
static const TcToken *lost_subject(const TcAlignment *a, const TcToken *source)
{
    TcSpan clause = tc_span_clause(a->evidence, source);
    for (const TcToken *known = clause.first; known < source; known++)
        if (tc_alignment_omits(a, known) && tc_grammar_is_weighty(known) &&
            tc_grammar_may_be_noun(clause, known) &&
            (known > clause.first || known->classes & TC_WORD_LITERAL))
            return known;
    return NULL;
}

void tc_doubt_subjects(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        TcSpan ours = tc_span_clause(a->said, token);
        const TcToken *source = tc_alignment_source(a, token);
        const TcToken *subject = tc_span_neighbour(ours, token, -1);
        if (!source || !subject || !tc_alignment_source(a, subject))
            continue;
        TcSpan theirs = tc_span_clause(a->evidence, source);
        int retold = tc_alignment_count(a, ours, theirs);
        bool is_seam = tc_alignment_count(a, (TcSpan){ours.first, token}, theirs) == 0 &&
                       !tc_span_find(theirs, subject);
        const TcToken *rival = is_seam && retold > 1 ? lost_subject(a, source) : NULL;
        if (rival)
            stands_for(doubts, TC_SIGN_SUBJECT, (double)retold / SURE_PREDICATE, subject, rival);
    }
}

static void joins(TcDoubts *doubts, TcSign sign, double strength, const TcToken *first,
                  const TcToken *second)
{
    tc_doubts_raise(doubts, sign, strength,
                    "it joins \"%s\" and \"%s\", which its evidence keeps apart", first->whole,
                    second->whole);
}

static bool is_set_against(TcSpan earlier, TcSpan later)
{
    return earlier.end == later.first && later.first->classes & TC_WORD_CONTRAST;
}

/* Whether two clauses are set against each other, or share a term that `ours` has too. */
static bool are_parallel(TcSpan ours, TcSpan one, TcSpan other)
{
    for (const TcToken *token = ours.first; token < ours.end; token++)
        if (tc_token_is_term(token) && tc_span_find(one, token) && tc_span_find(other, token))
            return true;
    return is_set_against(one, other) || is_set_against(other, one);
}

static bool is_partly_told(TcSpan known, TcSpan ours)
{
    return tc_span_count_shared(known, ours) < tc_span_count_terms(known);
}

static bool are_blended(const TcAlignment *a, const TcToken *first, const TcToken *second)
{
    const TcToken *first_source = tc_alignment_source(a, first);
    const TcToken *second_source = tc_alignment_source(a, second);
    /* A title and its body are about one thing, so each may complete the other. */
    if (!first_source || !second_source || first_source->line != second_source->line ||
        first_source->clause == second_source->clause)
        return false;
    TcSpan one = tc_span_clause(a->evidence, first_source);
    TcSpan other = tc_span_clause(a->evidence, second_source);
    TcSpan ours = tc_span_clause(a->said, first);
    return !tc_span_find(one, second) && !tc_span_find(other, first) &&
           are_parallel(ours, one, other) && is_partly_told(one, ours) &&
           is_partly_told(other, ours);
}

void tc_doubt_blends(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *first = a->said.first; first < a->said.end; first++) {
        TcSpan rest = tc_span_scope(a->said, first);
        for (const TcToken *second = rest.first; second < rest.end; second++)
            if (second->place - first->place <= PHRASE_REACH && tc_grammar_is_weighty(first) &&
                tc_grammar_is_weighty(second) && are_blended(a, first, second)) {
                joins(doubts, TC_SIGN_BLEND, 1, first, second);
                return;
            }
    }
}

static bool ever_near(TcSpan span, const TcToken *first, const TcToken *second)
{
    const TcToken *last[2] = {NULL};
    for (const TcToken *token = span.first; token < span.end; token++) {
        if (tc_tokens_agree(token, first))
            last[0] = token;
        if (tc_tokens_agree(token, second))
            last[1] = token;
        if (last[0] && last[1] && last[0]->sentence == last[1]->sentence &&
            abs(last[0]->place - last[1]->place) < PHRASE_REACH)
            return true;
    }
    return false;
}

void tc_doubt_strangers(const TcAlignment *a, TcDoubts *doubts)
{
    double share = 0;
    int traced = tc_alignment_count(a, a->said, a->evidence);
    const TcToken *last = NULL;
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!tc_alignment_source(a, token))
            continue;
        if (last && last->clause == token->clause &&
            !ever_near(a->evidence, tc_alignment_source(a, last), tc_alignment_source(a, token))) {
            share += 1.0 / traced;
            joins(doubts, TC_SIGN_STRANGERS, share, last, token);
        }
        last = token;
    }
}
