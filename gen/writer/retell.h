/* The optional model writer's part in the write stage: see docs/model.md. What a model once wrote
 * is kept in a page's front matter, under `model`, and is used again with or without a model. With
 * neither a model nor such text, these cost a look at the catalog. A model's failure is a warning,
 * and never theirs. Threads may share a reteller. */
#pragma once
#include "content/publication.h"
#include "editor/editor.h"
#include "model/prompts.h"
#include "store/store.h"

/* All is borrowed. */
typedef struct {
    const TcPublication *publication;
    TcStore *store;
    const TcEditor *editor;
    TcPrompter prompter; /* without a model or checks, unless [model] is set */
} TcReteller;

/* What the model does about a commit that it has not answered about. */
typedef enum {
    TC_MODEL_WAITS,    /* a later run may ask: the page lacks the model */
    TC_MODEL_PASSES,   /* it is never asked */
    TC_MODEL_ASKS,     /* it is asked now */
    TC_MODEL_PREVIEWS, /* it is asked now, and nothing is stored */
} TcModelTurn;

/* Whether a model is set, and the commit's page holds no answer about this evidence. */
bool tc_retell_awaits(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive);

/* Called with a commit's view before it is rendered. Puts the model's text into it and into the
 * story's dek. `reasons` may be NULL. */
bool tc_retell_commit(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive,
                      TcModelTurn turn, cJSON *view, GPtrArray *reasons, GError **error);

/* Completes the page that was made from a retold view: its record, its title and its evidence. */
bool tc_retell_finish(const TcReteller *reteller, const cJSON *view, TcPage *page, GError **error);

/* How many more texts this run is sure to have the requests for. */
int tc_retell_capacity(const TcReteller *reteller);

/* How many texts to work on side by side. */
int tc_retell_jobs(const TcReteller *reteller);

/* Whether a report or a release lacks the model, and this run can ask one. */
bool tc_retell_is_due(const TcReteller *reteller, const TcEntry *entry);

bool tc_entry_lacks_model(const TcEntry *entry);
void tc_front_set_lacks_model(cJSON *front, bool lacks);
