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
    facts->interface = g_ptr_array_new();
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
