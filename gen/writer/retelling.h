/* What the files of the model writer share: getting a draft, or using again the one that a page
 * keeps. A record is a checked draft (see model/draft.h) with the model's `name` and a `stamp`. */
#pragma once
#include "model/draft.h"
#include "writer/retell.h"

typedef struct {
    cJSON *record;  /* NULL if there is none */
    cJSON *dropped; /* the draft's list, if it was made just now; else NULL */
    bool is_due;    /* a model is set, and has not answered about this evidence */
} TcRetelling;

void tc_retelling_clear(TcRetelling *retelling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcRetelling, tc_retelling_clear)

/* Keeps `stored` (which may be NULL) if it answers this very evidence, or if no newer answer can be
 * had. `evidence` is NULL when no model is set. */
bool tc_retelling_get(const TcReteller *reteller, const TcDraftForm *form, const cJSON *evidence,
                      const cJSON *stored, bool may_ask, TcRetelling *retelling, GError **error);

/* Sets `*record` to the `model` of an unedited page, or to NULL. A redaction voids it. */
bool tc_retelling_read(const TcReteller *reteller, const TcEntry *entry, cJSON **record,
                       GError **error);

/* `record` if all that it cites is still among `evidence`; else NULL. */
const cJSON *tc_record_if_current(const cJSON *record, const cJSON *evidence);

/* The sentences of one part of a record, joined; NULL if it has none. The caller frees it. */
char *tc_record_text(const cJSON *record, const char *part);

/* Adds a sentence of `record`, with its evidence, to those that the page will list. */
void tc_view_add_sentence(cJSON *view, const cJSON *record, const cJSON *sentence);
void tc_view_add_sentences(cJSON *view, const cJSON *record);

/* The object `model` of a view, which is made if it is absent. */
cJSON *tc_view_retelling(cJSON *view);
