#include "model/grammar.h"

bool tc_grammar_is_weighty(const TcToken *token)
{
    return tc_token_is_term(token) && !(token->classes & TC_WORD_LIGHT);
}

bool tc_grammar_of_one_kind(const TcToken *a, const TcToken *b)
{
    unsigned names = TC_WORD_CODE | TC_WORD_NAME;
    return a->classes & b->classes & TC_WORD_NUMBER || (a->classes & names && b->classes & names);
}

bool tc_grammar_follows_be(TcSpan span, const TcToken *token)
{
    const TcToken *term = tc_span_neighbour(span, token, -1);
    TcSpan between = {term ? term : tc_span_sentence(span, token).first, token};
    return tc_span_find_class(between, TC_WORD_PASSIVE) != NULL;
}

bool tc_grammar_may_be_noun(TcSpan span, const TcToken *token)
{
    TcSpan clause = tc_span_clause(span, token);
    unsigned before = token > clause.first ? token[-1].classes : 0;
    unsigned after = token + 1 < clause.end ? token[1].classes : 0;
    if (token->classes & TC_WORD_LITERAL || before & TC_WORD_ARTICLE || after & TC_WORD_PASSIVE)
        return true;
    return !(after & TC_WORD_ARTICLE) && !(token->classes & (TC_WORD_CLAIM | TC_WORD_REMOVAL)) &&
           !tc_grammar_follows_be(span, token) && !g_str_has_suffix(token->text, "ed");
}

static const TcToken *last_of(TcSpan span, unsigned classes)
{
    for (const TcToken *token = span.end; token > span.first; token--)
        if (token[-1].classes & classes)
            return token - 1;
    return NULL;
}

const TcToken *tc_grammar_governor(TcSpan span, const TcToken *token)
{
    return last_of((TcSpan){tc_span_clause(span, token).first, token}, TC_WORD_RELATION);
}

const TcToken *tc_grammar_glue(const TcToken *a, const TcToken *b)
{
    return last_of((TcSpan){MIN(a, b), MAX(a, b)}, TC_WORD_RELATION | TC_WORD_PASSIVE);
}

bool tc_grammar_same_glue(const TcToken *a, const TcToken *b)
{
    if (!a || !b)
        return a == b;
    return a->classes & b->classes & TC_WORD_PASSIVE || tc_tokens_agree(a, b);
}

bool tc_grammar_is_negated(TcSpan span, const TcToken *token)
{
    return tc_span_find_class((TcSpan){tc_span_clause(span, token).first, token}, TC_WORD_NEGATION);
}
