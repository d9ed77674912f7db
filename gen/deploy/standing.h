/* Where a record stands: how far it reaches, and a mark for each thing that people decided in it.
 * The pages branch keeps that of the record that it was made from, so that an older one, or one
 * that was made afresh, cannot replace it. */
#pragma once
#include "content/publication.h"

/* One line, for the caller to free. */
char *tc_standing_of(const TcPublication *publication, GError **error);

/* What the site would lose if the record, which stands at `ours`, replaced the one that stood at
 * `live`: words for a message, or NULL. */
const char *tc_standing_loss(const TcPublication *publication, const char *ours, const char *live);

/* Notes in the record that it is the deployed one, and so may take back what it had. */
bool tc_standing_note_deployed(const TcPublication *publication, const char *ours, GError **error);

/* A command cannot be asked what is live, so the record notes the newest episode that it was given
 * with audio. The caller frees the key that it gets, which is NULL if there is none. */
bool tc_standing_note_audio(const TcPublication *publication, const char *key, GError **error);
char *tc_standing_audio(const TcPublication *publication);
