/* What the model is told of a commit. The most telling comes first, so that a small budget loses
 * the least. */
#pragma once
#include "writer/retell.h"

/* All that the editor has, with the hunks that matter. Fails only for a template's mistake. */
bool tc_brief_commit(const TcReteller *reteller, const TcDive *dive, TcEvidence *evidence,
                     GError **error);

/* At most `most` bytes on one story among others, without its diff. Of a page that a person
 * corrected, it gives only what that page says. */
bool tc_brief_story(const TcReteller *reteller, const TcStory *story, const char *topic, int most,
                    TcEvidence *evidence, GError **error);

/* "#412", or else its short hash. The caller frees it. */
char *tc_story_label(const TcStory *story);

/* Whether a piece of a commit's evidence was read from its files, other than as a hunk. */
bool tc_piece_is_from_files(const TcPiece *piece);
