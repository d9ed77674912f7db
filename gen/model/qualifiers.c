#include "model/qualifiers.h"

/* So many terms of a clause are a retelling of it. */
#define TERMS_THAT_RETELL 2

static bool keeps(TcSpan said, const TcToken *qualifier)
{
    for (const TcToken *token = said.first; token < said.end; token++)
        if (tc_lexeme_keeps(token->lexeme, qualifier->lexeme))
            return true;
    return false;
}

void tc_doubt_qualifiers(const TcAlignment *a, TcDoubts *doubts)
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
            tc_alignment_count(a, a->said, tc_span_clause(a->evidence, word)) >= TERMS_THAT_RETELL)
            tc_doubts_raise(doubts, TC_SIGN_LOST_QUALIFIER, 1,
                            "it leaves out the \"%s\" of its evidence", token->text);
    }
}

void tc_doubt_omissions(const TcAlignment *a, TcDoubts *doubts)
{
    int terms = 0;
    int omitted = 0;
    for (const TcToken *known = a->evidence.first; known < a->evidence.end;) {
        TcSpan clause = tc_span_clause(a->evidence, known);
        known = clause.end;
        if (tc_alignment_count(a, a->said, clause) < TERMS_THAT_RETELL)
            continue;
        terms += tc_span_count_terms(clause);
        for (const TcToken *token = clause.first; token < clause.end; token++)
            omitted += tc_alignment_omits(a, token);
    }
    tc_doubts_raise(doubts, TC_SIGN_OMISSION, (double)omitted / MAX(terms, 1),
                    "it leaves out much of what it retells");
}
