#include "base/reasons.h"
#include "base/json.h"

static void reason_free(void *data)
{
    TcReason *reason = data;
    g_free(reason->decision);
    g_free(reason->rule);
    g_free(reason->evidence);
    g_free(reason);
}

GPtrArray *tc_reasons_new(void)
{
    return g_ptr_array_new_with_free_func(reason_free);
}

void tc_reasons_add(GPtrArray *reasons, const char *decision, const char *evidence,
                    const char *rule_format, ...)
{
    if (!reasons)
        return;
    TcReason *reason = g_new(TcReason, 1);
    reason->decision = g_strdup(decision);
    reason->evidence = g_strdup(evidence);
    va_list arguments;
    va_start(arguments, rule_format);
    reason->rule = g_strdup_vprintf(rule_format, arguments);
    va_end(arguments);
    g_ptr_array_add(reasons, reason);
}

cJSON *tc_reason_to_json(const TcReason *reason)
{
    cJSON *json = cJSON_CreateObject();
    tc_json_set_string(json, "decision", reason->decision);
    tc_json_set_string(json, "rule", reason->rule);
    tc_json_set_string(json, "evidence", reason->evidence);
    return json;
}
