#include "record/reference.h"
#include "record/schema.h"
#include <glib.h>
#include <string.h>

bool tc_is_whole_hash(const char *text, size_t length)
{
    return (length == TC_SHA1_DIGITS || length == TC_SHA256_DIGITS) &&
           strspn(text, "0123456789abcdef") >= length;
}

char *tc_reference_new(const char *own_name, const char *mark)
{
    return own_name && *mark ? g_strconcat(own_name, "~", mark, NULL) : g_strdup(own_name);
}

char *tc_reference_name(const char *reference)
{
    return reference ? g_strndup(reference, strcspn(reference, "~")) : NULL;
}

const char *tc_reference_mark(const char *reference)
{
    const char *tilde = reference ? strchr(reference, '~') : NULL;
    return tilde ? tilde + 1 : "";
}

static bool is_own_name(const char *key, const char *text)
{
    if (g_str_equal(key, "area") || g_str_equal(key, "also_areas"))
        return *text && !strchr(text, '~');
    return tc_is_whole_hash(text, strlen(text)) && tc_schema_contents(key) == TC_HOLDS_CODES &&
           !g_str_equal(key, "checksum");
}

static void refer(cJSON *value, const char *key, const char *mark)
{
    if (cJSON_IsString(value) && is_own_name(key, value->valuestring)) {
        g_autofree char *reference = tc_reference_new(value->valuestring, mark);
        cJSON_SetValuestring(value, reference);
    }
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, value)
        refer(item, item->string ? item->string : key, mark);
}

void tc_front_refer(cJSON *front, const char *mark)
{
    if (*mark)
        refer(front, "", mark);
}
