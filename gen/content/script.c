#include "content/script.h"
#include "base/pattern.h"
#include "base/text.h"
#include "content/markdown_tree.h"
#include "record/reference.h"

static void free_block(void *data)
{
    TcScriptBlock *block = data;
    g_free(block->text);
    g_free(block);
}

static void free_chapter(void *data)
{
    TcScriptChapter *chapter = data;
    g_free(chapter->title);
    g_free(chapter->sha);
    g_ptr_array_unref(chapter->blocks);
    g_free(chapter);
}

static void drop_silent_chapter(GPtrArray *chapters)
{
    const TcScriptChapter *last = chapters->len > 0 ? chapters->pdata[chapters->len - 1] : NULL;
    if (last && last->blocks->len == 0)
        g_ptr_array_remove_index(chapters, chapters->len - 1);
}

static TcScriptChapter *start_chapter(GPtrArray *chapters)
{
    drop_silent_chapter(chapters);
    TcScriptChapter *chapter = g_new0(TcScriptChapter, 1);
    chapter->blocks = g_ptr_array_new_with_free_func(free_block);
    g_ptr_array_add(chapters, chapter);
    return chapter;
}

static void note_link(TcScriptChapter *chapter, const char *url)
{
    static GRegex *slot;
    const GRegex *page =
        tc_pattern_once(&slot, "^\\.\\./commit/(" TC_REFERENCE_PATTERN ")\\.html", 0);
    if (!chapter->sha && g_utf8_validate(url, -1, NULL))
        chapter->sha = tc_pattern_capture(page, url, 1);
}

static void append_words(GString *text, cmark_node *node, TcScriptChapter *chapter)
{
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_PARAGRAPH:
        g_string_append_c(text, '\n');
        break;
    case CMARK_NODE_SOFTBREAK:
    case CMARK_NODE_LINEBREAK:
        g_string_append_c(text, ' ');
        break;
    case CMARK_NODE_CODE:
        g_string_append_printf(text, "`%s`", cmark_node_get_literal(node));
        break;
    case CMARK_NODE_TEXT:
    case CMARK_NODE_HTML_INLINE:
    case CMARK_NODE_HTML_BLOCK:
        g_string_append(text, cmark_node_get_literal(node));
        break;
    case CMARK_NODE_LINK:
        note_link(chapter, cmark_node_get_url(node));
        break;
    default:
        break;
    }
}

static char *words_of(cmark_node *block, TcScriptChapter *chapter)
{
    g_autoptr(GString) text = g_string_new(NULL);
    cmark_iter *iter = cmark_iter_new(block);
    for (cmark_event_type event; (event = cmark_iter_next(iter)) != CMARK_EVENT_DONE;) {
        if (event == CMARK_EVENT_ENTER)
            append_words(text, cmark_iter_get_node(iter), chapter);
    }
    cmark_iter_free(iter);
    /* An entity such as &#1; gives back a control character that the file was cleaned of. */
    return g_strstrip(tc_text_clean(text->str, (gssize)text->len));
}

static void add_block(TcScriptChapter *chapter, cmark_node *node)
{
    g_autofree char *text = words_of(node, chapter);
    if (!*text)
        return;
    TcScriptBlock *block = g_new0(TcScriptBlock, 1);
    block->text = g_steal_pointer(&text);
    block->quoted = cmark_node_get_type(node) == CMARK_NODE_BLOCK_QUOTE;
    block->line = cmark_node_get_start_line(node);
    g_ptr_array_add(chapter->blocks, block);
}

GPtrArray *tc_script_parse(const char *body)
{
    GPtrArray *chapters = g_ptr_array_new_with_free_func(free_chapter);
    TcScriptChapter *chapter = start_chapter(chapters);
    chapter->title = g_strdup("");

    cmark_node *document = tc_markdown_parse(body);
    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_THEMATIC_BREAK)
            break;
        if (type == CMARK_NODE_HEADING) {
            chapter = start_chapter(chapters);
            chapter->title = words_of(node, chapter);
        } else if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_LIST ||
                   type == CMARK_NODE_BLOCK_QUOTE || type == CMARK_NODE_HTML_BLOCK) {
            add_block(chapter, node);
        }
    }
    cmark_node_free(document);
    drop_silent_chapter(chapters);
    return chapters;
}

char *tc_script_hash(const GPtrArray *script)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < script->len; i++) {
        const TcScriptChapter *chapter = script->pdata[i];
        g_string_append_printf(all, "\1#%s", chapter->title);
        for (guint j = 0; j < chapter->blocks->len; j++) {
            const TcScriptBlock *block = chapter->blocks->pdata[j];
            g_string_append_printf(all, "\1%c%s", block->quoted ? '>' : ' ', block->text);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, (gssize)all->len);
}
