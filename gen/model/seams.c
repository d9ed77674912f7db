#include "model/seams.h"
#include "model/grammar.h"
#include <stdlib.h>

/* By how much another term must fit a place better than the one that stands there. */
#define MARGIN_OF_LITERALS 0.6
#define MARGIN_OF_WORDS 1.6
#define MARGIN_OF_GRAFTS 0.3
/* One shared neighbour alone gives no more than this. */
#define FIT_OF_STAND_INS 1.0
/* In places: terms this near are said of each other. */
#define PHRASE_REACH 4
/* In places: a run of words may skip one. */
#define RUN_GAP 2

static char *stands_for(const TcToken *said, const TcToken *rival)
{
    return g_strdup_printf("it has \"%s\" where its evidence has \"%s\"", said->whole,
                           rival->whole);
}

static bool is_left_out(const TcAlignment *a, const TcToken *known, const TcToken *near)
{
    return !tc_span_find(tc_span_clause(a->said, near), known) && !tc_alignment_retelling(a, known);
}

static bool displaces(const TcAlignment *a, const TcToken *said, const TcToken *rival)
{
    bool of_one_kind = tc_grammar_of_one_kind(said, rival) ||
                       tc_grammar_of_one_kind(tc_alignment_source(a, said), rival);
    if (!of_one_kind && !(tc_grammar_is_weighty(said) && tc_grammar_is_weighty(rival)))
        return false;
    return tc_alignment_advantage(a, said, rival) >
               (of_one_kind ? MARGIN_OF_LITERALS : MARGIN_OF_WORDS) &&
           tc_token_is_term(rival) && is_left_out(a, rival, said);
}

char *tc_check_substitutions(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!tc_alignment_source(a, token))
            continue;
        for (const TcToken *rival = a->evidence.first; rival < a->evidence.end; rival++)
            if (displaces(a, token, rival))
                return stands_for(token, rival);
    }
    return NULL;
}

static bool is_beside(const TcAlignment *a, const TcToken *said, const TcToken *known, int step)
{
    const TcToken *ours = tc_span_neighbour(tc_span_clause(a->said, said), said, step);
    const TcToken *theirs = tc_span_neighbour(tc_span_clause(a->evidence, known), known, step);
    if (!ours || !theirs)
        return ours == theirs;
    return tc_tokens_agree(ours, theirs) &&
           tc_grammar_same_glue(tc_grammar_glue(said, ours), tc_grammar_glue(known, theirs));
}

static bool stands_in_for(const TcAlignment *a, const TcToken *said, const TcToken *rival)
{
    if (!tc_token_is_term(rival) || !is_beside(a, said, rival, -1))
        return false;
    bool is_unit = said[-1].classes & TC_WORD_NUMBER;
    return (is_unit || is_beside(a, said, rival, 1)) &&
           tc_alignment_fit(a, said, rival) > FIT_OF_STAND_INS &&
           tc_grammar_may_be_noun(a->evidence, rival) && is_left_out(a, rival, said);
}

char *tc_check_stand_ins(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        bool is_noun =
            token > a->said.first && token[-1].classes & (TC_WORD_ARTICLE | TC_WORD_NUMBER);
        if (!is_noun || !tc_token_is_term(token) || !(token->classes & TC_WORD_LIGHT) ||
            tc_alignment_source(a, token))
            continue;
        for (const TcToken *rival = a->evidence.first; rival < a->evidence.end; rival++)
            if (stands_in_for(a, token, rival))
                return stands_for(token, rival);
    }
    return NULL;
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

char *tc_check_grafts(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!tc_alignment_source(a, token) || !tc_grammar_is_weighty(token) ||
            !tc_grammar_may_be_noun(a->said, token))
            continue;
        for (int step = -1; step <= 1; step += 2) {
            const TcToken *rival = grafted_over(a, token, step);
            if (rival)
                return stands_for(token, rival);
        }
    }
    return NULL;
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

char *tc_check_blends(const TcAlignment *a)
{
    for (const TcToken *first = a->said.first; first < a->said.end; first++) {
        TcSpan rest = tc_span_scope(a->said, first);
        for (const TcToken *second = rest.first; second < rest.end; second++)
            if (second->place - first->place <= PHRASE_REACH && tc_grammar_is_weighty(first) &&
                tc_grammar_is_weighty(second) && are_blended(a, first, second))
                return g_strdup_printf("it joins \"%s\" and \"%s\", which its evidence keeps apart",
                                       first->whole, second->whole);
    }
    return NULL;
}
