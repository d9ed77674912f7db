#include "base/file.h"
#include "base/reasons.h"
#include "base/text.h"
#include "writer/retell.h"
#include "writer/retelling.h"
#include <string.h>

#define MAX_HUNKS 2
#define DROPPED "model, dropped"

static const TcDraftPart parts[] = {{"dek", 1, 30, .retells_title = true},
                                    {"deep_dive", 4, 45, .is_required = true},
                                    {"key_points", 3, .max_words = 30},
                                    {"why", 1, .max_words = 40},
                                    {0}};
static const TcDraftForm form = {"text/model-commit.txt", parts, .least = 2,
                                 .example = "text/model-commit-example.txt"};

static int count_changes(const TcFileChange *file)
{
    return file->added + file->deleted;
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    return count_changes(*(TcFileChange *const *)b) - count_changes(*(TcFileChange *const *)a);
}

/* The first hunk of the source files that change most. */
static void add_hunks(cJSON *evidence, const TcReteller *reteller, const TcCommit *commit,
                      int *budget)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < commit->files->len; i++) {
        TcFileChange *file = commit->files->pdata[i];
        if (file->patch &&
            tc_path_role(tc_editor_roles(reteller->editor), file->path) == TC_ROLE_SOURCE)
            g_ptr_array_add(files, file);
    }
    g_ptr_array_sort(files, compare_changes); /* stable */
    for (guint i = 0; i < MIN(files->len, MAX_HUNKS); i++) {
        const TcFileChange *file = files->pdata[i];
        const char *next = strstr(file->patch, "\n@@ ");
        g_autofree char *hunk =
            next ? g_strndup(file->patch, next - file->patch) : g_strdup(file->patch);
        g_autofree char *source = g_strconcat(TC_DIFF_SOURCE, file->path, NULL);
        int room = MIN(*budget, TC_MAX_PIECE_BYTES);
        *budget -= room;
        tc_evidence_add(evidence, source, hunk, &room);
        *budget += room;
    }
}

static cJSON *evidence_of(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive)
{
    const TcStory *story = tc_dive_story(dive);
    int budget = reteller->publication->config->model.budget;
    cJSON *evidence = cJSON_CreateArray();
    tc_evidence_add(evidence, "title", story->title, &budget);
    g_auto(GStrv) paragraphs = g_strsplit(tc_dive_prose(dive), "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        tc_evidence_add(evidence, story->run_source ? story->run_source : "message", *paragraph,
                        &budget);
    add_hunks(evidence, reteller, commit, &budget);
    return evidence;
}

static char *dropped_path(const TcReteller *reteller, const char *sha)
{
    return g_strdup_printf("%s/model/%s.json", reteller->publication->config->cache_folder, sha);
}

/* What an earlier run dropped, if the cache still has it. */
static cJSON *recall_dropped(const TcReteller *reteller, const char *sha)
{
    g_autofree char *path = dropped_path(reteller, sha);
    g_autofree char *text = tc_file_read_text(path, NULL);
    tc_redactions_apply(reteller->publication->redactions, &text);
    return text ? tc_json_parse(text, path, NULL, NULL) : NULL;
}

static void explain(const TcReteller *reteller, const char *sha, const TcRetelling *retelling,
                    GPtrArray *reasons)
{
    if (!retelling->record) {
        tc_reasons_add(reasons, "model", NULL, "it gave no answer, so the rules' text stands");
        return;
    }
    int kept = cJSON_GetArraySize(tc_json_get(retelling->record, "sentences"));
    int lost = (int)tc_json_int(retelling->record, "dropped", 0);
    g_autoptr(cJSON) recalled = retelling->dropped ? NULL : recall_dropped(reteller, sha);
    const cJSON *dropped = retelling->dropped ? retelling->dropped : recalled;
    tc_reasons_add(reasons, "model", tc_json_string(retelling->record, "name", NULL),
                   "%d kept and %d dropped%s%s", kept, lost,
                   kept ? "" : ", so the rules' text stands",
                   lost && !dropped ? "; the list of those went with the cache" : "");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, dropped)
        tc_reasons_add(reasons, DROPPED, tc_json_string(item, "text", NULL), "%s",
                       tc_json_string(item, "reason", ""));
}

/* Each part that the model wrote takes the place of the rules' own. */
static void use_sentences(cJSON *record, cJSON *view, TcStory *story)
{
    cJSON *model = tc_view_retelling(view);
    tc_view_add_sentences(view, record);
    tc_json_set_bool(model, "folded", true);
    tc_json_take_string(model, "deep_dive_text", tc_record_text(record, "deep_dive"));
    tc_json_take_string(model, "why_text", tc_record_text(record, "why"));
    cJSON *points = cJSON_AddArrayToObject(model, "key_points");
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach (sentence, tc_json_get(record, "sentences"))
        if (g_str_equal(tc_json_string(sentence, "part", ""), "key_points"))
            cJSON_AddItemToArray(points, cJSON_Duplicate(sentence, true));

    tc_json_set_bool(view, "has_deep_dive", false);
    tc_json_set_bool(view, "says_more", false);
    if (points->child) {
        tc_json_set_bool(view, "has_points", true);
        tc_json_set_bool(view, "bullets", false);
    }
    if (tc_json_string(model, "why_text", NULL))
        tc_json_set_bool(view, "why", false);
    g_autofree char *dek = tc_record_text(record, "dek");
    tc_json_set_bool(record, "dek", dek != NULL);
    if (dek) {
        g_free(story->dek);
        story->dek = g_steal_pointer(&dek);
        story->dek_quoted = false;
    }
}

static const TcEntry *entry_of(const TcReteller *reteller, const TcCommit *commit)
{
    return tc_catalog_find(reteller->publication->catalog, TC_PAGE_COMMIT, commit->sha);
}

static bool recall_or_ask(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive,
                          bool may_ask, TcRetelling *retelling, GError **error)
{
    g_autoptr(cJSON) evidence = reteller->model ? evidence_of(reteller, commit, dive) : NULL;
    g_autoptr(cJSON) stored = NULL;
    return tc_retelling_read(reteller, entry_of(reteller, commit), &stored, error) &&
           tc_retelling_get(reteller, &form, evidence, stored, may_ask, retelling, error);
}

bool tc_retell_awaits(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive)
{
    if (!reteller->model)
        return false;
    const TcEntry *entry = entry_of(reteller, commit);
    g_auto(TcRetelling) retelling = {0};
    /* A page that cannot be read fails when it is written. */
    return !entry || !entry->retold ||
           !recall_or_ask(reteller, commit, dive, false, &retelling, NULL) || retelling.is_due;
}

static bool remember_dropped(const TcReteller *reteller, const char *sha, const cJSON *dropped,
                             GError **error)
{
    g_autofree char *path = dropped_path(reteller, sha);
    g_autofree char *text = tc_json_print_pretty(dropped);
    return tc_file_write(path, text, -1, NULL, error);
}

bool tc_retell_commit(const TcReteller *reteller, const TcCommit *commit, const TcDive *dive,
                      TcModelTurn turn, cJSON *view, GPtrArray *reasons, GError **error)
{
    const TcEntry *entry = entry_of(reteller, commit);
    if (!reteller->model && !tc_entry_lacks_model(entry) && !(entry && entry->retold))
        return true;
    bool may_ask = turn == TC_MODEL_ASKS || turn == TC_MODEL_PREVIEWS;
    g_auto(TcRetelling) retelling = {0};
    if (!recall_or_ask(reteller, commit, dive, may_ask, &retelling, error))
        return false;
    if (turn == TC_MODEL_ASKS && retelling.dropped &&
        !remember_dropped(reteller, commit->sha, retelling.dropped, error))
        return false;
    if (reasons)
        explain(reteller, commit->sha, &retelling, reasons);
    if (cJSON_GetArraySize(tc_json_get(retelling.record, "sentences")) > 0)
        use_sentences(retelling.record, view, tc_dive_story(dive));
    cJSON *model = tc_view_retelling(view);
    bool is_due = reteller->model ? retelling.is_due : tc_entry_lacks_model(entry);
    tc_json_set_bool(model, "is_due", is_due && turn != TC_MODEL_PASSES);
    if (retelling.record)
        tc_json_set(model, "record", g_steal_pointer(&retelling.record));
    return true;
}
