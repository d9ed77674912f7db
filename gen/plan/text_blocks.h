/* Somebody's notes, in Markdown or any plain style, taken apart so that they can be quoted. */
#pragma once
#include "base/json.h"

typedef enum { TC_TEXT_PARAGRAPH, TC_TEXT_ITEM, TC_TEXT_HEADING, TC_TEXT_CODE } TcTextBlockType;

typedef struct {
    TcTextBlockType type;
    char *text;       /* but for code, on one line */
    bool is_advisory; /* in a project's notes, it names one or says more of the one before it */
} TcTextBlock;

/* The TcTextBlocks of `text`. The caller unrefs the array. */
GPtrArray *tc_text_blocks(const char *text);

/* {"text", "is": {"paragraph"}}, and for code the `lines` of a fenced block in Markdown. */
cJSON *tc_text_block_view(const TcTextBlock *block);

/* The blocks of a project's notes that are worth quoting: the first few, and all that name an
 * advisory, without links. `*is_cut` says whether any prose was left out. */
GPtrArray *tc_own_notes_quoted(const char *notes, bool *is_cut);
