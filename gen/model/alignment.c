#include "model/alignment.h"
#include <stdlib.h>

/* In places: a term further off says nothing of where a word belongs. */
#define HORIZON 12
/* The worth of a neighbour that has changed sides, as a passive makes it do. */
#define OTHER_SIDE 0.5
/* What the word itself has over a like word that fits as well. */
#define SAME_WORD 0.6
/* A word that fits its source worse than this is in both texts by chance. */
#define CHANCE_FIT 0.3
/* So many terms of what a word governs are a retelling of it, even without the first. */
#define TERMS_THAT_RETELL 3

/* How near a token of the evidence is to the nearest source of some said term, on each side. */
typedef struct {
    double before, after;
} Nearness;

static double nearness(const TcToken *a, const TcToken *b)
{
    if (!a || a->sentence != b->sentence)
        return 0;
    int distance = MAX(abs(a->place - b->place), 1);
    return distance > HORIZON ? 0 : 2.0 / (distance + 1);
}

static bool may_retell(const TcToken *said, const TcToken *known)
{
    return tc_tokens_agree(said, known) ||
           (tc_token_is_term(known) && tc_tokens_invert(said, known));
}

static void measure(TcSpan evidence, const TcToken *term, Nearness *near)
{
    const TcToken *last = NULL;
    for (const TcToken *known = evidence.first; known < evidence.end; known++) {
        near[known - evidence.first] = (Nearness){nearness(last, known), 0};
        if (!may_retell(term, known))
            continue;
        for (const TcToken *earlier = last ? last : evidence.first; earlier < known; earlier++)
            near[earlier - evidence.first].after = nearness(known, earlier);
        last = known;
    }
}

static double *fits_of(const TcAlignment *a, const TcToken *said)
{
    return a->fits + (said - a->said.first) * (a->evidence.end - a->evidence.first);
}

/* Adds what `term` says of the places where its neighbours fit. */
static void add_fits(TcAlignment *a, const TcToken *term)
{
    ptrdiff_t count = a->evidence.end - a->evidence.first;
    g_autofree Nearness *near = g_new0(Nearness, count);
    measure(a->evidence, term, near);
    for (const TcToken *said = a->said.first; said < a->said.end; said++) {
        double weight = said == term ? 0 : nearness(term, said);
        double *fits = fits_of(a, said);
        for (ptrdiff_t i = 0; weight > 0 && i < count; i++) {
            double same = term < said ? near[i].before : near[i].after;
            double other = term < said ? near[i].after : near[i].before;
            fits[i] += weight * MAX(same, other * OTHER_SIDE);
        }
    }
}

static const TcToken *best_source(const TcAlignment *a, const TcToken *said)
{
    const TcToken *best = NULL;
    double most = -1;
    for (const TcToken *known = a->evidence.first; known < a->evidence.end; known++) {
        if (!may_retell(said, known))
            continue;
        double worth =
            tc_alignment_fit(a, said, known) + (tc_tokens_match(said, known) ? SAME_WORD : 0);
        if (worth > most) {
            best = known;
            most = worth;
        }
    }
    return best;
}

TcAlignment *tc_alignment_new(TcSpan said, TcSpan evidence, TcSpan parts, const char *evidence_text)
{
    size_t count = said.end - said.first;
    TcAlignment *a = g_new(TcAlignment, 1);
    *a = (TcAlignment){evidence_text,
                       said,
                       evidence,
                       parts,
                       g_new0(double, count *(evidence.end - evidence.first) + 1),
                       g_new0(const TcToken *, count),
                       g_new(bool, evidence.end - evidence.first)};
    for (const TcToken *token = said.first; token < said.end; token++)
        if (tc_token_is_term(token))
            add_fits(a, token);
    for (const TcToken *token = said.first; token < said.end; token++)
        if (tc_token_is_term(token))
            a->sources[token - said.first] = best_source(a, token);
    for (const TcToken *known = evidence.first; known < evidence.end; known++)
        a->omitted[known - evidence.first] = tc_token_is_term(known) &&
                                             !tc_span_find(said, known) &&
                                             !tc_alignment_retelling(a, known);
    return a;
}

void tc_alignment_free(TcAlignment *alignment)
{
    g_free(alignment->fits);
    g_free((void *)alignment->sources);
    g_free(alignment->omitted);
    g_free(alignment);
}

double tc_alignment_fit(const TcAlignment *a, const TcToken *said, const TcToken *known)
{
    return fits_of(a, said)[known - a->evidence.first];
}

const TcToken *tc_alignment_source(const TcAlignment *a, const TcToken *said)
{
    return a->sources[said - a->said.first];
}

double tc_alignment_advantage(const TcAlignment *a, const TcToken *said, const TcToken *rival)
{
    return tc_alignment_fit(a, said, rival) -
           tc_alignment_fit(a, said, tc_alignment_source(a, said));
}

const TcToken *tc_alignment_retelling(const TcAlignment *a, const TcToken *known)
{
    for (const TcToken *said = a->said.first; said < a->said.end; said++)
        if (known && tc_alignment_source(a, said) == known)
            return said;
    return NULL;
}

bool tc_alignment_omits(const TcAlignment *a, const TcToken *known)
{
    return a->omitted[known - a->evidence.first];
}

int tc_alignment_count(const TcAlignment *a, TcSpan said, TcSpan known)
{
    int count = 0;
    for (const TcToken *token = said.first; token < said.end; token++)
        count += tc_span_holds(known, tc_alignment_source(a, token));
    return count;
}

bool tc_alignment_retells(const TcAlignment *a, TcSpan said, TcSpan known)
{
    return tc_alignment_count(a, said, known) * 2 > tc_alignment_count(a, said, a->evidence);
}

const TcToken *tc_alignment_retelling_under(const TcAlignment *a, const TcToken *word)
{
    TcSpan scope = tc_span_scope(a->evidence, word);
    const TcToken *head = tc_span_neighbour(a->evidence, word, 1);
    const TcToken *said = tc_span_holds(scope, head) ? tc_alignment_retelling(a, head) : NULL;
    if (said && tc_alignment_fit(a, said, head) < CHANCE_FIT)
        said = NULL;
    int retold = tc_alignment_count(a, a->said, scope);
    bool is_most = retold >= 2 && retold * 2 > tc_span_count_terms(scope);
    if (said || (retold < TERMS_THAT_RETELL && !is_most))
        return said;
    for (const TcToken *known = scope.first; !said; known++)
        said = tc_alignment_retelling(a, known);
    return said;
}
