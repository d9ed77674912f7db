#include "base/file.h"
#include "base/reasons.h"
#include "writer/briefing.h"
#include "writer/retelling.h"
#include <string.h>

static const TcAnswerPart parts[] = {
    {"dek", TC_PART_PARAGRAPH, 1, .max_words = 30},
    {"context", TC_PART_PARAGRAPH, 4, .max_words = 45},
    {"deep_dive", TC_PART_PARAGRAPH, 6, 45, .is_required = true},
    {"key_points", TC_PART_LIST, 3, .max_words = 35},
    {"why", TC_PART_PARAGRAPH, 2, .max_words = 40},
};

static const TcEntry *entry_of(const TcReteller *reteller, const TcCommit *commit)
{
    return tc_catalog_find(reteller->publication->catalog, TC_PAGE_COMMIT, commit->sha);
}

static bool still_shows(const TcCommit *commit, const TcPiece *passage)
{
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        if (!file->patch || !g_str_equal(file->path, passage->source + strlen(TC_DIFF_SOURCE)))
            continue;
        g_auto(GStrv) lines = g_strsplit(passage->text, "\n", -1);
        for (char **line = lines; *line; line++)
            if (!g_str_has_prefix(*line, "@@") && !strstr(file->patch, *line))
                return false;
        return true;
    }
    return false;
}

/* A hunk leaves the facts when it turns out to hold a withheld commit's code, or a secret. */
static bool rests_on_lost_code(const TcDraft *draft, const TcCommit *commit, const TcEntry *entry)
{
    bool has_shrunk = entry && entry->abridged < commit->abridged;
    for (guint i = 0; draft && !commit->lacks_diff && i < draft->kept->len; i++) {
        const GPtrArray *passages = ((const TcClaim *)draft->kept->pdata[i])->passages;
        for (guint j = 0; j < passages->len; j++)
            if (tc_piece_is_diff(passages->pdata[j])
                    ? !still_shows(commit, passages->pdata[j])
                    : has_shrunk && tc_piece_is_from_files(passages->pdata[j]))
                return true;
    }
    return false;
}

static bool recall_or_ask(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive,
                          bool may_ask, TcRetelling *retelling, GError **error)
{
    if (!tc_retelling_recall(reteller, entry_of(reteller, commit), retelling, error))
        return false;
    if (rests_on_lost_code(retelling->draft, commit, entry_of(reteller, commit)))
        tc_retelling_clear(retelling);
    if (!reteller->prompter.model)
        return true;
    g_autoptr(TcCommission) commission =
        tc_commission_new("text/model-commit.txt", reteller->publication->config->model.budget);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        tc_commission_add(commission, &parts[i], NULL);
    return tc_brief_commit(reteller, dive, commission->evidence, error) &&
           tc_retelling_renew(reteller, commission, NULL, may_ask, retelling, error);
}

bool tc_retell_awaits(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive)
{
    if (!reteller->prompter.model)
        return false;
    const TcEntry *entry = entry_of(reteller, commit);
    g_auto(TcRetelling) retelling = {0};
    /* A page that cannot be read fails when it is written. */
    return !entry || !entry->retold ||
           !recall_or_ask(reteller, commit, dive, false, &retelling, NULL) || retelling.is_due;
}

/* Dropped sentences are unsupported, so they are kept in the cache and never in the record. */
static char *dropped_path(const TcReteller *reteller, const char *sha)
{
    return g_strdup_printf("%s/model/%s.json", reteller->publication->config->cache_folder, sha);
}

static bool remember_dropped(const TcReteller *reteller, const char *sha, const TcDraft *draft,
                             GError **error)
{
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < draft->dropped->len; i++) {
        const TcClaim *claim = draft->dropped->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "text", claim->text);
        tc_json_set_string(item, "reason", claim->fault);
    }
    g_autofree char *path = dropped_path(reteller, sha);
    g_autofree char *text = tc_json_print_pretty(list);
    return tc_file_write(path, text, -1, NULL, error);
}

static void recall_dropped(const TcReteller *reteller, const char *sha, TcDraft *draft)
{
    g_autofree char *path = dropped_path(reteller, sha);
    g_autofree char *text = tc_file_read_text(path, NULL);
    tc_redactions_apply(reteller->publication->redactions, &text);
    g_autoptr(cJSON) list = text ? tc_json_parse(text, path, NULL, NULL) : NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        TcClaim *claim = tc_claim_new("", NULL, tc_json_string(item, "text", ""));
        claim->fault = g_strdup(tc_json_string(item, "reason", ""));
        g_ptr_array_add(draft->dropped, claim);
    }
}

static void explain(const TcDraft *draft, GPtrArray *reasons)
{
    if (!draft) {
        tc_reasons_add(reasons, "model", NULL, "it gave no answer, so the rules' text stands");
        return;
    }
    bool is_lost = draft->dropped_count > 0 && draft->dropped->len == 0;
    tc_reasons_add(reasons, "model", draft->writer, "%u kept and %d dropped%s%s", draft->kept->len,
                   draft->dropped_count, draft->kept->len ? "" : ", so the rules' text stands",
                   is_lost ? "; the list of those went with the cache" : "");
    for (guint i = 0; i < draft->dropped->len; i++) {
        const TcClaim *claim = draft->dropped->pdata[i];
        tc_reasons_add(reasons, "model, dropped", claim->text, "%s", claim->fault);
    }
}

/* Each part that the model wrote takes the place of the rules' own. */
static void use_draft(const TcDraft *draft, cJSON *view, cJSON *model, TcStory *story)
{
    char *dek = tc_view_use_part(model, draft, "dek", NULL);
    tc_json_set_bool(tc_json_get(model, "record"), "dek", dek != NULL);
    if (dek) {
        g_free(story->dek);
        story->dek = dek;
        story->dek_quoted = false;
    }
    tc_json_set_bool(model, "folded", true);
    tc_json_take_string(model, "context_text", tc_view_use_part(model, draft, "context", NULL));
    tc_json_take_string(model, "deep_dive_text", tc_view_use_part(model, draft, "deep_dive", NULL));
    g_free(tc_view_use_part(model, draft, "key_points", NULL));
    tc_json_take_string(model, "why_text", tc_view_use_part(model, draft, "why", NULL));
    cJSON *points = cJSON_AddArrayToObject(model, "key_points");
    for (guint i = 0; i < draft->kept->len; i++) {
        const TcClaim *claim = draft->kept->pdata[i];
        if (tc_claim_is_of(claim, "key_points", NULL))
            tc_json_set_string(tc_json_append_object(points), "text", claim->text);
    }

    tc_json_set_bool(view, "has_deep_dive", false);
    if (tc_json_string(model, "why_text", NULL))
        tc_json_set_bool(view, "why", false);
}

bool tc_retell_commit(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive,
                      TcModelTurn turn, cJSON *view, GPtrArray *reasons, GError **error)
{
    const TcEntry *entry = entry_of(reteller, commit);
    bool may_ask = turn == TC_MODEL_ASKS || turn == TC_MODEL_PREVIEWS;
    if (!reteller->prompter.model && !tc_entry_lacks_model(entry) && !(entry && entry->retold))
        return true;
    g_auto(TcRetelling) retelling = {.is_due = true};
    bool is_untouched = reteller->prompter.model && !may_ask && !(entry && entry->retold);
    if (!is_untouched && !recall_or_ask(reteller, commit, dive, may_ask, &retelling, error))
        return false;
    TcDraft *draft = retelling.draft;
    if (turn == TC_MODEL_ASKS && retelling.is_new &&
        !remember_dropped(reteller, commit->sha, draft, error))
        return false;
    if (reasons && draft && !retelling.is_new)
        recall_dropped(reteller, commit->sha, draft);
    explain(draft, reasons);
    retelling.is_due &= turn != TC_MODEL_PASSES;
    cJSON *model = tc_view_retelling(view, &retelling);
    if (draft && draft->kept->len > 0)
        use_draft(draft, view, model, tc_dive_story(dive));
    return true;
}
