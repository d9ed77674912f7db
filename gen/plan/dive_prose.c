#include "plan/dive_prose.h"
#include "base/text.h"
#include "message/tables.h"

enum { MAX_CODE_LINES = 30, MAX_TABLE_ROWS = 40, MAX_BLOCK_BYTES = 4000, MAX_MEASURES = 3 };

#define ELLIPSIS "\\[…\\]"

static bool is_item(const TcBlock *block)
{
    return block->kind == TC_BLOCK_ITEM || block->kind == TC_BLOCK_SUBITEM;
}

static char *code_markdown(TcProseWriter *writer, const char *code)
{
    const char *end = code;
    for (int lines = 0; *end && lines < MAX_CODE_LINES; lines++)
        end = strchrnul(end + 1, '\n');
    g_autofree char *shown = g_utf8_make_valid(code, MIN(end - code, MAX_BLOCK_BYTES));
    bool is_cut = *end || end - code > MAX_BLOCK_BYTES;
    writer->is_cut |= is_cut;
    g_autofree char *block = tc_view_code_block("text", g_strchomp(shown));
    return g_strconcat(block, is_cut ? "\n\n" ELLIPSIS : "", NULL);
}

/* The first few rows that have a name, and another measure after than before. */
static void add_measure(const TcDivePage *page, const GPtrArray *headings, const GPtrArray *cells)
{
    cJSON *measures = tc_json_get(page->view, "measures");
    guint old = 0, new = 0;
    if (cJSON_GetArraySize(measures) == MAX_MEASURES ||
        !tc_row_compares(page->dive->conventions, headings, cells, &old, &new))
        return;
    cJSON *item = tc_json_append_object(measures);
    tc_view_set_words(page, item, "row", cells->pdata[0]);
    tc_view_set_words(page, item, "old", headings->pdata[old]);
    tc_view_set_words(page, item, "new", headings->pdata[new]);
    tc_view_set_words(page, item, "before", cells->pdata[old]);
    tc_view_set_words(page, item, "after", cells->pdata[new]);
}

/* NULL if the rows make no table. */
static char *table_markdown(TcProseWriter *writer, const char *text)
{
    g_auto(GStrv) rows = g_strsplit(text, "\n", MAX_TABLE_ROWS + 1);
    if (g_strv_length(rows) < 3 || strspn(rows[1], "|-: ") != strlen(rows[1]))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) headings = tc_row_cells(rows[0]);
    guint columns = headings->len;
    for (guint i = 0; rows[i] && i < MAX_TABLE_ROWS; i++) {
        g_autoptr(GPtrArray) cells = tc_row_cells(rows[i]);
        if (cells->len > columns || columns == 0)
            return NULL;
        if (i > 1)
            add_measure(writer->page, headings, cells);
        g_string_append(out, i > 0 ? "\n|" : "|");
        for (guint j = 0; j < columns; j++) {
            const char *cell = j < cells->len ? cells->pdata[j] : "";
            g_autofree char *words =
                i != 1 ? tc_view_words(writer->page, cell)
                       : g_strdup(*cell != ':' && tc_ends_with_any(cell, ":") ? "---:" : "---");
            g_string_append_printf(out, " %s |", words);
        }
    }
    if (g_strv_length(rows) > MAX_TABLE_ROWS) {
        writer->is_cut = true;
        g_string_append(out, "\n\n" ELLIPSIS);
    }
    return g_strdup(out->str);
}

static bool is_shown(const TcProseWriter *writer, const TcSentence *sentence)
{
    return !sentence->is_filler && sentence != writer->page->dive->message->title_sentence;
}

/* A paragraph or an item, without its filler; NULL if that is all. */
static char *words_markdown(TcProseWriter *writer, const TcBlock *block)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    guint shown = 0;
    guint logs = 0;
    for (guint i = 0; i < block->sentences->len; i++) {
        const TcSentence *sentence = tc_block_sentence(block, i);
        logs += sentence->is_log;
        if (is_shown(writer, sentence))
            g_string_append_printf(kept, "%s%s", shown++ ? " " : "", sentence->text);
        else if (shown > 0 && i + 1 < block->sentences->len &&
                 is_shown(writer, tc_block_sentence(block, i + 1)))
            g_string_append(kept, " […]");
    }
    if (shown == 0)
        return NULL;
    if (logs == block->sentences->len && !is_item(block) && strchr(block->text->str, '\n'))
        return code_markdown(writer, block->text->str);
    g_autofree char *line =
        tc_text_squeeze(shown == block->sentences->len ? block->text->str : kept->str);
    g_autofree char *fitting = tc_text_shorten(line, MAX_BLOCK_BYTES);
    writer->is_cut |= !g_str_equal(fitting, line);
    return tc_view_words(writer->page, fitting);
}

static char *block_markdown(TcProseWriter *writer, const TcBlock *block)
{
    const char *text = block->text->str;
    if (block->sentences)
        return words_markdown(writer, block);
    if (block->kind == TC_BLOCK_OMITTED)
        return g_strdup(ELLIPSIS);
    if (!*text || block->kind > TC_BLOCK_OMITTED)
        return NULL;
    char *table = block->kind == TC_BLOCK_TABLE ? table_markdown(writer, text) : NULL;
    if (block->kind == TC_BLOCK_CODE || block->kind == TC_BLOCK_TABLE)
        return table ? table : code_markdown(writer, text);
    g_autofree char *line = tc_text_squeeze(text);
    g_autofree char *fitting = tc_text_shorten(line, MAX_BLOCK_BYTES);
    g_autofree char *words = tc_view_words(writer->page, fitting);
    return g_strconcat(block->kind == TC_BLOCK_HEADING ? "### " : "> ", words, NULL);
}

/* A list is one entry of `pieces`, so that it is set tight. */
static void add_item(GPtrArray *pieces, const TcBlock *block, const char *words, bool in_list)
{
    bool is_nested = in_list && block->kind == TC_BLOCK_SUBITEM;
    g_autofree char *marker =
        block->number > 0 ? g_strdup_printf("%d. ", block->number) : g_strdup("- ");
    if (!in_list)
        g_ptr_array_add(pieces, g_strdup(""));
    char **list = (char **)&pieces->pdata[pieces->len - 1];
    g_autofree char *before = *list;
    *list = g_strconcat(before,
                        !in_list           ? ""
                        : block->is_marked ? "\n"
                                           : "\n\n",
                        is_nested ? "    " : "", block->is_marked ? marker : "", words, NULL);
}

/* "N/A", under a template's heading. */
static bool is_empty_answer(const TcConventions *conventions, const TcBlock *block)
{
    TcPhraseMatch answer =
        tc_phrases_at(conventions->phrases[TC_PHRASES_EMPTY_ANSWERS], block->text->str);
    return answer.label && strlen(answer.end) <= 1;
}

static bool belongs(const TcBlock *block, bool testing)
{
    return block->section != TC_SECTION_DROPPED &&
           (block->section == TC_SECTION_TESTING) == testing;
}

/* A pull request and its commit, or a branch and its merge, often say the same. */
static bool is_said(TcProseWriter *writer, const TcProse *prose, bool testing)
{
    int words = 0;
    int new_words = 0;
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        for (guint j = 0; block->sentences && belongs(block, testing) && j < block->sentences->len;
             j++) {
            const TcSentence *sentence = tc_block_sentence(block, j);
            if (!is_shown(writer, sentence))
                continue;
            words += sentence->words;
            new_words += g_hash_table_add(writer->said, sentence->text) ? sentence->words : 0;
        }
    }
    return words > 0 && new_words == 0;
}

/* An opening paragraph that is the dek stands just above. */
static bool is_dek(const TcProseWriter *writer, const TcBlock *block)
{
    return writer->page->dive->story->dek_quoted && block->kind == TC_BLOCK_PARAGRAPH &&
           block->sentences && block->sentences->len == 1 &&
           g_strcmp0(tc_block_sentence(block, 0)->text, writer->page->dive->story->gist) == 0 &&
           !strstr(block->text->str, "://");
}

static GPtrArray *write_pieces(TcProseWriter *writer, const TcProse *prose, bool testing)
{
    GPtrArray *pieces = g_ptr_array_new_with_free_func(g_free);
    const TcBlock *heading = NULL; /* shown only once something stands under it */
    bool in_list = false;
    for (guint i = 0; i < prose->blocks->len; i++) {
        const TcBlock *block = tc_prose_block(prose, i);
        if (block->kind == TC_BLOCK_HEADING) {
            /* The page has its own heading for a summary and for tests. */
            bool is_ours =
                pieces->len == 0 && !heading && (block->section == TC_SECTION_SUMMARY || testing);
            heading = belongs(block, testing) && !is_ours ? block : NULL;
            continue;
        }
        if (pieces->len == 0 && !heading && is_dek(writer, block))
            continue;
        g_autofree char *text =
            belongs(block, testing) && !is_empty_answer(writer->page->dive->conventions, block)
                ? block_markdown(writer, block)
                : NULL;
        if (!text || (block->kind == TC_BLOCK_OMITTED && pieces->len == 0))
            continue;
        if (strlen(text) > writer->room) {
            writer->is_cut = true;
            writer->room = 0;
            break;
        }
        writer->room -= strlen(text);
        char *title = heading ? block_markdown(writer, heading) : NULL;
        if (title)
            g_ptr_array_add(pieces, title);
        if (is_item(block))
            add_item(pieces, block, text, in_list && !title);
        else
            g_ptr_array_add(pieces, g_steal_pointer(&text));
        in_list = is_item(block);
        heading = NULL;
    }
    return pieces;
}

cJSON *tc_view_prose(TcProseWriter *writer, const TcProse *prose, bool testing)
{
    cJSON *list = cJSON_CreateArray();
    if (is_said(writer, prose, testing))
        return list;
    g_autoptr(GPtrArray) pieces = write_pieces(writer, prose, testing);
    for (guint i = 0; i < pieces->len; i++) {
        g_auto(GStrv) lines = g_strsplit(pieces->pdata[i], "\n", -1);
        tc_json_take_string(tc_json_append_object(list), "text", g_strjoinv("\n> ", lines));
    }
    return list;
}
