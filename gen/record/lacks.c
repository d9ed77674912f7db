#include "record/lacks.h"

static const char *const names[] = {"days", "diff", "github", "model"};

TcLacks tc_lacks_of_facts(bool lacks_diff, bool lacks_forge)
{
    return (lacks_diff ? TC_LACKS_DIFF : 0) | (lacks_forge ? TC_LACKS_FORGE : 0);
}

TcLacks tc_front_lacks(const cJSON *front)
{
    TcLacks lacks = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, tc_json_get(front, "lacks"))
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            lacks |= g_strcmp0(cJSON_GetStringValue(item), names[i]) == 0 ? 1U << i : 0;
    return lacks;
}

void tc_front_set_lacks(cJSON *front, TcLacks lacks)
{
    if (!lacks) {
        cJSON_DeleteItemFromObjectCaseSensitive(front, "lacks");
        return;
    }
    cJSON *list = tc_json_set(front, "lacks", cJSON_CreateArray());
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (lacks & 1U << i)
            cJSON_AddItemToArray(list, cJSON_CreateString(names[i]));
}

const char *tc_lacks_name(TcLacks lacks)
{
    return names[g_bit_nth_lsf(lacks, -1)];
}
