/* What an author answers to a template's questions: does it break anything, and how was it tested.
 */
#include "message/quotes.h"

enum {
    MAX_TESTING_WORDS = 50,
    MAX_TESTING_LINES = 6,
    MAX_TESTING_BYTES = 500,
};

static bool is_empty_answer(const TcConventions *conventions, const TcBlock *block)
{
    TcPhraseMatch cue =
        tc_phrases_at(conventions->phrases[TC_PHRASES_EMPTY_ANSWERS], block->text->str);
    return cue.label && (block->section == TC_SECTION_BREAKING || strlen(cue.end) <= 1);
}

static void find_declaration(const TcConventions *conventions, const TcProse *prose,
                             TcQuotes *quotes)
{
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->section != TC_SECTION_BREAKING || !block->sentences || !block->sentences->len)
            continue;
        quotes->declares_break = !is_empty_answer(conventions, block);
        const TcSentence *first = tc_block_sentence(block, 0);
        if (quotes->declares_break && !first->flaw)
            quotes->break_note = first->text;
        return;
    }
}

static bool is_short_code(const GString *code)
{
    int lines = 1;
    for (const char *c = code->str; *c; c++)
        lines += *c == '\n';
    return code->len > 0 && code->len <= MAX_TESTING_BYTES && lines <= MAX_TESTING_LINES;
}

/* The first thing under a heading for tests: some sentences, a command, or one and then the other.
 */
static void find_testing(const TcConventions *conventions, const TcProse *prose, TcQuotes *quotes)
{
    const char *lead_in = NULL;
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->section != TC_SECTION_TESTING || block->kind == TC_BLOCK_HEADING ||
            block->kind >= TC_BLOCK_BOILERPLATE)
            continue;
        if (block->kind == TC_BLOCK_CODE && is_short_code(block->text)) {
            quotes->testing = g_strdup(lead_in);
            quotes->testing_code = g_strdup(block->text->str);
        } else if (!lead_in && block->sentences && block->sentences->len == 1 &&
                   tc_block_sentence(block, 0)->leads_in) {
            lead_in = tc_block_sentence(block, 0)->text;
            continue;
        } else if (!lead_in && !is_empty_answer(conventions, block)) {
            quotes->testing = tc_block_quote(block, 1, MAX_TESTING_WORDS);
        }
        return;
    }
}

void tc_quotes_find_answers(const TcConventions *conventions, const TcProse *prose,
                            TcQuotes *quotes)
{
    find_declaration(conventions, prose, quotes);
    find_testing(conventions, prose, quotes);
}
