#include "model/support.h"
#include <string.h>

#define MIN_SUPPORTED_TERMS 2
/* A sentence with no more traced terms than this has the least room for other doubts. */
#define FEW_TERMS 5
/* The strength of a new phrase of two words, where one of three has 1. */
#define ONLY_A_PAIR 0.5

/* As a whole word: 1.2 is not in 1.2.3, nor `size` in `max_size`. */
static bool holds_literal(const char *text, const char *literal)
{
    size_t length = strlen(literal);
    for (const char *at = strcasestr(text, literal); at; at = strcasestr(at + 1, literal)) {
        const char *end = at + length;
        bool runs_on =
            g_ascii_isalnum(*end) || *end == '_' ||
            (g_ascii_isdigit(end[-1]) && *end && strchr(".,", *end) && g_ascii_isdigit(end[1])) ||
            (g_ascii_isdigit(*literal) && *end == '%');
        bool follows = at > text && (g_ascii_isalnum(at[-1]) || at[-1] == '_' ||
                                     (g_ascii_isdigit(*at) && strchr(".,#", at[-1])));
        if (!runs_on && !follows)
            return true;
    }
    return false;
}

static bool has_literal(const TcAlignment *a, const TcToken *token)
{
    if (token->classes & TC_WORD_CODE && !g_str_equal(token->text, token->whole) &&
        !g_ascii_isdigit(*token->whole) && !holds_literal(a->evidence_text, token->whole))
        return false;
    return tc_span_has_stem(a->evidence, token) || holds_literal(a->evidence_text, token->text) ||
           (token->classes & TC_WORD_NAME && tc_span_has_stem(a->parts, token));
}

char *tc_check_literals(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++)
        if (token->classes & TC_WORD_LITERAL && tc_token_is_term(token) && !has_literal(a, token))
            return g_strdup_printf("its evidence lacks the %s \"%s\"",
                                   token->classes & TC_WORD_NUMBER ? "number" : "name",
                                   token->whole);
    return NULL;
}

/* Whether two tokens of `span` in a row spell `word`, as "call sites" does "callsites". */
static bool spell(TcSpan span, const TcToken *word)
{
    for (const TcToken *token = span.first; token + 1 < span.end; token++) {
        size_t length = strlen(token->text);
        if (g_ascii_strncasecmp(word->stem, token->text, length) == 0 &&
            g_str_equal(word->stem + length, token[1].stem))
            return true;
    }
    return false;
}

static bool is_supported(const TcAlignment *a, const TcToken *token)
{
    if (token->classes & TC_WORD_LITERAL || tc_alignment_source(a, token) ||
        tc_span_find(a->parts, token) || spell(a->evidence, token))
        return true;
    TcSpan pairs = {token - (token > a->said.first), token + MIN(2, a->said.end - token)};
    for (const TcToken *known = a->evidence.first; known < a->evidence.end; known++)
        if (spell(pairs, known))
            return true;
    return false;
}

static bool is_new(const TcAlignment *a, const TcToken *token)
{
    return token && tc_token_is_term(token) && !is_supported(a, token);
}

char *tc_check_claims(const TcAlignment *a)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++)
        if (token->classes & TC_WORD_CLAIM && is_new(a, token))
            return g_strdup_printf("its evidence does not claim \"%s\"", token->text);
    return NULL;
}

char *tc_check_words(const TcAlignment *a)
{
    int new_words = 0;
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        if (!is_new(a, token))
            continue;
        /* A new removal is left to tc_doubt_added_denials(). */
        if (!(token->classes & (TC_WORD_LIGHT | TC_WORD_REMOVAL)))
            return g_strdup_printf("it shares too little with its evidence, which lacks \"%s\"",
                                   token->text);
        new_words++;
    }
    int supported = tc_span_count_terms(a->said) - new_words;
    if (supported < MAX(MIN_SUPPORTED_TERMS, new_words))
        return g_strdup("it shares too little with its evidence");
    return NULL;
}

void tc_doubt_few_words(const TcAlignment *a, TcDoubts *doubts)
{
    int traced = tc_alignment_count(a, a->said, a->evidence);
    tc_doubts_raise(doubts, TC_SIGN_FEW_WORDS, (double)FEW_TERMS / MAX(traced, 1),
                    "it shares too little with its evidence");
}

void tc_doubt_new_phrases(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        const TcToken *next = tc_span_neighbour(a->said, token, 1);
        if (!is_new(a, token) || !is_new(a, next))
            continue;
        double strength = is_new(a, tc_span_neighbour(a->said, next, 1)) ? 1 : ONLY_A_PAIR;
        tc_doubts_raise(doubts, TC_SIGN_NEW_PHRASE, strength,
                        "its evidence has neither \"%s\" nor \"%s\"", token->text, next->text);
    }
}

void tc_doubt_extents(const TcAlignment *a, TcDoubts *doubts)
{
    for (const TcToken *token = a->said.first; token < a->said.end; token++) {
        const TcToken *source = tc_alignment_source(a, token);
        if (!(token->classes & TC_WORD_EXTENT) || !source)
            continue;
        TcSpan ours = tc_span_clause(a->said, token);
        TcSpan theirs = tc_span_clause(a->evidence, source);
        const TcToken *next = tc_span_neighbour(a->said, token, 1);
        if (next && tc_span_count_shared(ours, theirs) < 2 && !tc_span_find(theirs, next))
            tc_doubts_raise(doubts, TC_SIGN_MOVED_EXTENT, 1,
                            "its evidence does not say \"%s\" of \"%s\"", token->text, next->text);
    }
}
