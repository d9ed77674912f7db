#include "writer/retelling.h"
#include "base/escape.h"

enum { STAMP_DIGITS = 16 };

void tc_retelling_clear(TcRetelling *retelling)
{
    g_clear_pointer(&retelling->draft, tc_draft_free);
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

bool tc_retelling_recall(const TcReteller *reteller, const TcEntry *entry, TcRetelling *retelling,
                         GError **error)
{
    retelling->is_due = tc_entry_lacks_model(entry);
    if (!entry || !entry->retold || entry->edited)
        return true;
    g_autoptr(TcPage) page = tc_catalog_read(reteller->publication->catalog, entry, error);
    const cJSON *record = page ? tc_json_get(page->front, "model") : NULL;
    if (record && !is_redacted(reteller->publication->redactions, record))
        retelling->draft = tc_draft_from_json(record);
    return page != NULL;
}

static char *stamp_of(const TcReteller *reteller, const TcCommission *commission)
{
    const TcConfig *config = reteller->publication->config;
    g_autoptr(GString) question = g_string_new(tc_templates_stamp(reteller->prompter.templates));
    g_string_append_printf(question, "\n%s\n%s", config->model.name, config->model.judge);
    for (guint i = 0; i < commission->evidence->pieces->len; i++) {
        const TcPiece *piece = commission->evidence->pieces->pdata[i];
        g_string_append_printf(question, "\n%s\n%s", piece->source, piece->text);
    }
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, question->str, -1);
    return g_strndup(sum, STAMP_DIGITS);
}

/* An answer of which nothing is left takes no text out of the record. */
static void adopt(TcRetelling *retelling, TcDraft *draft)
{
    TcDraft *old = retelling->draft;
    if (draft->kept->len == 0 && old && old->kept->len > 0) {
        g_free(old->stamp);
        old->stamp = g_steal_pointer(&draft->stamp);
        tc_draft_free(draft);
    } else {
        tc_draft_free(old);
        retelling->draft = draft;
        retelling->is_new = true;
    }
    retelling->is_due = false;
}

bool tc_retelling_renew(const TcReteller *reteller, const TcCommission *commission,
                        const GPtrArray *basis, bool may_ask, TcRetelling *retelling,
                        GError **error)
{
    const TcConfig *config = reteller->publication->config;
    g_autofree char *stamp = stamp_of(reteller, commission);
    retelling->is_due = !retelling->draft || g_strcmp0(stamp, retelling->draft->stamp) != 0;
    if (!retelling->is_due || !may_ask || config->dry_run)
        return true;
    TcDraft *draft = NULL;
    if (!tc_author_write(&reteller->prompter, commission, &draft, error))
        return false;
    if (!draft)
        return true;
    draft->writer = g_strdup(config->model.name);
    draft->judge = g_strdup(config->model.judge);
    draft->stamp = g_steal_pointer(&stamp);
    for (guint i = 0; basis && i < basis->len; i++)
        g_ptr_array_add(draft->basis, g_strdup(basis->pdata[i]));
    adopt(retelling, draft);
    return true;
}

cJSON *tc_view_retelling(cJSON *view, const TcRetelling *retelling)
{
    cJSON *model = tc_json_set(view, "model", cJSON_CreateObject());
    cJSON_AddArrayToObject(model, "sentences");
    tc_json_set_bool(model, "is_due", retelling->is_due);
    if (retelling->draft)
        tc_json_set(model, "record", tc_draft_to_json(retelling->draft));
    return model;
}

static void list_sentence(cJSON *model, const TcClaim *claim)
{
    cJSON *item = tc_json_append_object(tc_json_get(model, "sentences"));
    tc_json_set_string(item, "text", claim->text);
    cJSON *pieces = cJSON_AddArrayToObject(item, "pieces");
    for (guint i = 0; i < claim->passages->len; i++) {
        const TcPiece *passage = claim->passages->pdata[i];
        g_autoptr(GString) block = g_string_new(NULL);
        tc_escape_code_block(block, "diff", passage->text);
        cJSON *shown = tc_json_append_object(pieces);
        tc_json_set_string(shown, "source", passage->source);
        tc_json_set_string(shown, "text", passage->text);
        tc_json_set_string(shown, "hunk", tc_piece_is_diff(passage) ? block->str : NULL);
    }
}

char *tc_view_use_part(cJSON *model, const TcDraft *draft, const char *part, const char *topic)
{
    char *text = draft ? tc_draft_text(draft, part, topic) : NULL;
    if (!text)
        return NULL;
    if (!tc_json_get(model, "model_name")) {
        tc_json_set_string(model, "model_name", draft->writer ? draft->writer : "");
        tc_json_set_string(model, "judge_name", draft->judge);
    }
    for (guint i = 0; i < draft->kept->len; i++)
        if (tc_claim_is_of(draft->kept->pdata[i], part, topic))
            list_sentence(model, draft->kept->pdata[i]);
    return text;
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
    const cJSON *kept = tc_json_get(model, "record");
    if (kept || is_used) {
        cJSON *record = tc_json_set(page->front, "model",
                                    kept ? cJSON_Duplicate(kept, true) : cJSON_CreateObject());
        tc_json_set_bool(record, "used", is_used);
        if (is_used)
            tc_json_set_string(record, "name", tc_json_string(model, "model_name", ""));
    }
    tc_front_set_lacks_model(page->front, tc_json_bool(model, "is_due"));
    if (tc_json_string(model, "episode_title", NULL))
        tc_json_set_string(page->front, "title", tc_json_string(model, "episode_title", NULL));
    if (!is_used)
        return true;
    g_autofree char *evidence =
        tc_prompt_render(&reteller->prompter, "text/model-evidence.md", model, error);
    if (!evidence)
        return false;
    g_autofree char *body = page->body;
    page->body = g_strconcat(g_strchomp(body), "\n\n", g_strchomp(evidence), "\n", NULL);
    return true;
}

int tc_retell_capacity(const TcReteller *reteller)
{
    return tc_author_capacity(tc_model_allowance(reteller->prompter.model));
}

int tc_retell_jobs(const TcReteller *reteller)
{
    return reteller->prompter.model ? reteller->publication->config->model.parallel : 1;
}

bool tc_retell_is_due(const TcReteller *reteller, const TcEntry *entry)
{
    return (entry->type == TC_PAGE_REPORT || entry->type == TC_PAGE_RELEASE) &&
           tc_entry_lacks_model(entry) && tc_retell_capacity(reteller) > 0;
}
