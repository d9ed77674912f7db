/* The checker's knowledge of English, from the profile's checker.ini. Threads may share it. */
#pragma once
#include "model/doubts.h"
#include "profile/profile.h"

/* Those before TC_WORD_CLAIM are the keys of [words], where checker.ini explains them. */
typedef enum {
    TC_WORD_PLAIN = 1 << 0,
    TC_WORD_LIGHT = 1 << 1,
    TC_WORD_NEGATION = 1 << 2,
    TC_WORD_REMOVAL = 1 << 3,
    TC_WORD_RELATION = 1 << 4,
    TC_WORD_JOINT = 1 << 5,
    TC_WORD_CONTRAST = 1 << 6,
    TC_WORD_REASON = 1 << 7,
    TC_WORD_RESULT = 1 << 8,
    TC_WORD_EXTENT = 1 << 9,
    TC_WORD_PASSIVE = 1 << 10,
    TC_WORD_AGENT = 1 << 11,
    TC_WORD_ARTICLE = 1 << 12,
    TC_WORD_PAST = 1 << 13,
    TC_WORD_CHANGE = 1 << 14,
    TC_WORD_FORMER = 1 << 15,
    TC_WORD_LATTER = 1 << 16,
    TC_WORD_ORDER = 1 << 17,
    TC_WORD_POINTER = 1 << 18,
    TC_WORD_CLAIM = 1 << 19, /* a benefit, harm or extent, which evidence must claim too */
    TC_WORD_NUMBER = 1 << 20,
    TC_WORD_CODE = 1 << 21, /* an identifier, path, option or link, or anything in backticks */
    TC_WORD_NAME = 1 << 22, /* has a capital, and does not start its sentence */
} TcWordClass;

/* What the lists say of one word or phrase. The arrays hold ints, each the number of a list. */
typedef struct {
    unsigned classes; /* TcWordClass */
    GArray *senses;   /* the lists of like words that hold it */
    GArray *sides;    /* its sides of opposites, where `side ^ 1` is the other */
    GArray *hedges;   /* the lists of qualifiers that it belongs to */
    GArray *keeps;    /* those that it can retell */
    char *base;       /* the stem of which it is an irregular form, or a number's digits; or NULL */
} TcLexeme;

typedef struct TcEnglish TcEnglish;

TcEnglish *tc_english_load(const TcProfile *profile, GError **error);
void tc_english_free(TcEnglish *english);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcEnglish, tc_english_free)

const TcDoubtWeights *tc_english_weights(const TcEnglish *english);

/* The lexeme for `stems`, as tc_words_of() gives them. NULL if no list holds them. */
const TcLexeme *tc_english_find(const TcEnglish *english, const char *stems);

/* `stem` without the endings that make one word of another, so that "allocate" and "allocation"
 * have one root. The caller frees it. */
char *tc_english_root(const TcEnglish *english, const char *stem);

/* The "known" in "unknown", or NULL if `word` has no prefix that denies. */
const char *tc_english_after_prefix(const TcEnglish *english, const char *word);

/* In these three, either lexeme may be NULL. */
bool tc_lexemes_alike(const TcLexeme *a, const TcLexeme *b);
bool tc_lexemes_oppose(const TcLexeme *a, const TcLexeme *b);
/* Whether `word` can retell `qualifier`, as "can" does "may". */
bool tc_lexeme_keeps(const TcLexeme *word, const TcLexeme *qualifier);
