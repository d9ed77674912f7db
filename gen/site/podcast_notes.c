#include "site/podcast_notes.h"
#include "base/text.h"
#include <string.h>

#define MAX_BYTES 4000
#define MAX_DEK_CHARS 400
#define LIST_END_BYTES (sizeof "</ul>" - 1)

/* Appends the whole items of a list that fit in `room`. Anything but a list has none. */
static void append_items(GString *out, const char *html, size_t room)
{
    bool ordered = g_str_has_prefix(html, "<ol");
    if (!ordered && !g_str_has_prefix(html, "<ul"))
        return;
    size_t length = 0;
    int depth = 0;
    for (const char *tag = strchr(html, '<'); tag; tag = strchr(tag + 1, '<')) {
        size_t end = (size_t)(tag - html) + strlen("</li>");
        if (end + LIST_END_BYTES > room)
            break;
        depth += g_str_has_prefix(tag, "<li");
        if (g_str_has_prefix(tag, "</li>") && --depth == 0)
            length = end;
    }
    if (length > 0)
        g_string_append_printf(out, "%.*s</%s>", (int)length, html, ordered ? "ol" : "ul");
}

/* Returns whether all the notes fit. */
static bool append_notes(GString *out, const GPtrArray *blocks, size_t room)
{
    guint i = 0;
    while (i < blocks->len && ((const TcMarkdownBlock *)blocks->pdata[i])->type != TC_BLOCK_BREAK)
        i++;
    /* A heading stays only if something follows it. */
    size_t kept = 0;
    for (; i < blocks->len; i++) {
        const TcMarkdownBlock *block = blocks->pdata[i];
        size_t before = out->len;
        if (block->type == TC_BLOCK_BREAK)
            continue;
        if (before + strlen(block->html) > room) {
            append_items(out, block->html, room - before);
            g_string_truncate(out, out->len > before ? out->len : kept);
            return false;
        }
        g_string_append(out, block->html);
        if (block->type != TC_BLOCK_HEADING)
            kept = out->len;
    }
    return true;
}

static bool render(const TcSite *site, cJSON *view, const char *notes, bool shortened, GString *out,
                   GError **error)
{
    tc_json_set_string(view, "notes", notes);
    tc_json_set_bool(view, "shortened", shortened);
    g_string_truncate(out, 0);
    return tc_templates_render(site->templates, "feeds/podcast-notes.html", view, site->globals,
                               out, error);
}

char *tc_podcast_notes(const TcSite *site, TcTarget *target, const TcCard *episode, const char *url,
                       GError **error)
{
    g_auto(TcBody) body = {0};
    if (!tc_body_read(&body, site, target, episode, TC_MARKDOWN_NOTES, error))
        return NULL;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    g_autofree char *dek = tc_title_plain(episode->entry->dek);
    tc_json_take_string(view, "dek", tc_text_shorten(dek, MAX_DEK_CHARS));
    tc_json_set_string(view, "url", url);

    /* The template's own words count too, so it is measured empty, both ways. */
    g_autoptr(GString) html = g_string_new(NULL);
    size_t frame = 0;
    for (int shortened = 0; shortened < 2; shortened++) {
        if (!render(site, view, "", shortened, html, error))
            return NULL;
        frame = MAX(frame, html->len);
    }
    g_autoptr(GString) notes = g_string_new(NULL);
    bool whole = append_notes(notes, body.blocks, MAX_BYTES - MIN(frame, MAX_BYTES));
    if (!render(site, view, notes->str, !whole, html, error))
        return NULL;
    g_string_replace(html, "]]>", "]]&gt;", 0);
    return g_strstrip(tc_text_clean(html->str, (gssize)html->len));
}
