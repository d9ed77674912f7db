/* A message's body, or a pull request's description, as sentences that know where they stood.
 * Boilerplate, markup, code and logs are gone. Time is linear in the text's length. */
#pragma once
#include "message/conventions.h"

typedef enum {
    TC_BLOCK_PARAGRAPH,
    TC_BLOCK_ITEM,    /* of a list's top level */
    TC_BLOCK_SUBITEM, /* of a deeper level */
    TC_BLOCK_HEADING,
    TC_BLOCK_CODE, /* keeps its line ends */
    TC_BLOCK_BOILERPLATE,
    TC_BLOCK_GAP, /* a table, image, quotation or comment stood here */
} TcBlockKind;

typedef struct {
    char *text;
    int words;
    const char *flaw; /* why it cannot be quoted, or NULL */
    bool leads_in;    /* its only flaw is that it ends in a colon, or in a word such as "because" */
    bool is_filler;   /* boilerplate or a repeat, on which the next sentence does not lean */
} TcSentence;

typedef struct {
    TcBlockKind kind;
    TcSection section;
    GString *text;
    GArray *sentences; /* TcSentence; NULL for what is neither paragraph nor item */
} TcBlock;

typedef struct {
    GArray *blocks;       /* TcBlock */
    GPtrArray *approvers; /* char */
    bool is_squash_list;
} TcProse;

/* `title` (which may be NULL) is the commit's: a repeat of it is filler, and of a squash list only
 * the item that matches it is kept. */
TcProse *tc_prose_parse(const TcConventions *conventions, const char *text, const char *title);
void tc_prose_free(TcProse *prose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcProse, tc_prose_free)

static inline TcBlock *tc_prose_block(const TcProse *prose, guint index)
{
    return &g_array_index(prose->blocks, TcBlock, index);
}

static inline TcSentence *tc_block_sentence(const TcBlock *block, guint index)
{
    return &g_array_index(block->sentences, TcSentence, index);
}

/* The paragraphs and items that describe the change, one to a line. The caller frees it. */
char *tc_prose_text(const TcProse *prose);

/* The first step of parsing: appends the blocks of `lines`, which it cuts up in place. */
void tc_prose_read_lines(const TcConventions *conventions, TcProse *prose, char *lines,
                         const char *title);

/* Sentences `first` up to `end`, as one text. The caller frees it. */
char *tc_block_join(const TcBlock *block, guint first, guint end);
/* The same for the leading sentences that can be quoted within `max_words`; NULL if too few. */
char *tc_block_quote(const TcBlock *block, int min_words, int max_words);

/* Splits one unwrapped paragraph into TcSentences, and judges each by itself. */
GArray *tc_paragraph_sentences(const TcConventions *conventions, const char *paragraph);

/* Whether it ends with a full stop or the like. */
bool tc_sentence_is_finished(const TcSentence *sentence);

/* Where the first sentence of `text` ends. */
const char *tc_sentence_end(const TcConventions *conventions, const char *text);

/* The length of the commit hash with which `text` begins, or 0. */
size_t tc_hash_length(const char *text);
