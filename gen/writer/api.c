#include "writer/api.h"
#include "base/escape.h"
#include "base/forge.h"
#include "record/reference.h"
#include "template/templates.h"

static void set_code(cJSON *view, const char *key, const char *text)
{
    GString *span = g_string_new(NULL);
    if (text && *text)
        tc_escape_code_span(span, text);
    tc_json_take_string(view, key, g_string_free(span, false));
}

static cJSON *view_of(const TcInterfaceChange *change, const TcForge *forge)
{
    cJSON *view = tc_interface_change_to_json(change);
    set_code(view, "name_code", change->name);
    set_code(view, "before_code", change->before);
    set_code(view, "after_code", change->after);
    tc_json_set_bool(cJSON_AddObjectToObject(view, "is"), tc_interface_change_verb(change), true);
    tc_json_set_string(view, "noun", tc_interface_change_noun(change));
    tc_json_set_bool(cJSON_AddObjectToObject(view, "hits"),
                     change->breaks ? tc_breaks_name(change->breaks) : "nothing", true);
    tc_json_take_string(view, "short", g_strndup(change->commit, TC_SHORT_HASH_DIGITS));
    tc_json_take_string(
        view, "url", change->commit ? tc_forge_link(forge, TC_FORGE_COMMIT, change->commit) : NULL);
    return view;
}

/* The changes that break, or the others, by module. Modules keep the order of their first changes.
 */
static void add_modules(cJSON *view, const char *key, const GPtrArray *changes, bool breaking,
                        const TcForge *forge)
{
    cJSON *modules = cJSON_AddArrayToObject(view, key);
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < changes->len; i++) {
            const TcInterfaceChange *change = changes->pdata[i];
            if ((change->breaks != TC_BREAKS_NOTHING) != breaking ||
                (change->what < TC_WHAT_MODULE) != (round == 0))
                continue;
            char *name = change->module && *change->module ? change->module : change->path;
            cJSON *list = g_hash_table_lookup(lists, name);
            if (!list) {
                cJSON *module = tc_json_append_object(modules);
                set_code(module, "module_code", name);
                g_hash_table_insert(lists, name, list = cJSON_AddArrayToObject(module, "changes"));
            }
            cJSON_AddItemToArray(list, view_of(change, forge));
        }
    }
}

/* Files in other languages are counted, and the rest are named. */
static void add_unread(cJSON *view, const GPtrArray *unread)
{
    static const char *const causes[] = {"syntax", "limit", "missing"};
    cJSON *files = cJSON_AddArrayToObject(view, "unread");
    cJSON *languages = cJSON_AddArrayToObject(view, "languages");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < unread->len; i++) {
        const TcUnread *file = unread->pdata[i];
        if (file->cause != TC_UNREAD_LANGUAGE) {
            cJSON *item = tc_json_append_object(files);
            set_code(item, "path_code", file->path);
            tc_json_set_bool(item, causes[file->cause], true);
            continue;
        }
        cJSON *item = g_hash_table_lookup(seen, file->language);
        if (!item)
            g_hash_table_insert(seen, (char *)file->language,
                                item = tc_json_append_object(languages));
        tc_json_set_string(item, "language", file->language);
        tc_json_set_number(item, "files", tc_json_number(item, "files", 0) + 1);
    }
    tc_json_set_bool(view, "has_unread", unread->len > 0);
}

char *tc_write_api(const TcPublication *publication, const TcComparison *comparison,
                   const char *from, const char *to, bool only_breaking, GError **error)
{
    g_autoptr(TcTemplates) templates =
        tc_templates_load(publication->config->templates_folder, error);
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_json_set_string(view, "from", from);
    tc_json_set_string(view, "to", to);
    tc_json_set_number(view, "count", comparison->changes->len);
    tc_json_set_bool(view, "only_breaking", only_breaking);
    add_modules(view, "breaking", comparison->changes, true, &publication->show.forge);
    add_modules(view, "others", comparison->changes, false, &publication->show.forge);
    add_unread(view, comparison->unread);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!templates || !tc_templates_render(templates, "text/api.md", view, NULL, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}
