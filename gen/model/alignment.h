/* A sentence laid beside its evidence: where each of its terms came from. The checker's rules all
 * look at this. */
#pragma once
#include "model/span.h"

typedef struct {
    const char *evidence_text;
    TcSpan said, evidence;
    TcSpan parts;            /* the words inside the evidence's identifiers */
    double *fits;            /* see tc_alignment_fit() */
    const TcToken **sources; /* see tc_alignment_source() */
    bool *omitted;           /* see tc_alignment_omits() */
} TcAlignment;

/* Borrows its arguments. Time grows with the tokens of `said` times those of `evidence`. */
TcAlignment *tc_alignment_new(TcSpan said, TcSpan evidence, TcSpan parts,
                              const char *evidence_text);
void tc_alignment_free(TcAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcAlignment, tc_alignment_free)

/* How alike the surroundings of a said token and of one in the evidence are, whatever the two are
 * themselves. Each shared neighbour adds 1, or less if it is further off or on the other side. */
double tc_alignment_fit(const TcAlignment *a, const TcToken *said, const TcToken *known);

/* The token of the evidence that a said term retells: of those that agree with it or invert it,
 * the one that fits best. NULL for grammar and for a new word. */
const TcToken *tc_alignment_source(const TcAlignment *a, const TcToken *said);

/* How much better `rival` fits the place of `said`, which has a source, than that source does. */
double tc_alignment_advantage(const TcAlignment *a, const TcToken *said, const TcToken *rival);

/* The first said term whose source is `known`, or NULL. */
const TcToken *tc_alignment_retelling(const TcAlignment *a, const TcToken *known);

/* Whether `known` is a term that nothing in the sentence retells or agrees with. */
bool tc_alignment_omits(const TcAlignment *a, const TcToken *known);

/* How many terms of `said` have their source in `known`. */
int tc_alignment_count(const TcAlignment *a, TcSpan said, TcSpan known);
/* Whether most of those that have a source have it there. */
bool tc_alignment_retells(const TcAlignment *a, TcSpan said, TcSpan known);

/* A said term that retells what `word` governs in the evidence, or NULL if that is left out. */
const TcToken *tc_alignment_retelling_under(const TcAlignment *a, const TcToken *word);
