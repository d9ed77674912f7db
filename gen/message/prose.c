#include "message/prose.h"
#include "base/text.h"
#include "message/subject.h"
#include <string.h>

enum { MAX_PROSE_BYTES = 128 << 10, MIN_REPEAT_WORDS = 8 };

static void clear_block(void *data)
{
    TcBlock *block = data;
    g_string_free(block->text, TRUE);
    g_clear_pointer(&block->sentences, g_array_unref);
}

void tc_prose_free(TcProse *prose)
{
    if (!prose)
        return;
    g_array_unref(prose->blocks);
    g_ptr_array_unref(prose->approvers);
    g_free(prose);
}

/* A sentence without a full stop may go on in the code, quotation or paragraph after it. */
static void mark_interrupted(const TcProse *prose, guint index)
{
    const TcBlock *block = tc_prose_block(prose, index);
    if (block->kind != TC_BLOCK_PARAGRAPH || block->sentences->len == 0 ||
        index + 1 == prose->blocks->len)
        return;
    const TcBlock *next = tc_prose_block(prose, index + 1);
    TcSentence *last = tc_block_sentence(block, block->sentences->len - 1);
    bool goes_on = next->kind == TC_BLOCK_CODE ||
                   (next->kind == TC_BLOCK_PARAGRAPH && g_ascii_islower(*next->text->str) &&
                    g_ascii_isupper(*last->text));
    if (goes_on && !last->flaw && !tc_sentence_is_finished(last))
        last->flaw = "it leads on to something else";
}

static void split_blocks(const TcConventions *conventions, TcProse *prose, const char *title)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t title_words = title ? tc_text_count_words(title) : 0;
    for (guint i = 0; i < prose->blocks->len; i++) {
        TcBlock *block = tc_prose_block(prose, i);
        if (block->kind > TC_BLOCK_SUBITEM || block->section == TC_SECTION_DROPPED)
            continue;
        block->sentences = tc_paragraph_sentences(conventions, block->text->str);
        mark_interrupted(prose, i);
        for (guint j = 0; j < block->sentences->len; j++) {
            TcSentence *sentence = tc_block_sentence(block, j);
            bool is_title = j == 0 && g_hash_table_size(seen) == 0 && title &&
                            (size_t)sentence->words <= title_words + 4 &&
                            tc_titles_overlap(sentence->text, title) >= 0.75 &&
                            !tc_ends_with_any(sentence->text, ":");
            bool is_repeat =
                !g_hash_table_add(seen, sentence->text) && sentence->words >= MIN_REPEAT_WORDS;
            if (is_title || is_repeat) {
                sentence->flaw = "it is a repeat";
                sentence->is_filler = true;
            }
        }
    }
}

TcProse *tc_prose_parse(const TcConventions *conventions, const char *text, const char *title)
{
    TcProse *prose = g_new0(TcProse, 1);
    prose->blocks = g_array_new(FALSE, FALSE, sizeof(TcBlock));
    g_array_set_clear_func(prose->blocks, clear_block);
    prose->approvers = g_ptr_array_new_with_free_func(g_free);

    text += strspn(text, "\n");
    g_autofree char *lines = g_utf8_make_valid(text, (gssize)strnlen(text, MAX_PROSE_BYTES));
    tc_prose_read_lines(conventions, prose, lines, title);
    split_blocks(conventions, prose, title);
    return prose;
}

char *tc_prose_text(const TcProse *prose)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (!block->sentences || block->section >= TC_SECTION_TESTING)
            continue;
        char separator = '\n';
        for (guint j = 0; j < block->sentences->len; j++) {
            if (tc_block_sentence(block, j)->is_filler)
                continue;
            if (out->len > 0)
                g_string_append_c(out, separator);
            g_string_append(out, tc_block_sentence(block, j)->text);
            separator = ' ';
        }
    }
    return g_string_free(out, FALSE);
}

char *tc_block_join(const TcBlock *block, guint first, guint end)
{
    GString *text = g_string_new(NULL);
    for (guint i = first; i < end; i++)
        g_string_append(i > first ? g_string_append_c(text, ' ') : text,
                        tc_block_sentence(block, i)->text);
    return g_string_free(text, FALSE);
}
