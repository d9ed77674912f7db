/* What a commit's own message says about holding it back, by the profile's holds.ini. */
#pragma once
#include "history/history.h"
#include "profile/profile.h"
#include "record/holds.h"

typedef struct {
    GRegex *embargo, *no_embargo, *follows;
} TcHoldWords;

bool tc_hold_words_load(TcHoldWords *words, const TcProfile *profile, GError **error);
void tc_hold_words_clear(TcHoldWords *words);

/* TC_HELD_SKIPPED, TC_HELD_EMBARGOED or TC_NOT_HELD. */
TcHoldReason tc_hold_words_ask(const TcHoldWords *words, const TcNode *node);

/* Appends to `found` the TcHolds of the changes that `node` repeats, reverts, relands or picks. */
void tc_hold_words_follow(const TcHoldWords *words, const TcHolds *holds, const TcNode *node,
                          GPtrArray *found);

/* Whether a commit of a release's own branch is held back. */
bool tc_holds_back_released(const TcHoldWords *words, const TcHolds *holds, const TcNode *node);

/* A message's subject as a revert would quote it. The caller frees it. */
char *tc_quotable_subject(const char *message);
