/* A set of words and phrases to look for, in any ASCII letter case and as whole words. A search
 * costs the same however many there are. Threads may share a set that nobody adds to. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef struct TcPhrases TcPhrases;

TcPhrases *tc_phrases_new_empty(void);
void tc_phrases_free(TcPhrases *phrases);

/* A last "*" lets the word go on: "crash*" finds "crashes". `label` is above 0, and replaces that
 * of an equal phrase. */
void tc_phrases_add(TcPhrases *phrases, const char *phrase, int label);

typedef struct {
    const char *start, *end;
    int label; /* 0 if nothing was found */
} TcPhraseMatch;

/* The longest phrase with which `text` begins. */
TcPhraseMatch tc_phrases_at(const TcPhrases *phrases, const char *text);
/* The same, of at most `length` bytes. */
TcPhraseMatch tc_phrases_within(const TcPhrases *phrases, const char *text, size_t length);
/* The first phrase anywhere in `text`. */
TcPhraseMatch tc_phrases_find(const TcPhrases *phrases, const char *text);
/* The label of the phrase that is exactly the first `length` bytes of `text`, or 0. */
int tc_phrases_label(const TcPhrases *phrases, const char *text, size_t length);

static inline bool tc_is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}

static inline bool tc_ends_with_any(const char *text, const char *marks)
{
    return *text && strchr(marks, text[strlen(text) - 1]);
}
