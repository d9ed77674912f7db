#include "writer/retelling.h"
#include "base/escape.h"
#include "writer/retell.h"

void tc_retelling_clear(TcRetelling *retelling)
{
    g_clear_pointer(&retelling->record, cJSON_Delete);
    g_clear_pointer(&retelling->dropped, cJSON_Delete);
}

static char *stamp_of(const TcReteller *reteller, const cJSON *evidence)
{
    g_autofree char *pieces = tc_json_print(evidence);
    g_autofree char *question = g_strjoin("\n", reteller->publication->config->model.name,
                                          tc_templates_stamp(reteller->templates), pieces, NULL);
    char *stamp = g_compute_checksum_for_string(G_CHECKSUM_SHA256, question, -1);
    stamp[16] = '\0';
    return stamp;
}

bool tc_retelling_get(const TcReteller *reteller, const TcDraftForm *form, const cJSON *evidence,
                      const cJSON *stored, bool may_ask, TcRetelling *retelling, GError **error)
{
    const TcConfig *config = reteller->publication->config;
    g_autofree char *stamp = reteller->model ? stamp_of(reteller, evidence) : NULL;
    retelling->is_due = stamp && !g_str_equal(stamp, tc_json_string(stored, "stamp", ""));
    cJSON *draft = NULL;
    if (retelling->is_due && may_ask && !config->dry_run &&
        tc_model_allowance(reteller->model) > 0) {
        TcDrafter drafter = {reteller->model, reteller->english, reteller->templates,
                             reteller->globals};
        if (!tc_draft_ask(&drafter, form, evidence, &draft, error))
            return false;
    }
    if (!draft) {
        retelling->record = stored ? cJSON_Duplicate(stored, true) : NULL;
        return true;
    }
    /* What was dropped is unsupported, so the record keeps only a count of it. */
    retelling->dropped = cJSON_DetachItemFromObjectCaseSensitive(draft, "dropped");
    tc_json_set_number(draft, "dropped", cJSON_GetArraySize(retelling->dropped));
    tc_json_set_string(draft, "name", config->model.name);
    tc_json_set_string(draft, "stamp", stamp);
    retelling->record = draft;
    retelling->is_due = false;
    return true;
}

static bool is_redacted(const TcRedactions *rules, const cJSON *value)
{
    g_autofree char *text = g_strdup(cJSON_GetStringValue(value));
    if (text)
        return tc_redactions_apply(rules, &text);
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, value)
        if (is_redacted(rules, child))
            return true;
    return false;
}

bool tc_retelling_read(const TcReteller *reteller, const TcEntry *entry, cJSON **record,
                       GError **error)
{
    *record = NULL;
    if (!entry || !entry->retold || entry->edited)
        return true;
    g_autoptr(TcPage) page = tc_catalog_read(reteller->publication->catalog, entry, error);
    if (page && !is_redacted(reteller->publication->redactions, tc_json_get(page->front, "model")))
        *record = cJSON_DetachItemFromObjectCaseSensitive(page->front, "model");
    return page != NULL;
}

const cJSON *tc_record_if_current(const cJSON *record, const cJSON *evidence)
{
    const cJSON *cited = NULL;
    cJSON_ArrayForEach (cited, tc_json_get(record, "evidence")) {
        const cJSON *piece = evidence->child;
        while (piece &&
               !cJSON_Compare(tc_json_get(piece, "text"), tc_json_get(cited, "text"), true))
            piece = piece->next;
        if (!piece)
            return NULL;
    }
    return record;
}

char *tc_record_text(const cJSON *record, const char *part)
{
    GString *text = g_string_new(NULL);
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach (sentence, tc_json_get(record, "sentences"))
        if (g_str_equal(tc_json_string(sentence, "part", ""), part))
            g_string_append_printf(text, "%s%s", text->len ? " " : "",
                                   tc_json_string(sentence, "text", ""));
    return g_string_free(text, text->len == 0);
}

cJSON *tc_view_retelling(cJSON *view)
{
    cJSON *model = tc_json_get(view, "model");
    return model ? model : tc_json_set(view, "model", cJSON_Parse("{\"sentences\": []}"));
}

void tc_view_add_sentence(cJSON *view, const cJSON *record, const cJSON *sentence)
{
    cJSON *model = tc_view_retelling(view);
    tc_json_set_string(model, "model_name", tc_json_string(record, "name", ""));
    cJSON *item = tc_json_append_object(tc_json_get(model, "sentences"));
    tc_json_set_string(item, "text", tc_json_string(sentence, "text", ""));
    cJSON *pieces = cJSON_AddArrayToObject(item, "pieces");
    const cJSON *piece = NULL;
    cJSON_ArrayForEach (piece, tc_json_get(record, "evidence")) {
        if (!tc_sentence_cites(sentence, piece))
            continue;
        const char *text = tc_json_string(piece, "text", "");
        const char *source = tc_json_string(piece, "source", "");
        g_autoptr(GString) block = g_string_new(NULL);
        tc_escape_code_block(block, "diff", text);
        cJSON *shown = tc_json_append_object(pieces);
        tc_json_set_string(shown, "source", source);
        tc_json_set_string(shown, "text", text);
        tc_json_set_string(shown, "hunk",
                           g_str_has_prefix(source, TC_DIFF_SOURCE) ? block->str : NULL);
    }
}

void tc_view_add_sentences(cJSON *view, const cJSON *record)
{
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach (sentence, tc_json_get(record, "sentences"))
        tc_view_add_sentence(view, record, sentence);
}

bool tc_entry_lacks_model(const TcEntry *entry)
{
    return entry && (entry->lacks & TC_LACKS_MODEL);
}

void tc_front_set_lacks_model(cJSON *front, bool lacks)
{
    tc_front_set_lacks(front,
                       (tc_front_lacks(front) & ~TC_LACKS_MODEL) | (lacks ? TC_LACKS_MODEL : 0));
}

bool tc_retell_finish(const TcReteller *reteller, const cJSON *view, TcPage *page, GError **error)
{
    const cJSON *model = tc_json_get(view, "model");
    if (!model)
        return true;
    bool is_used = cJSON_GetArraySize(tc_json_get(model, "sentences")) > 0;
    if (tc_json_get(model, "record")) {
        cJSON *record = cJSON_Duplicate(tc_json_get(model, "record"), true);
        tc_json_set_bool(tc_json_set(page->front, "model", record), "used", is_used);
        if (is_used)
            tc_json_set_string(record, "name", tc_json_string(model, "model_name", ""));
    }
    tc_front_set_lacks_model(page->front, tc_json_bool(model, "is_due"));
    if (tc_json_string(model, "episode_title", NULL))
        tc_json_set_string(page->front, "title", tc_json_string(model, "episode_title", NULL));
    if (!is_used)
        return true;
    g_autoptr(GString) evidence = g_string_new(NULL);
    if (!tc_templates_render(reteller->templates, "text/model-evidence.md", model,
                             reteller->globals, evidence, error))
        return false;
    g_autofree char *body = page->body;
    page->body = g_strconcat(g_strchomp(body), "\n\n", g_strchomp(evidence->str), "\n", NULL);
    return true;
}

bool tc_retell_is_due(const TcReteller *reteller, const TcEntry *entry)
{
    return entry->type == TC_PAGE_REPORT && tc_entry_lacks_model(entry) &&
           tc_model_allowance(reteller->model) > 0;
}
