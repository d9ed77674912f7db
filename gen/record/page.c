#include "record/page.h"
#include "base/error.h"
#include "base/text.h"
#include <string.h>

#define SPACE " \t\n"

TcPage *tc_page_new(cJSON *front, char *body)
{
    TcPage *page = g_new(TcPage, 1);
    page->front = front;
    page->body = body;
    return page;
}

void tc_page_free(TcPage *page)
{
    if (!page)
        return;
    cJSON_Delete(page->front);
    g_free(page->body);
    g_free(page);
}

bool tc_content_check_merged(const char *text, const char *name, GError **error)
{
    const char *marker = g_str_has_prefix(text, "<<<<<<< ") ? text : strstr(text, "\n<<<<<<< ");
    if (!marker || !strstr(marker, "\n>>>>>>> "))
        return true;
    int line = 1;
    for (const char *at = text; at <= marker; at++)
        line += *at == '\n';
    return tc_fail(error, "%s:%d: it holds merge conflict markers; finish the merge", name, line);
}

bool tc_content_check_format(const cJSON *object, const char *name, GError **error)
{
    gint64 format = tc_json_int(object, "format", TC_CONTENT_FORMAT);
    return format <= TC_NEWEST_FORMAT ||
           tc_fail(error,
                   "%s has format %" G_GINT64_FORMAT ", which is newer than this trunkcast's %d; "
                   "upgrade trunkcast",
                   name, format, TC_NEWEST_FORMAT);
}

static void lower_in_place(char *text)
{
    for (; text && *text; text++)
        *text = g_ascii_tolower(*text);
}

/* "Hidden" means "hidden", and a key that is given twice is a correction that would be missed. */
static bool settle_keys(cJSON *front, const char *name, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, front) {
        lower_in_place(item->string);
        if (!g_hash_table_add(seen, item->string))
            return tc_fail(error, "%s: the front matter has \"%s\" twice; keep one", name,
                           item->string);
    }
    lower_in_place(cJSON_GetStringValue(tc_json_get(front, "kind")));
    return true;
}

TcPage *tc_page_parse(const char *text, const char *name, GError **error)
{
    if (!tc_content_check_merged(text, name, error))
        return NULL;
    if (g_str_has_prefix(text, "---\n") || g_str_has_prefix(text, "+++\n")) {
        tc_fail(error,
                "%s:1: the front matter is YAML or TOML, and trunkcast reads JSON: {\"title\": "
                "\"...\"}. "
                "If this folder is another tool's, choose a new one with -C",
                name);
        return NULL;
    }
    const char *body = text;
    g_autoptr(cJSON) front = text[strspn(text, SPACE)] == '{'
                                 ? tc_json_parse(text, name, &body, error)
                                 : cJSON_CreateObject();
    if (!front || !settle_keys(front, name, error) || !tc_content_check_format(front, name, error))
        return NULL;
    while (body[strspn(body, " \t")] == '\n')
        body = strchr(body, '\n') + 1;
    return tc_page_new(g_steal_pointer(&front), g_strdup(body));
}

char *tc_page_print(const TcPage *page)
{
    if (!page->front->child)
        return g_strdup(page->body);
    g_autofree char *front = tc_json_print_pretty(page->front);
    return g_strconcat(front, "\n", page->body, NULL);
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

/* Users' files hold checksums made from this form, so it must never change. */
static void append_canonical(GString *out, const cJSON *value, const char *left_out)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (cJSON_IsString(value)) {
        g_string_append(g_string_append_c(out, 's'), value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        g_string_append(out, g_ascii_formatd(number, sizeof number, "%.12g", value->valuedouble));
    } else if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        g_autoptr(GPtrArray) items = g_ptr_array_new();
        for (cJSON *item = value->child; item; item = item->next) {
            if (!left_out || !g_str_equal(item->string, left_out))
                g_ptr_array_add(items, item);
        }
        bool object = cJSON_IsObject(value);
        if (object)
            g_ptr_array_sort(items, compare_keys);
        g_string_append_c(out, object ? '{' : '[');
        for (guint i = 0; i < items->len; i++) {
            const cJSON *item = items->pdata[i];
            g_string_append_c(g_string_append(out, object ? item->string : ""), '\0');
            append_canonical(out, item, NULL);
        }
        g_string_append_c(out, '}');
    } else {
        g_string_append_c(out, cJSON_IsNull(value) ? 'n' : cJSON_IsTrue(value) ? 't' : 'f');
    }
    g_string_append_c(out, '\0');
}

char *tc_page_checksum(const TcPage *page)
{
    const char *body = page->body + strspn(page->body, SPACE);
    size_t length = strlen(body);
    while (length > 0 && strchr(SPACE, body[length - 1]))
        length--;
    g_autoptr(GString) canonical = g_string_sized_new(length + 2048);
    append_canonical(canonical, page->front, "checksum");
    g_string_append_len(canonical, body, (gssize)length);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, canonical->str, (gssize)canonical->len);
}

void tc_page_seal(TcPage *page)
{
    /* The body must read back as it is, and with the same line numbers. */
    g_autofree char *body = tc_text_clean(page->body, -1);
    g_free(page->body);
    g_strchomp(body);
    page->body = g_strconcat(body + strspn(body, "\n"), *body ? "\n" : "", NULL);

    cJSON_DeleteItemFromObjectCaseSensitive(page->front, "format");
    cJSON_DeleteItemFromObjectCaseSensitive(page->front, "checksum");
    /* `format` goes first: every key before it moves behind. */
    cJSON *front = page->front;
    const cJSON *format = tc_json_set(front, "format", cJSON_CreateNumber(TC_CONTENT_FORMAT));
    while (front->child != format)
        cJSON_AddItemToArray(front, cJSON_DetachItemViaPointer(front, front->child));
    tc_json_take_string(front, "checksum", tc_page_checksum(page));
}
