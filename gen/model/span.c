#include "model/span.h"

TcSpan tc_span_of(const GArray *tokens)
{
    const TcToken *first = (const TcToken *)(void *)tokens->data;
    return (TcSpan){first, first ? first + tokens->len : NULL};
}

bool tc_span_holds(TcSpan span, const TcToken *token)
{
    return token && token >= span.first && token < span.end;
}

bool tc_span_has_stem(TcSpan span, const TcToken *wanted)
{
    for (const TcToken *token = span.first; token < span.end; token++)
        if (g_str_equal(token->stem, wanted->stem))
            return true;
    return false;
}

const TcToken *tc_span_find(TcSpan span, const TcToken *wanted)
{
    for (const TcToken *token = span.first; token < span.end; token++)
        if (tc_tokens_agree(token, wanted))
            return token;
    return NULL;
}

const TcToken *tc_span_find_class(TcSpan span, unsigned classes)
{
    for (const TcToken *token = span.first; token < span.end; token++)
        if (token->classes & classes)
            return token;
    return NULL;
}

const TcToken *tc_span_neighbour(TcSpan span, const TcToken *from, int step)
{
    for (ptrdiff_t i = from - span.first + step; i >= 0 && i < span.end - span.first; i += step) {
        const TcToken *token = span.first + i;
        if (token->sentence != from->sentence)
            break;
        if (tc_token_is_term(token))
            return token;
    }
    return NULL;
}

TcSpan tc_span_clause(TcSpan span, const TcToken *at)
{
    TcSpan clause = {at, at};
    while (clause.first > span.first && clause.first[-1].clause == at->clause)
        clause.first--;
    while (clause.end < span.end && clause.end->clause == at->clause)
        clause.end++;
    return clause;
}

TcSpan tc_span_sentence(TcSpan span, const TcToken *at)
{
    TcSpan sentence = {at, at};
    while (sentence.first > span.first && sentence.first[-1].sentence == at->sentence)
        sentence.first--;
    while (sentence.end < span.end && sentence.end->sentence == at->sentence)
        sentence.end++;
    return sentence;
}

TcSpan tc_span_scope(TcSpan span, const TcToken *at)
{
    return (TcSpan){at + 1, tc_span_clause(span, at).end};
}

int tc_span_count_shared(TcSpan span, TcSpan other)
{
    int count = 0;
    for (const TcToken *token = span.first; token < span.end; token++)
        count += tc_token_is_term(token) && tc_span_find(other, token);
    return count;
}

int tc_span_count_terms(TcSpan span)
{
    int count = 0;
    for (const TcToken *token = span.first; token < span.end; token++)
        count += tc_token_is_term(token);
    return count;
}
