/* A paragraph as sentences, each with what keeps it from being quoted. */
#pragma once
#include "message/conventions.h"

typedef struct {
    char *text;
    int words;
    const char *flaw; /* why it cannot be quoted, or NULL */
    bool is_log;      /* or code */
    bool has_address; /* of the web, and has no other flaw: a page can show it */
    bool is_filler;   /* boilerplate or a repeat, on which the next sentence does not lean */
} TcSentence;

/* Splits one unwrapped paragraph into TcSentences, and judges each by itself. */
GArray *tc_paragraph_sentences(const TcConventions *conventions, const char *paragraph);

/* Whether it ends with a full stop or the like. */
bool tc_sentence_is_finished(const TcSentence *sentence);

/* Whether `text` opens with boilerplate, and is not a reference that goes on to explain. */
TcPhraseMatch tc_boilerplate_at(const TcConventions *conventions, const char *text);

/* Whether it refers to something said before it. Its first `skip` bytes are not looked at. */
bool tc_sentence_leans(const TcConventions *conventions, const char *text, size_t skip);

/* How many of the title's words `text` has, by their stems and without small ones. */
int tc_shared_words(const TcConventions *conventions, const char *title, const char *text);

/* How many of the words of `text` the title lacks, counted likewise. */
int tc_other_words(const TcConventions *conventions, const char *title, const char *text);

/* The length of the commit hash with which `text` begins, or 0. */
size_t tc_hash_length(const char *text);
