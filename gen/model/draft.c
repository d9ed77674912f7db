#include "model/draft.h"

TcClaim *tc_claim_new(const char *part, const char *topic, const char *text)
{
    TcClaim claim = {g_strdup(part), g_strdup(topic), g_strdup(text),
                     .passages = g_ptr_array_new_with_free_func(tc_piece_free)};
    return g_memdup2(&claim, sizeof claim);
}

void tc_claim_free(void *data)
{
    TcClaim *claim = data;
    g_free(claim->part);
    g_free(claim->topic);
    g_free(claim->text);
    g_free(claim->fault);
    g_ptr_array_unref(claim->passages);
    g_free(claim);
}

void tc_claim_refuse(TcClaim *claim, const char *format, ...)
{
    if (claim->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    claim->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

bool tc_claim_is_of(const TcClaim *claim, const char *part, const char *topic)
{
    return g_str_equal(claim->part, part) && g_strcmp0(claim->topic, topic) == 0;
}

TcDraft *tc_draft_new(void)
{
    TcDraft draft = {.kept = g_ptr_array_new_with_free_func(tc_claim_free),
                     .dropped = g_ptr_array_new_with_free_func(tc_claim_free),
                     .basis = g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&draft, sizeof draft);
}

void tc_draft_free(TcDraft *draft)
{
    if (!draft)
        return;
    g_ptr_array_unref(draft->kept);
    g_ptr_array_unref(draft->dropped);
    g_ptr_array_unref(draft->basis);
    g_free(draft->writer);
    g_free(draft->judge);
    g_free(draft->stamp);
    g_free(draft);
}

char *tc_draft_text(const TcDraft *draft, const char *part, const char *topic)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < draft->kept->len; i++) {
        const TcClaim *claim = draft->kept->pdata[i];
        if (tc_claim_is_of(claim, part, topic))
            g_string_append_printf(text, "%s%s", text->len ? " " : "", claim->text);
    }
    return g_string_free(text, text->len == 0);
}

/* Sentences that rest on one passage share it. */
static int number_of(cJSON *evidence, const TcPiece *passage)
{
    int number = 1;
    for (const cJSON *item = evidence->child; item; item = item->next, number++)
        if (g_str_equal(tc_json_string(item, "text", ""), passage->text) &&
            g_str_equal(tc_json_string(item, "source", ""), passage->source))
            return number;
    cJSON *item = tc_json_append_object(evidence);
    tc_json_set_number(item, "n", number);
    tc_json_set_string(item, "source", passage->source);
    tc_json_set_string(item, "text", passage->text);
    return number;
}

cJSON *tc_draft_to_json(const TcDraft *draft)
{
    cJSON *record = cJSON_CreateObject();
    cJSON *sentences = cJSON_AddArrayToObject(record, "sentences");
    cJSON *evidence = cJSON_AddArrayToObject(record, "evidence");
    for (guint i = 0; i < draft->kept->len; i++) {
        const TcClaim *claim = draft->kept->pdata[i];
        cJSON *sentence = tc_json_append_object(sentences);
        tc_json_set_string(sentence, "part", claim->part);
        if (claim->topic)
            tc_json_set_string(sentence, "topic", claim->topic);
        tc_json_set_string(sentence, "text", claim->text);
        cJSON *cites = cJSON_AddArrayToObject(sentence, "cites");
        for (guint j = 0; j < claim->passages->len; j++)
            cJSON_AddItemToArray(
                cites, cJSON_CreateNumber(number_of(evidence, claim->passages->pdata[j])));
    }
    tc_json_set_number(record, "dropped", draft->dropped_count);
    tc_json_set_string(record, "name", draft->writer);
    if (draft->judge)
        tc_json_set_string(record, "judge", draft->judge);
    tc_json_set_string(record, "stamp", draft->stamp);
    if (draft->basis->len)
        tc_json_set_strings(record, "basis", draft->basis);
    return record;
}

static void read_passages(TcClaim *claim, const cJSON *cites, const cJSON *evidence)
{
    const cJSON *cite = NULL;
    cJSON_ArrayForEach (cite, cites) {
        const cJSON *piece = NULL;
        cJSON_ArrayForEach (piece, evidence)
            if (cJSON_Compare(cite, tc_json_get(piece, "n"), true))
                g_ptr_array_add(claim->passages,
                                tc_piece_new(tc_json_string(piece, "source", ""),
                                             tc_json_string(piece, "text", ""), NULL));
    }
}

static void read_sentences(TcDraft *draft, const cJSON *record, const char *topic)
{
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach (sentence, tc_json_get(record, "sentences")) {
        TcClaim *claim = tc_claim_new(tc_json_string(sentence, "part", ""),
                                      tc_json_string(sentence, "topic", topic),
                                      tc_json_string(sentence, "text", ""));
        read_passages(claim, tc_json_get(sentence, "cites"), tc_json_get(record, "evidence"));
        g_ptr_array_add(draft->kept, claim);
    }
}

TcDraft *tc_draft_from_json(const cJSON *record)
{
    TcDraft *draft = tc_draft_new();
    read_sentences(draft, record, NULL);
    /* A report of 1.0.0 has a record for each category. */
    const cJSON *category = NULL;
    cJSON_ArrayForEach (category, tc_json_get(record, "categories"))
        read_sentences(draft, category, category->string);
    draft->dropped_count = (int)tc_json_int(record, "dropped", 0);
    draft->writer = g_strdup(tc_json_string(record, "name", NULL));
    draft->judge = g_strdup(tc_json_string(record, "judge", NULL));
    draft->stamp = g_strdup(tc_json_string(record, "stamp", NULL));
    g_ptr_array_extend_and_steal(draft->basis, tc_json_strings(record, "basis"));
    return draft;
}
