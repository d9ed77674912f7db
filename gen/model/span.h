/* Runs of tokens, and ways to look about in them. */
#pragma once
#include "model/tokens.h"

typedef struct {
    const TcToken *first, *end;
} TcSpan;

TcSpan tc_span_of(const GArray *tokens);
bool tc_span_holds(TcSpan span, const TcToken *token);
bool tc_span_has_stem(TcSpan span, const TcToken *wanted);

/* The first token that agrees with `wanted`, or that is of one of `classes`; NULL if none is. */
const TcToken *tc_span_find(TcSpan span, const TcToken *wanted);
const TcToken *tc_span_find_class(TcSpan span, unsigned classes);

/* The nearest term in the same sentence, after (`step` 1) or before (-1); NULL if there is none. */
const TcToken *tc_span_neighbour(TcSpan span, const TcToken *from, int step);

/* The tokens that share the clause or the sentence of `at`, and those after it in its clause. */
TcSpan tc_span_clause(TcSpan span, const TcToken *at);
TcSpan tc_span_sentence(TcSpan span, const TcToken *at);
TcSpan tc_span_scope(TcSpan span, const TcToken *at);

/* How many terms of `span` agree with something in `other`. */
int tc_span_count_shared(TcSpan span, TcSpan other);
int tc_span_count_terms(TcSpan span);
