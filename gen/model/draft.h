/* Asks a model for sentences about numbered evidence, and keeps those that the checker passes. */
#pragma once
#include "model/english.h"
#include "model/model.h"

#define TC_MAX_PIECE_BYTES 500
/* How the source of a piece of a diff begins. */
#define TC_DIFF_SOURCE "diff of "

/* A part of the answer: the dek, the key points, a title. */
typedef struct {
    const char *name;
    int most; /* sentences */
    int max_words;
    bool is_phrase;     /* a title or goal, which needs no full stop and may echo a sentence */
    bool is_required;   /* without it, no other part is used */
    bool retells_title; /* it says what changed, as only the first piece is known to */
} TcDraftPart;

typedef struct {
    const char *template;     /* of the instructions */
    const TcDraftPart *parts; /* ends in one with no name */
    int least;                /* with fewer sentences left than this, none is used */
    const char *example;      /* a template of evidence, whose last line is its answer; or NULL */
} TcDraftForm;

/* Adds {"n", "source", "text"} to the list `evidence`, if it fits in what is left of `*budget`,
 * which is in bytes. What does not fit uses it up, so that the evidence has no hole. A long text
 * becomes several pieces, each of whole sentences where it can. */
void tc_evidence_add(cJSON *evidence, const char *source, const char *text, int *budget);

/* Whether a sentence of a draft cites this piece of evidence. */
bool tc_sentence_cites(const cJSON *sentence, const cJSON *piece);

typedef struct {
    TcModel *model;
    const TcEnglish *english;
    const TcTemplates *templates;
    const cJSON *globals;
} TcDrafter;

/* Asks for an answer of the form {PART: [{"cites": [1], "text": ""}]}, checks it, and gives
 * {"sentences": [{"part", "text", "cites"}], "evidence": [the pieces that they cite],
 *  "dropped": [{"part", "text", "reason"}]}.
 * Evidence that gives orders is not sent, and gives a draft with no sentences.
 * `*draft` is NULL if the model did not answer. Fails only for a template's mistake. */
bool tc_draft_ask(const TcDrafter *drafter, const TcDraftForm *form, const cJSON *evidence,
                  cJSON **draft, GError **error);
