#include "model/labels.h"
#include "base/text.h"

enum { ANSWER_TOKENS = 50, TOKENS_FOR_A_LABEL = 30 };

GPtrArray *tc_model_choose_labels(TcModel *model, const TcTemplates *templates, const char *issue,
                                  int budget, const GPtrArray *candidates, int most)
{
    if (tc_model_allowance(model) <= 0)
        return NULL;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_json_set_strings(view, "labels", candidates);
    tc_json_set_number(view, "most", most);
    g_autoptr(GString) instructions = g_string_new(NULL);
    g_autoptr(GError) fault = NULL;
    if (!tc_templates_render(templates, "text/model-labels.txt", view, NULL, instructions,
                             &fault)) {
        tc_model_give_up(model, fault->message);
        return NULL;
    }
    g_autofree char *clean = tc_text_clean(issue, -1);
    g_autofree char *masked = tc_text_mask(clean);
    g_autofree char *material = tc_text_shorten(masked, budget);
    g_autoptr(cJSON) schema = tc_chat_object_schema();
    tc_json_set_strings(tc_chat_require_strings(schema, "labels"), "enum", candidates);
    TcQuestion question = {instructions->str, material, .schema = schema,
                           .max_tokens = ANSWER_TOKENS + TOKENS_FOR_A_LABEL * most};
    g_autoptr(cJSON) answer = tc_model_ask(model, &question);
    if (!answer)
        return NULL;

    g_autoptr(GPtrArray) named = tc_json_strings(answer, "labels");
    GPtrArray *chosen = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < named->len && (int)chosen->len < most; i++)
        if (tc_strings_contain(candidates, named->pdata[i]) &&
            !tc_strings_contain(chosen, named->pdata[i]))
            g_ptr_array_add(chosen, g_strdup(named->pdata[i]));
    return chosen;
}
