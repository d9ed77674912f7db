#include "record/code_facts.h"

void tc_symbol_free(TcSymbol *symbol)
{
    g_free(symbol->name);
    g_free(symbol->path);
    g_free(symbol->doc);
    g_free(symbol);
}

TcCodeFacts *tc_code_facts_new(void)
{
    TcCodeFacts *facts = g_new0(TcCodeFacts, 1);
    facts->interface = tc_interface_changes_new();
    facts->symbols = g_ptr_array_new_with_free_func((GDestroyNotify)tc_symbol_free);
    facts->unread = g_ptr_array_new_with_free_func(g_free);
    return facts;
}

void tc_code_facts_free(TcCodeFacts *facts)
{
    g_ptr_array_unref(facts->interface);
    g_ptr_array_unref(facts->symbols);
    g_ptr_array_unref(facts->unread);
    g_free(facts->readme.path);
    g_free(facts->readme.text);
    g_free(facts);
}

cJSON *tc_code_facts_to_json(const TcCodeFacts *facts)
{
    cJSON *object = cJSON_CreateObject();
    tc_json_set(object, "interface", tc_interface_changes_to_json(facts->interface));
    tc_json_set_number(object, "unlisted_changes", facts->unlisted_changes);
    tc_json_set_number(object, "unlisted_breaks", facts->unlisted_breaks);
    tc_json_set_bool(object, "follows_release", facts->follows_release);
    tc_json_set_bool(object, "has_all_symbols", facts->has_all_symbols);
    tc_json_set_strings(object, "unread", facts->unread);
    tc_json_set_number(object, "unparsed", facts->unparsed);
    tc_json_set_string(object, "readme_path", facts->readme.path);
    tc_json_set_string(object, "readme", facts->readme.text);
    cJSON *symbols = cJSON_AddArrayToObject(object, "symbols");
    for (guint i = 0; i < facts->symbols->len; i++) {
        const TcSymbol *symbol = facts->symbols->pdata[i];
        cJSON *item = tc_json_append_object(symbols);
        tc_json_set_string(item, "name", symbol->name);
        tc_json_set_string(item, "path", symbol->path);
        tc_json_set_string(item, "doc", symbol->doc);
        tc_json_set_string(item, "status", (const char[]){symbol->status, '\0'});
        tc_json_set_bool(item, "is_test", symbol->is_test);
        tc_json_set_number(item, "lines", symbol->lines);
    }
    return object;
}

TcCodeFacts *tc_code_facts_from_json(const cJSON *object)
{
    TcCodeFacts *facts = g_new(TcCodeFacts, 1);
    *facts = (TcCodeFacts){
        .interface = tc_interface_changes_from_json(tc_json_get(object, "interface")),
        .unlisted_changes = (int)tc_json_int(object, "unlisted_changes", 0),
        .unlisted_breaks = (int)tc_json_int(object, "unlisted_breaks", 0),
        .follows_release = tc_json_bool(object, "follows_release"),
        .symbols = g_ptr_array_new_with_free_func((GDestroyNotify)tc_symbol_free),
        .has_all_symbols = tc_json_bool(object, "has_all_symbols"),
        .unread = tc_json_strings(object, "unread"),
        .unparsed = (int)tc_json_int(object, "unparsed", 0),
        .readme.path = g_strdup(tc_json_string(object, "readme_path", NULL)),
        .readme.text = g_strdup(tc_json_string(object, "readme", NULL)),
    };
    const cJSON *symbols = tc_json_get(object, "symbols"), *item = NULL;
    cJSON_ArrayForEach (item, symbols) {
        TcSymbol *symbol = g_new(TcSymbol, 1);
        *symbol = (TcSymbol){.name = g_strdup(tc_json_string(item, "name", "")),
                             .path = g_strdup(tc_json_string(item, "path", "")),
                             .doc = g_strdup(tc_json_string(item, "doc", NULL)),
                             .status = *tc_json_string(item, "status", "M"),
                             .is_test = tc_json_bool(item, "is_test"),
                             .lines = (int)tc_json_int(item, "lines", 0)};
        g_ptr_array_add(facts->symbols, symbol);
    }
    return facts;
}
