/* What the model's texts share: getting a draft, or using again the one that a page keeps, and
 * putting it into a view. */
#pragma once
#include "model/author.h"
#include "writer/retell.h"

typedef struct {
    TcDraft *draft; /* or NULL */
    bool is_new;    /* the model was asked just now */
    bool is_due;    /* the page lacks the model */
} TcRetelling;

void tc_retelling_clear(TcRetelling *retelling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcRetelling, tc_retelling_clear)

/* Starts from the page of `entry`, which may be NULL. An edit or a redaction voids its draft. */
bool tc_retelling_recall(const TcReteller *reteller, const TcEntry *entry, TcRetelling *retelling,
                         GError **error);

/* With a model set: keeps the draft if it answers this very commission, or if no newer text can be
 * had. A new draft gets a copy of `basis`, which may be NULL. */
bool tc_retelling_renew(const TcReteller *reteller, const TcCommission *commission,
                        const GPtrArray *basis, bool may_ask, TcRetelling *retelling,
                        GError **error);

/* Puts the draft and `is_due` under `model` in `view`, and returns that object. */
cJSON *tc_view_retelling(cJSON *view, const TcRetelling *retelling);

/* The text of one part of `draft`, which may be NULL; NULL if there is none. Its sentences join
 * those that `model`, from tc_view_retelling, lists with their evidence. The caller frees it. */
char *tc_view_use_part(cJSON *model, const TcDraft *draft, const char *part, const char *topic);
