#include "model/qualifiers.h"

static bool keeps(TcSpan said, const TcToken *qualifier)
{
    for (const TcToken *token = said.first; token < said.end; token++)
        if (tc_lexeme_keeps(token->lexeme, qualifier->lexeme))
            return true;
    return false;
}

char *tc_check_qualifiers(const TcAlignment *a)
{
    for (const TcToken *token = a->evidence.first; token < a->evidence.end; token++) {
        if (!tc_lexeme_keeps(token->lexeme, token->lexeme) || keeps(a->said, token))
            continue;
        /* "Previously, ..." and "only if ..." qualify the clause after their own. */
        bool stands_alone = tc_span_count_terms(tc_span_scope(a->evidence, token)) == 0;
        const TcToken *next = tc_span_neighbour(a->evidence, token, 1);
        const TcToken *word =
            stands_alone && next ? tc_span_clause(a->evidence, next).first : token;
        if (tc_alignment_retelling_under(a, word) &&
            tc_alignment_count(a, a->said, tc_span_clause(a->evidence, word)) >= 2)
            return g_strdup_printf("it leaves out the \"%s\" of its evidence", token->text);
    }
    return NULL;
}
