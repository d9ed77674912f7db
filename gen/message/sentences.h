/* A paragraph as sentences, each with what keeps it from being quoted. */
#pragma once
#include "message/conventions.h"

typedef struct {
    char *text;
    int words;
    const char *flaw; /* why it cannot be quoted, or NULL */
    bool leads_in;    /* its only flaw is that it ends in a colon, or in a word such as "because" */
    bool is_filler;   /* boilerplate or a repeat, on which the next sentence does not lean */
} TcSentence;

/* Splits one unwrapped paragraph into TcSentences, and judges each by itself. */
GArray *tc_paragraph_sentences(const TcConventions *conventions, const char *paragraph);

/* Whether it ends with a full stop or the like. */
bool tc_sentence_is_finished(const TcSentence *sentence);

/* The length of the commit hash with which `text` begins, or 0. */
size_t tc_hash_length(const char *text);
