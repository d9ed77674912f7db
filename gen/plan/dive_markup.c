#include "plan/dive_markup.h"
#include "base/escape.h"
#include "base/forge.h"
#include "plan/mention.h"

static char *finish(GString *text)
{
    g_string_truncate(text, text->len - (text->len > 0 && text->str[text->len - 1] == '\n'));
    return g_string_free(text, FALSE);
}

char *tc_view_code_span(const char *text)
{
    GString *out = g_string_new(NULL);
    tc_escape_code_span(out, text);
    return finish(out);
}

char *tc_view_code_block(const char *language, const char *text)
{
    GString *out = g_string_new(NULL);
    tc_escape_code_block(out, language, text);
    return finish(out);
}

/* The length of the "#12" or hash at `at`, if it stands as a word of its own. */
static size_t reference_length(const char *text, const char *at)
{
    if (at > text && !strchr(" (", at[-1]))
        return 0;
    size_t digits = *at == '#' && at[1] != '0' ? strspn(at + 1, "0123456789") : 0;
    size_t length = digits > 0 && digits < 9 ? digits + 1 : tc_hash_length(at);
    return length > 0 && !tc_is_word_byte(at[length]) &&
                   !strchr("-/", at[length] ? at[length] : ' ')
               ? length
               : 0;
}

/* An author's words as Markdown, with numbers and hashes linked to the forge. */
static char *linked(const TcDivePage *page, const char *text)
{
    GString *out = g_string_new(NULL);
    const char *copied = text;
    bool in_code = false;
    for (const char *at = text; page->forge && *at; at++) {
        in_code ^= *at == '`';
        size_t length = in_code ? 0 : reference_length(text, at);
        if (length == 0)
            continue;
        g_autofree char *before = g_strndup(copied, at - copied);
        g_autofree char *word = g_strndup(at, length);
        g_autofree char *url = *at == '#' ? tc_forge_link(page->forge, TC_FORGE_ISSUE, word + 1)
                                          : tc_forge_link(page->forge, TC_FORGE_COMMIT, word);
        tc_escape_markdown(out, before);
        g_string_append_printf(out, "[%s](%s)", word, url);
        copied = at + length;
    }
    tc_escape_markdown(out, copied);
    return g_string_free(out, FALSE);
}

void tc_view_set_words(const TcDivePage *page, cJSON *object, const char *key, const char *text)
{
    tc_json_take_string(object, key, text ? linked(page, text) : NULL);
}

cJSON *tc_view_names(const GPtrArray *names, guint limit, bool as_code)
{
    if (names->len == 0)
        return cJSON_CreateNull();
    cJSON *view = tc_count_view(names->len);
    cJSON *items = cJSON_AddArrayToObject(view, "items");
    guint shown = names->len <= limit + 1 ? names->len : limit;
    for (guint i = 0; i < shown; i++) {
        cJSON *item = tc_json_append_object(items);
        g_autoptr(GString) text = g_string_new(NULL);
        (as_code ? tc_escape_code_span : tc_escape_markdown)(text, names->pdata[i]);
        tc_json_set_string(item, "name", text->str);
        tc_json_set_bool(item, "ends_list", i + 1 == names->len);
    }
    tc_json_set_number(view, "more", names->len - shown);
    return view;
}
