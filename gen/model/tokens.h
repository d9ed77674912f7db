/* Text as the checker reads it: a row of tokens, in clauses and sentences. */
#pragma once
#include "model/english.h"

#define TC_WORD_LITERAL (TC_WORD_NUMBER | TC_WORD_CODE | TC_WORD_NAME)

/* A word, a phrase that the profile lists, a number or a piece of code. */
typedef struct {
    char *text;                 /* as typed */
    char *whole;                /* the compound of which it is a part, or `text` again */
    char *stem;                 /* of a number its digits, and of code its text in lower case */
    char *root;                 /* which words of one family share */
    char *denied_root;          /* in "unknown" that of "known"; mostly NULL */
    unsigned classes;           /* TcWordClass */
    const TcLexeme *lexeme;     /* may be NULL */
    int line, sentence, clause; /* each counts up through the text */
    int place;                  /* counts the terms and clauses before it: a measure of distance */
} TcToken;

/* The TcTokens of `text`, in which a line ends a sentence. They borrow from `english`. */
GArray *tc_tokens_read(const TcEnglish *english, const char *text);

/* More tokens, for the words inside each identifier of `tokens`. */
GArray *tc_tokens_read_parts(const TcEnglish *english, const GArray *tokens);

/* A term is a token that says something, as grammar does not. */
bool tc_token_is_term(const TcToken *token);

/* Whether two tokens are one word, or of one family. */
bool tc_tokens_match(const TcToken *a, const TcToken *b);
/* Whether they match, or are listed as alike. */
bool tc_tokens_agree(const TcToken *a, const TcToken *b);
/* Whether one is the other with a prefix that denies. */
bool tc_tokens_invert(const TcToken *a, const TcToken *b);
bool tc_tokens_oppose(const TcToken *a, const TcToken *b);
