/* Reads a message line by line into paragraphs, items and headings, and what is none of those. */
#pragma once
#include "message/sentences.h"

typedef enum {
    TC_BLOCK_PARAGRAPH,
    TC_BLOCK_ITEM,    /* of a list's top level */
    TC_BLOCK_SUBITEM, /* of a deeper level */
    TC_BLOCK_HEADING,
    TC_BLOCK_CODE,
    TC_BLOCK_TABLE,     /* a row to a line */
    TC_BLOCK_QUOTATION, /* of somebody else */
    TC_BLOCK_OMITTED,   /* an image, or HTML */
    TC_BLOCK_BOILERPLATE,
    TC_BLOCK_GAP, /* a rule, a checklist or a comment stood here */
} TcBlockKind;

typedef struct {
    TcBlockKind kind;
    TcSection section;
    GString *text;     /* with its line ends */
    bool is_marked;    /* an item with a bullet or a number; others go on with the one above */
    int number;        /* of an item, or 0 */
    GArray *sentences; /* TcSentence; NULL for what is neither paragraph nor item */
} TcBlock;

typedef struct {
    GArray *blocks;       /* TcBlock */
    GPtrArray *approvers; /* char */
} TcProse;

static inline TcBlock *tc_prose_block(const TcProse *prose, guint index)
{
    return &g_array_index(prose->blocks, TcBlock, index);
}

static inline TcSentence *tc_block_sentence(const TcBlock *block, guint index)
{
    return &g_array_index(block->sentences, TcSentence, index);
}

/* Appends the blocks of `lines`, which it cuts up in place. */
void tc_prose_read_lines(const TcConventions *conventions, TcProse *prose, char *lines,
                         const char *title);
