/* A message's body, or a pull request's description, as sentences that know where they stood.
 * Time is linear in the text's length. */
#pragma once
#include "message/blocks.h"

/* `title` (which may be NULL) is the commit's: a repeat of it is filler. */
TcProse *tc_prose_parse(const TcConventions *conventions, const char *text, const char *title);
void tc_prose_free(TcProse *prose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcProse, tc_prose_free)

/* The paragraphs and items that describe the change, one to a line. The caller frees it. */
char *tc_prose_text(const TcProse *prose);

/* Sentences `first` up to `end`, as one text. The caller frees it. */
char *tc_block_join(const TcBlock *block, guint first, guint end);
