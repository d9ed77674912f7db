/* Guesses at the part that a token plays, from the small words around it. */
#pragma once
#include "model/span.h"

/* A term that is no light word. */
bool tc_grammar_is_weighty(const TcToken *token);

/* Whether both are numbers, or both are names or identifiers. */
bool tc_grammar_of_one_kind(const TcToken *a, const TcToken *b);

bool tc_grammar_may_be_noun(TcSpan span, const TcToken *token);

/* Whether a form of "be" stands between `token` and the term before it. */
bool tc_grammar_follows_be(TcSpan span, const TcToken *token);

/* The last relation before `token` in its clause, or NULL. */
const TcToken *tc_grammar_governor(TcSpan span, const TcToken *token);

/* The last relation or form of "be" between two tokens, in either order, or NULL. */
const TcToken *tc_grammar_glue(const TcToken *a, const TcToken *b);

/* Whether two results of the functions above do one job. Two NULLs do. */
bool tc_grammar_same_glue(const TcToken *a, const TcToken *b);

/* Whether a negation comes before `token` in its clause. */
bool tc_grammar_is_negated(TcSpan span, const TcToken *token);
