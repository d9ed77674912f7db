#include "content/renaming.h"
#include "base/escape.h"
#include "base/pattern.h"
#include "base/text.h"
#include "record/schema.h"
#include <string.h>

typedef struct {
    const char *old_name, *new_name;
} Rename;

static bool replace_words(char **text, const char *old_words, const char *new_words)
{
    if (!strstr(*text, old_words))
        return false;
    g_autofree char *literal = g_regex_escape_string(old_words, -1);
    /* Not inside a word, a path or an identifier. */
    g_autofree char *source = g_strdup_printf("(?<![\\w/`.-])%s(?![\\w/`-])", literal);
    g_autoptr(GRegex) words = tc_pattern_new(source, 0, NULL);
    g_autofree char *before = *text;
    *text = g_regex_replace_literal(words, before, -1, 0, new_words, 0, NULL);
    return !g_str_equal(before, *text);
}

/* cJSON's strings come from malloc, so they can be replaced in place. */
static bool rename_in_front(cJSON *value, Rename rename)
{
    if (tc_schema_contents(value->string) == TC_HOLDS_CODES ||
        g_strcmp0(value->string, "area") == 0)
        return false;
    bool changed = cJSON_IsString(value) &&
                   replace_words(&value->valuestring, rename.old_name, rename.new_name);
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, value)
        changed |= rename_in_front(item, rename);
    return changed;
}

static bool rename_in_page(TcCatalog *catalog, const TcEntry *entry, Rename rename, GError **error)
{
    g_autoptr(TcPage) page = tc_catalog_read(catalog, entry->own, error);
    if (!page)
        return false;
    g_autoptr(GString) old_markdown = g_string_new(NULL);
    g_autoptr(GString) new_markdown = g_string_new(NULL);
    tc_escape_markdown(old_markdown, rename.old_name);
    tc_escape_markdown(new_markdown, rename.new_name);
    bool changed = replace_words(&page->body, old_markdown->str, new_markdown->str);
    if (!rename_in_front(page->front, rename) && !changed)
        return true;
    tc_page_seal(page);
    return tc_catalog_put(catalog, entry->path, page, NULL, error);
}

static bool credits(TcCatalog *catalog, const TcEntry *entry, const char *name)
{
    for (const char *const *sha = entry->commits; *sha; sha++) {
        const TcEntry *commit = tc_catalog_find(catalog, TC_PAGE_COMMIT, *sha);
        if (commit && g_strv_contains(commit->authors, name))
            return true;
    }
    return g_strv_contains(entry->authors, name);
}

/* The person's own commits go last, so that a run which is killed finds the name again. A name of
 * one word may be an ordinary word elsewhere. */
static bool rename_everywhere(TcCatalog *catalog, Rename rename, GError **error)
{
    for (int own = 0; own <= 1; own++) {
        g_autoptr(GPtrArray) entries = tc_catalog_entries(catalog);
        for (guint i = 0; i < entries->len; i++) {
            const TcEntry *entry = entries->pdata[i];
            if (entry->edited || g_strv_contains(entry->authors, rename.old_name) != own ||
                !(strchr(rename.old_name, ' ') || credits(catalog, entry, rename.old_name)))
                continue;
            if (!rename_in_page(catalog, entry, rename, error))
                return false;
        }
    }
    return true;
}

bool tc_rename_people(TcPublication *publication, GError **error)
{
    const cJSON *former_names = publication->show.former_names;
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    g_autoptr(GHashTable) met = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; former_names->child && i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        for (const char *const *name = entry->authors; *name && !entry->edited; name++) {
            g_autofree char *slug =
                g_hash_table_add(met, (char *)*name) ? tc_text_slug(*name) : NULL;
            Rename rename = {*name, slug ? tc_json_string(former_names, slug, NULL) : NULL};
            if (rename.new_name && !rename_everywhere(publication->catalog, rename, error))
                return false;
        }
    }
    return true;
}
