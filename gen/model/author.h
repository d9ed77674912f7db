/* Has a model write freely, verifies what it wrote, and lets it mend that once. */
#pragma once
#include "model/draft.h"
#include "model/prompts.h"

typedef enum {
    TC_PART_PARAGRAPH,
    TC_PART_LIST,   /* of sentences that each stand alone */
    TC_PART_PHRASE, /* a title or a goal */
    TC_PART_PATTER, /* a host's paragraph, which may draw on any topic and may claim nothing */
} TcPartShape;

/* A part of the answer: the dek, a story, a title. */
typedef struct {
    const char *name;
    TcPartShape shape;
    int most; /* sentences */
    int max_words;
    bool is_required; /* without it, no other part is used */
    char *topic;      /* or NULL */
    int number;       /* among the parts of this name, from 1; 0 if it has no topic */
} TcAnswerPart;

/* What a model is asked to write, and from what. */
typedef struct {
    const char *template; /* of the instructions */
    cJSON *view;          /* for that template */
    GArray *parts;        /* TcAnswerPart */
    TcEvidence *evidence;
    bool (*can_be_said)(const char *sentence); /* NULL for text that is not spoken */
} TcCommission;

TcCommission *tc_commission_new(const char *template, int budget);
void tc_commission_free(TcCommission *commission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcCommission, tc_commission_free)

/* Copies `part`, with this topic, which may be NULL. */
void tc_commission_add(TcCommission *commission, const TcAnswerPart *part, const char *topic);

/* How many commissions `requests` are sure to be enough for. */
int tc_author_capacity(int requests);

/* `*draft` is NULL if the writer or the judge did not answer. Fails only for a template's mistake.
 * Threads may share the prompter. */
bool tc_author_write(const TcPrompter *prompter, const TcCommission *commission, TcDraft **draft,
                     GError **error);
