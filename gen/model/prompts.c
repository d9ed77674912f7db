#include "model/prompts.h"

char *tc_prompt_render(const TcPrompter *prompter, const char *name, const cJSON *view,
                       GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!tc_templates_render(prompter->templates, name, view, prompter->globals, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

void tc_prompt_quote(cJSON *view, const char *key, const char *text)
{
    g_autoptr(cJSON) string = text ? cJSON_CreateString(text) : NULL;
    tc_json_take_string(view, key, string ? tc_json_print(string) : NULL);
}

void tc_prompt_add_pieces(cJSON *view, const GPtrArray *pieces)
{
    cJSON *list = tc_json_set(view, "evidence", cJSON_CreateArray());
    for (guint i = 0; i < pieces->len; i++) {
        const TcPiece *piece = pieces->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_number(item, "n", i + 1);
        tc_json_set_string(item, "source", piece->source);
        tc_json_set_string(item, "text", piece->text);
        tc_prompt_quote(item, "quoted", piece->text);
        tc_prompt_quote(item, "quoted_source", piece->source);
        tc_prompt_quote(item, "topic", piece->topic);
    }
}
