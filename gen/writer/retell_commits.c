#include "base/file.h"
#include "base/notice.h"
#include "base/reasons.h"
#include "base/text.h"
#include "writer/retell.h"
#include "writer/retelling.h"
#include "writer/top.h"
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
static void add_hunks(cJSON *evidence, const TcWriter *writer, const TcCommit *commit, int *budget)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < commit->files->len; i++) {
        TcFileChange *file = commit->files->pdata[i];
        if (file->patch &&
            tc_path_role(tc_editor_roles(writer->editor), file->path) == TC_ROLE_SOURCE)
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

static cJSON *evidence_of(const TcWriter *writer, const TcCommit *commit, const TcDive *dive)
{
    const TcStory *story = tc_dive_story(dive);
    int budget = writer->publication->config->model.budget;
    cJSON *evidence = cJSON_CreateArray();
    tc_evidence_add(evidence, "title", story->title, &budget);
    g_auto(GStrv) paragraphs = g_strsplit(tc_dive_prose(dive), "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        tc_evidence_add(evidence, story->run_source ? story->run_source : "message", *paragraph,
                        &budget);
    add_hunks(evidence, writer, commit, &budget);
    return evidence;
}

static char *dropped_path(const TcWriter *writer, const char *sha)
{
    return g_strdup_printf("%s/model/%s.json", writer->publication->config->cache_folder, sha);
}

/* What an earlier run dropped, if the cache still has it. */
static cJSON *recall_dropped(const TcWriter *writer, const char *sha)
{
    g_autofree char *path = dropped_path(writer, sha);
    g_autofree char *text = tc_file_read_text(path, NULL);
    tc_redactions_apply(writer->publication->redactions, &text);
    return text ? tc_json_parse(text, path, NULL, NULL) : NULL;
}

static void explain(const TcWriter *writer, const char *sha, const TcRetelling *retelling,
                    GPtrArray *reasons)
{
    if (!retelling->record) {
        tc_reasons_add(reasons, "model", NULL, "it gave no answer, so the rules' text stands");
        return;
    }
    int kept = cJSON_GetArraySize(tc_json_get(retelling->record, "sentences"));
    int lost = (int)tc_json_int(retelling->record, "dropped", 0);
    g_autoptr(cJSON) recalled = retelling->dropped ? NULL : recall_dropped(writer, sha);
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
static bool use_sentences(TcWriter *writer, cJSON *record, cJSON *view, TcPage *page,
                          GError **error)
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
        tc_json_set_string(page->front, "dek", dek);
        cJSON_DeleteItemFromObjectCaseSensitive(tc_json_get(page->front, "story"), "dek_quoted");
    }
    g_free(page->body);
    page->body = tc_writer_render(writer, "text/deep-dive.md", view, error);
    return page->body != NULL;
}

bool tc_retell_commit(TcWriter *writer, const TcCommit *commit, const TcDive *dive, cJSON *view,
                      TcPage *page, GPtrArray *reasons, GError **error)
{
    const TcEntry *entry =
        tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, commit->sha);
    if (!writer->model && !tc_entry_lacks_model(entry) && !(entry && entry->retold))
        return true;
    g_autoptr(cJSON) evidence = writer->model ? evidence_of(writer, commit, dive) : NULL;
    g_autoptr(cJSON) stored = NULL;
    g_auto(TcRetelling) retelling = {0};
    if (!tc_retelling_read(writer, entry, &stored, error) ||
        !tc_retelling_get(writer, &form, evidence, stored, reasons != NULL, &retelling, error))
        return false;
    if (reasons)
        explain(writer, commit->sha, &retelling, reasons);
    if (cJSON_GetArraySize(tc_json_get(retelling.record, "sentences")) > 0 &&
        !use_sentences(writer, retelling.record, view, page, error))
        return false;
    cJSON *model = tc_view_retelling(view);
    tc_json_set_bool(model, "is_due",
                     writer->model ? retelling.is_due : tc_entry_lacks_model(entry));
    if (retelling.record)
        tc_json_set(model, "record", g_steal_pointer(&retelling.record));
    return tc_retell_finish(writer, view, page, error);
}

static bool remember_dropped(const TcWriter *writer, const char *sha, const GPtrArray *reasons,
                             GError **error)
{
    g_autoptr(cJSON) dropped = cJSON_CreateArray();
    for (guint i = 0; i < reasons->len; i++) {
        const TcReason *reason = reasons->pdata[i];
        if (!g_str_equal(reason->decision, DROPPED))
            continue;
        cJSON *item = tc_json_append_object(dropped);
        tc_json_set_string(item, "text", reason->evidence);
        tc_json_set_string(item, "reason", reason->rule);
    }
    g_autofree char *path = dropped_path(writer, sha);
    g_autofree char *text = tc_json_print_pretty(dropped);
    return tc_file_write(path, text, -1, NULL, error);
}

/* A run that sees less than the one that wrote the page must leave it alone. */
static bool can_compose(const TcWriter *writer, const TcEntry *entry)
{
    const TcTrunkCommit *commit = tc_trunk_find(writer->trunk, entry->key);
    return commit && !commit->withheld &&
           (!commit->lacks_diff || g_strv_contains(entry->lacks, "diff")) &&
           (!commit->lacks_github || g_strv_contains(entry->lacks, "github"));
}

/* The page keeps its own story, and takes only the words from the one composed now. */
static bool retell_page(TcWriter *writer, const TcEntry *entry, TcPage *page, GError **error)
{
    g_autoptr(GPtrArray) reasons = tc_reasons_new();
    g_autoptr(TcPage) retold = tc_writer_compose_commit(writer, entry->key, reasons, error);
    if (!retold)
        return false;
    g_autoptr(GPtrArray) lacks = tc_json_strings(retold->front, "lacks");
    if (tc_strings_contain(lacks, TC_LACKS_MODEL))
        return true;
    tc_front_set_lacks_model(page->front, false);
    tc_json_set(page->front, "model", cJSON_Duplicate(tc_json_get(retold->front, "model"), true));
    tc_json_set_string(page->front, "dek", tc_json_string(retold->front, "dek", ""));
    cJSON *story = tc_json_get(page->front, "story");
    cJSON_DeleteItemFromObjectCaseSensitive(story, "dek_quoted");
    if (tc_json_bool(tc_json_get(retold->front, "story"), "dek_quoted"))
        tc_json_set_bool(story, "dek_quoted", true);
    g_free(page->body);
    page->body = g_steal_pointer(&retold->body);
    return remember_dropped(writer, entry->key, reasons, error);
}

static bool settle_page(TcWriter *writer, const TcEntry *entry, bool is_top, GError **error)
{
    g_autoptr(TcPage) page = tc_catalog_read(writer->publication->catalog, entry, error);
    if (!page || (is_top && !retell_page(writer, entry, page, error)))
        return false;
    if (!is_top)
        tc_front_set_lacks_model(page->front, false);
    return tc_writer_put(writer, TC_PAGE_COMMIT, entry->key, entry->day, page, error);
}

static bool awaits_model(const TcEntry *entry)
{
    return !entry->edited && tc_entry_lacks_model(entry);
}

/* Adds the day's top commits to `due`. Its other pages stop waiting once the day is over, since
 * until then any of them may come to lead. */
static bool sort_out_day(TcWriter *writer, const GPtrArray *day, GPtrArray *due, GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < day->len; i++)
        if (awaits_model(day->pdata[i]))
            g_ptr_array_add(waiting, day->pdata[i]);
    if (waiting->len == 0)
        return true;
    /* Choosing reads the day's pages, which a backlog beyond this run's reach is spared. */
    bool is_backlog = (int)due->len >= tc_model_allowance(writer->model) &&
                      (int)waiting->len <= writer->publication->config->model.top;
    g_autoptr(GPtrArray) top =
        is_backlog ? g_ptr_array_ref(waiting) : tc_top_of_day(writer, day, error);
    if (!top)
        return false;
    for (guint i = 0; i < top->len; i++)
        if (awaits_model(top->pdata[i]) && can_compose(writer, top->pdata[i]))
            g_ptr_array_add(due, top->pdata[i]);
    for (guint i = 0; i < waiting->len; i++) {
        const TcEntry *entry = waiting->pdata[i];
        if (entry->day <= writer->closed_through && !g_ptr_array_find(top, entry, NULL) &&
            !settle_page(writer, entry, false, error))
            return false;
    }
    return true;
}

/* The newest day first. */
static GPtrArray *choose_top(TcWriter *writer, GError **error)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(writer->publication->catalog, TC_PAGE_COMMIT);
    TcEntry **all = (TcEntry **)entries->pdata;
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (guint end = entries->len, first = end; end > 0; end = first) {
        while (first > 0 && all[first - 1]->day == all[end - 1]->day)
            first--;
        g_autoptr(GPtrArray) day = g_ptr_array_new();
        for (guint i = first; i < end; i++)
            g_ptr_array_add(day, all[i]);
        if (!sort_out_day(writer, day, due, error))
            return NULL;
    }
    return g_steal_pointer(&due);
}

static bool retell_top(TcWriter *writer, GError **error)
{
    const TcConfig *config = writer->publication->config;
    g_autoptr(GPtrArray) top = choose_top(writer, error);
    if (!top)
        return false;
    /* Episodes and reports come later, and a third of the requests are theirs. */
    int reserve = config->model.max_requests / 3;
    guint count = MIN(top->len, (guint)MAX(tc_model_allowance(writer->model) - reserve, 0));
    for (guint i = 0; i < count; i++) {
        if (tc_model_allowance(writer->model) > 0 &&
            !settle_page(writer, top->pdata[i], true, error))
            return false;
        tc_progress("Asking the model", i + 1, count);
    }
    if (count < top->len && !config->offline)
        tc_info("Commits left for a later run, by [model] max_requests: %u.", top->len - count);
    return true;
}

bool tc_retell_commits(TcWriter *writer, GError **error)
{
    if (!writer->model || writer->publication->config->dry_run)
        return true;
    /* Most of these pages were written a moment ago, and must not count twice. */
    size_t *written = &writer->summary.written[TC_PAGE_COMMIT];
    size_t before = *written;
    bool done = retell_top(writer, error);
    *written = MAX(before, *written - before);
    return done;
}
