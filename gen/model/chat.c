#include "model/chat.h"
#include "base/error.h"
#include "base/pattern.h"
#include "base/text.h"
#include <string.h>

/* A reasoning model's thinking counts against the limit on its answer. */
#define THINKING_TOKENS 8000
#define MAX_REPORTED_TOKENS 100000000

unsigned tc_chat_first_fields(bool has_key)
{
    /* OpenAI's reasoning models refuse `max_tokens` and a temperature. Ollama knows no other limit,
     * and thinks by default, for which its context of 4,096 tokens has no room. */
    return TC_CHAT_SCHEMA |
           (has_key ? TC_CHAT_MAX_COMPLETION_TOKENS
                    : TC_CHAT_MAX_TOKENS | TC_CHAT_TEMPERATURE | TC_CHAT_NO_THINKING);
}

bool tc_chat_reason_is_length(const char *reason)
{
    static GRegex *slot;
    return reason &&
           tc_pattern_matches(
               tc_pattern_once(&slot, "context[ _](size|length|window)|too long", G_REGEX_CASELESS),
               reason);
}

unsigned tc_chat_plainer_fields(unsigned fields, const char *reason)
{
    static const struct {
        const char *name;
        TcChatField field;
    } names[] = {{"temperature", TC_CHAT_TEMPERATURE},
                 {"reasoning", TC_CHAT_NO_THINKING},
                 {"max_tokens", TC_CHAT_MAX_TOKENS},
                 {"max_completion_tokens", TC_CHAT_MAX_COMPLETION_TOKENS},
                 {"response_format", TC_CHAT_SCHEMA},
                 {"schema", TC_CHAT_SCHEMA}};
    unsigned named = 0;
    for (size_t i = 0; reason && i < G_N_ELEMENTS(names); i++)
        if (strstr(reason, names[i].name))
            named |= names[i].field;
    if (fields & named)
        return fields & ~named;
    /* Some servers count the room for the answer as part of the prompt. */
    if (tc_chat_reason_is_length(reason))
        return fields & ~(unsigned)TC_CHAT_MAX_COMPLETION_TOKENS;
    return fields == TC_CHAT_SCHEMA ? 0 : fields & TC_CHAT_SCHEMA;
}

/* Manuals give the address with and without a version, and Gemini's is not last: /v1beta/openai. */
char *tc_chat_endpoint(const char *url)
{
    static GRegex *slot;
    if (g_str_has_suffix(url, "/chat/completions"))
        return g_strdup(url);
    bool has_version =
        tc_pattern_matches(tc_pattern_once(&slot, "[^/]/v\\d\\w*(/openai)?$", 0), url);
    return g_strconcat(url, has_version ? "" : "/v1", "/chat/completions", NULL);
}

static void add_message(cJSON *messages, const char *role, const char *content)
{
    cJSON *message = tc_json_append_object(messages);
    tc_json_set_string(message, "role", role);
    tc_json_set_string(message, "content", content);
}

/* Ollama finds the schema only at this depth, and Anthropic wants it strict. */
static void add_schema(cJSON *body, const cJSON *schema)
{
    cJSON *format = cJSON_AddObjectToObject(body, "response_format");
    tc_json_set_string(format, "type", "json_schema");
    cJSON *named = cJSON_AddObjectToObject(format, "json_schema");
    tc_json_set_string(named, "name", "answer");
    tc_json_set_bool(named, "strict", true);
    tc_json_set(named, "schema", cJSON_Duplicate(schema, true));
}

static void add_extra(cJSON *body, const char *text)
{
    g_autoptr(cJSON) extra = text ? tc_json_parse(text, "", NULL, NULL) : NULL;
    const cJSON *field = NULL;
    cJSON_ArrayForEach (field, extra) {
        if (cJSON_IsNull(field))
            cJSON_DeleteItemFromObjectCaseSensitive(body, field->string);
        else
            tc_json_set(body, field->string, cJSON_Duplicate(field, true));
    }
}

char *tc_chat_request(const TcConfig *config, const TcQuestion *question, unsigned fields)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    tc_json_set_string(body, "model",
                       question->is_for_judge ? config->model.judge : config->model.name);
    cJSON *messages = cJSON_AddArrayToObject(body, "messages");
    add_message(messages, "system", question->instructions);
    add_message(messages, "user", question->material);
    if (question->earlier_answer) {
        add_message(messages, "assistant", question->earlier_answer);
        add_message(messages, "user", question->faults);
    }
    tc_json_set_bool(body, "stream", false);
    if (fields & TC_CHAT_TEMPERATURE)
        tc_json_set_number(body, "temperature", 0);
    if (fields & TC_CHAT_NO_THINKING)
        tc_json_set_string(body, "reasoning_effort", "none");
    if (fields & TC_CHAT_MAX_TOKENS)
        tc_json_set_number(body, "max_tokens", question->max_tokens);
    if (fields & TC_CHAT_MAX_COMPLETION_TOKENS)
        tc_json_set_number(body, "max_completion_tokens", question->max_tokens + THINKING_TOKENS);
    if (fields & TC_CHAT_SCHEMA)
        add_schema(body, question->schema);
    add_extra(body, config->model.extra);
    return tc_json_print(body);
}

/* Gemini puts its error in a list, and Ollama's may be a bare string. */
char *tc_chat_reason(const char *body)
{
    g_autoptr(cJSON) parsed = tc_json_parse(body, "", NULL, NULL);
    const cJSON *reply = cJSON_IsArray(parsed) ? parsed->child : parsed;
    const char *fallback = tc_json_string(reply, "error", tc_json_string(reply, "message", NULL));
    const char *words = tc_json_string(tc_json_get(reply, "error"), "message", fallback);
    if (!parsed && body[strspn(body, " \n")] != '<')
        words = body;
    if (tc_text_is_empty(words))
        return NULL;
    g_autofree char *clean = tc_text_clean(words, -1);
    return tc_text_squeeze(clean);
}

static gint64 count_of(const cJSON *usage, const char *key)
{
    gint64 count = tc_json_int(usage, key, 0);
    return CLAMP(count, 0, MAX_REPORTED_TOKENS);
}

/* Some servers leave a code fence or their thoughts around the object. */
static const char *start_of_object(const char *content)
{
    const char *start = content + strspn(content, " \n");
    const char *thoughts_end = *start == '{' ? NULL : strstr(start, "</think>");
    if (!thoughts_end && g_str_has_prefix(start, "<think>"))
        return NULL;
    return strchr(thoughts_end ? thoughts_end : start, '{');
}

cJSON *tc_chat_answer(const char *body, TcTokens *tokens, GError **error)
{
    g_autoptr(cJSON) completion = tc_json_parse(body, "", NULL, NULL);
    const cJSON *usage = tc_json_get(completion, "usage");
    *tokens = (TcTokens){count_of(usage, "prompt_tokens"), count_of(usage, "completion_tokens")};
    const cJSON *choice = cJSON_GetArrayItem(tc_json_get(completion, "choices"), 0);
    const char *start =
        start_of_object(tc_json_string(tc_json_get(choice, "message"), "content", ""));
    const char *rest = NULL;
    cJSON *answer = start ? tc_json_parse(start, "", &rest, NULL) : NULL;
    bool is_cut = g_str_equal(tc_json_string(choice, "finish_reason", ""), "length");
    if (!answer && is_cut && !start)
        tc_fail(error, "it ran out of tokens before its answer began: turn its reasoning off or "
                       "down, or raise its limit, in [model] extra");
    else if (!answer)
        tc_fail(error, "its answer was %s",
                is_cut ? "cut short" : "not the JSON that was asked for");
    return answer;
}

cJSON *tc_chat_object_schema(void)
{
    return cJSON_Parse("{\"type\": \"object\", \"additionalProperties\": false, \"required\": [],"
                       "\"properties\": {}}");
}

cJSON *tc_chat_require(cJSON *object, const char *key, const char *type)
{
    cJSON_AddItemToArray(tc_json_get(object, "required"), cJSON_CreateString(key));
    cJSON *property = cJSON_AddObjectToObject(tc_json_get(object, "properties"), key);
    tc_json_set_string(property, "type", type);
    return property;
}

cJSON *tc_chat_require_strings(cJSON *object, const char *key)
{
    cJSON *items = cJSON_AddObjectToObject(tc_chat_require(object, key, "array"), "items");
    tc_json_set_string(items, "type", "string");
    return items;
}
