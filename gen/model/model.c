#include "model/model.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "http/http.h"
#include <string.h>

#define MAX_REPLY_BYTES (1 << 20)
#define MAX_NONSENSE 3

struct TcModel {
    const TcConfig *config;
    TcHttp *http;
    int requests, nonsense;
    bool given_up, warned;
};

TcModel *tc_model_new(const TcConfig *config)
{
    if (!config->model.url || !config->model.name)
        return NULL;
    TcModel *model = g_new0(TcModel, 1);
    model->config = config;
    return model;
}

void tc_model_free(TcModel *model)
{
    if (!model)
        return;
    g_clear_pointer(&model->http, tc_http_free);
    g_free(model);
}

int tc_model_allowance(const TcModel *model)
{
    if (!model || model->given_up || model->config->offline)
        return 0;
    return model->config->model.max_requests - model->requests;
}

/* Servers' manuals give their address with and without /v1. */
static char *endpoint_of(const char *url)
{
    g_autofree char *base = g_strdup(url);
    while (g_str_has_suffix(base, "/"))
        base[strlen(base) - 1] = '\0';
    if (g_str_has_suffix(base, "/chat/completions"))
        return g_steal_pointer(&base);
    return g_strconcat(base, g_str_has_suffix(base, "/v1") ? "" : "/v1", "/chat/completions", NULL);
}

static void add_message(cJSON *messages, const char *role, const char *content)
{
    cJSON *message = tc_json_append_object(messages);
    tc_json_set_string(message, "role", role);
    tc_json_set_string(message, "content", content);
}

static char *request_body(const TcModel *model, const TcQuestion *question)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    tc_json_set_string(body, "model", model->config->model.name);
    cJSON *messages = cJSON_AddArrayToObject(body, "messages");
    add_message(messages, "system", question->instructions);
    if (question->example_answer) {
        add_message(messages, "user", question->example_evidence);
        add_message(messages, "assistant", question->example_answer);
    }
    add_message(messages, "user", question->evidence);
    tc_json_set_number(body, "temperature", 0);
    tc_json_set_number(body, "seed", 1);
    tc_json_set_number(body, "max_tokens", question->max_tokens);
    tc_json_set_bool(body, "stream", false);
    /* Ollama finds the schema only at this depth. */
    cJSON *format = cJSON_AddObjectToObject(body, "response_format");
    tc_json_set_string(format, "type", "json_schema");
    cJSON *named = cJSON_AddObjectToObject(format, "json_schema");
    tc_json_set_string(named, "name", "answer");
    tc_json_set(named, "schema", cJSON_Duplicate(question->schema, true));
    return tc_json_print(body);
}

/* No redirect is followed, so the key reaches this address alone. */
static TcHttpReply *send_question(TcModel *model, const TcQuestion *question, GError **error)
{
    const char *given = g_getenv("TRUNKCAST_MODEL_KEY");
    g_autofree char *key = g_strstrip(g_strdup(given ? given : ""));
    if (strpbrk(key, "\r\n")) {
        tc_fail(error, "TRUNKCAST_MODEL_KEY holds more than one line");
        return NULL;
    }
    g_autofree char *authorization = *key ? g_strconcat("Authorization: Bearer ", key, NULL) : NULL;
    g_autofree char *url = endpoint_of(model->config->model.url);
    g_autofree char *body = request_body(model, question);
    const char *headers[] = {authorization, NULL};
    TcHttpRequest request = {"POST",         url, headers, body, model->config->model.timeout_s,
                             MAX_REPLY_BYTES};
    if (!model->http)
        model->http = tc_http_new();
    return tc_http_send(model->http, &request, error);
}

/* The server's own words are never repeated: they may hold the key. */
static const char *advice_for(long status)
{
    if (status == 401 || status == 403)
        return ": check TRUNKCAST_MODEL_KEY";
    if (status == 404 || (status >= 300 && status < 400))
        return ": check [model] url and name";
    if (status == 429)
        return ", its rate limit";
    return status == 400 ? ": if its context is small, lower [model] budget" : "";
}

/* Some servers leave a code fence or their thoughts around the object. */
static cJSON *answer_in(const GString *reply, GError **error)
{
    g_autofree char *text = tc_text_clean(reply->str, (gssize)reply->len);
    g_autoptr(cJSON) completion = tc_json_parse(text, "", NULL, NULL);
    const cJSON *choice = cJSON_GetArrayItem(tc_json_get(completion, "choices"), 0);
    const char *content = tc_json_string(tc_json_get(choice, "message"), "content", "");
    const char *thoughts_end = strstr(content, "</think>");
    const char *start = strchr(thoughts_end ? thoughts_end : content, '{');
    const char *rest = NULL;
    cJSON *answer = start ? tc_json_parse(start, "", &rest, NULL) : NULL;
    bool is_cut = g_str_equal(tc_json_string(choice, "finish_reason", ""), "length");
    if (!answer && is_cut && !start)
        tc_fail(error, "it ran out of tokens before its answer began: turn its reasoning off");
    else if (!answer)
        tc_fail(error, "its answer was %s",
                is_cut ? "cut short" : "not the JSON that was asked for");
    return answer;
}

cJSON *tc_model_ask(TcModel *model, const TcQuestion *question)
{
    if (tc_model_allowance(model) <= 0)
        return NULL;
    model->requests++;
    g_autoptr(GError) fault = NULL;
    g_autoptr(TcHttpReply) reply = send_question(model, question, &fault);
    cJSON *answer = NULL;
    if (reply && reply->status == 200)
        answer = answer_in(reply->body, &fault);
    else if (reply)
        tc_fail(&fault, "it answered with status %ld%s", reply->status, advice_for(reply->status));

    /* A prompt that is too long, or a muddled answer, may be the fault of that one question. */
    bool may_pass = reply && (reply->status == 200 || reply->status == 400);
    model->nonsense = answer ? 0 : model->nonsense + 1;
    model->given_up = !answer && (!may_pass || model->nonsense >= MAX_NONSENSE);
    if (!answer && !model->warned)
        tc_warn("The model %s failed: %s. The rules' own work stands in its place.",
                model->config->model.name, fault->message);
    model->warned |= !answer;
    return answer;
}

static cJSON *labels_schema(const cJSON *names, int most)
{
    cJSON *schema = cJSON_Parse("{\"type\": \"object\", \"required\": [\"labels\"],"
                                "\"additionalProperties\": false, \"properties\": {\"labels\":"
                                "{\"type\": \"array\", \"items\": {\"type\": \"string\"}}}}");
    cJSON *labels = tc_json_get(tc_json_get(schema, "properties"), "labels");
    tc_json_set_number(labels, "maxItems", most);
    tc_json_set(tc_json_get(labels, "items"), "enum", cJSON_Duplicate(names, true));
    return schema;
}

GPtrArray *tc_model_choose_labels(TcModel *model, const TcTemplates *templates, const char *title,
                                  const char *body, const GPtrArray *candidates, int most)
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
        tc_warn("%s", fault->message);
        model->given_up = true;
        return NULL;
    }
    g_autofree char *issue = g_strconcat(title, "\n\n", body, NULL);
    g_autofree char *clean = tc_text_clean(issue, -1);
    g_autofree char *masked = tc_text_mask(clean);
    g_autofree char *evidence = tc_text_shorten(masked, model->config->model.budget);
    g_autoptr(cJSON) schema = labels_schema(tc_json_get(view, "labels"), most);
    TcQuestion question = {instructions->str, evidence, schema, .max_tokens = 50 + 30 * most};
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
