/* A model's sentences with the passages that support them, and how front matter keeps them. */
#pragma once
#include "base/json.h"
#include "model/evidence.h"

typedef struct {
    char *part;  /* "dek", "story", ... */
    char *topic; /* the story or category that it is on, or NULL */
    char *text;
    GPtrArray *passages; /* TcPiece; none if it claims nothing */
    char *fault;         /* why it is dropped, or NULL */
    bool leans;          /* it cannot be understood without the sentence before it */
} TcClaim;

TcClaim *tc_claim_new(const char *part, const char *topic, const char *text);
void tc_claim_free(void *data);

/* Gives it a fault, unless it has one. */
void tc_claim_refuse(TcClaim *claim, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether it belongs to this part and topic. */
bool tc_claim_is_of(const TcClaim *claim, const char *part, const char *topic);

typedef struct {
    GPtrArray *kept;    /* TcClaim */
    GPtrArray *dropped; /* TcClaim; known only of a draft that was just made */
    int dropped_count;
    char *writer, *judge; /* the models' names; the word checker of 1.0.0 left no judge */
    char *stamp;          /* of the question that it answers */
    GPtrArray *basis;     /* char: a mark of each story that the writer saw */
} TcDraft;

TcDraft *tc_draft_new(void);
void tc_draft_free(TcDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcDraft, tc_draft_free)

/* The sentences of one part, joined; NULL if it has none. The caller frees it. */
char *tc_draft_text(const TcDraft *draft, const char *part, const char *topic);

/* What is kept under `model`. Of dropped sentences, which are unsupported, it holds a count. */
cJSON *tc_draft_to_json(const TcDraft *draft);
TcDraft *tc_draft_from_json(const cJSON *record);
