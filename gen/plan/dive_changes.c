#include "plan/dive_changes.h"
#include "base/reasons.h"
#include "plan/mention.h"

enum { MAX_NAMES = 3, MAX_TOUCHED = 6, MAX_TESTS = 4, MAX_STAT_FILES = 20 };

static cJSON *add_fact(cJSON *facts, const char *kind, cJSON *value)
{
    if (cJSON_IsNull(value))
        cJSON_Delete(value);
    else
        return tc_json_set(tc_json_append_object(facts), kind, value);
    return NULL;
}

static void add_symbol_fact(cJSON *facts, const char *kind, const GArray *symbols)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    bool one_file = true;
    for (guint i = 0; i < symbols->len; i++) {
        g_ptr_array_add(names, (void *)g_array_index(symbols, TcLineSymbol, i).name);
        one_file &= g_array_index(symbols, TcLineSymbol, i).file ==
                    g_array_index(symbols, TcLineSymbol, 0).file;
    }
    cJSON *fact = add_fact(facts, kind, tc_view_names(names, MAX_NAMES, true));
    if (fact)
        tc_json_take_string(
            fact, "path",
            one_file ? tc_view_code_span(g_array_index(symbols, TcLineSymbol, 0).file->change->path)
                     : NULL);
}

static void add_file_facts(cJSON *facts, const TcInventory *inventory, bool is_whole)
{
    g_autoptr(GPtrArray) moved = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) deleted = g_ptr_array_new();
    g_autoptr(GPtrArray) test_files = g_ptr_array_new();
    for (guint i = 0; is_whole && i < inventory->file_count; i++) {
        const TcFileChange *change = inventory->files[i].change;
        if (change->old_path)
            g_ptr_array_add(moved, g_strconcat(change->old_path, " → ", change->path, NULL));
        else if (change->status == 'D')
            g_ptr_array_add(deleted, change->path);
        else if (change->status == 'A' && inventory->files[i].role == TC_ROLE_TEST)
            g_ptr_array_add(test_files, change->path);
    }
    add_fact(facts, "moves", tc_view_names(moved, 1, true));
    add_fact(facts, "deletes", tc_view_names(deleted, MAX_NAMES, true));
    if (inventory->new_tests->len > 0)
        add_fact(facts, "tests", tc_view_names(inventory->new_tests, MAX_TESTS, true));
    else
        add_fact(facts, "test_files", tc_view_names(test_files, MAX_NAMES, true));
}

cJSON *tc_view_diff_facts(const TcDive *dive)
{
    cJSON *facts = cJSON_CreateArray();
    add_symbol_fact(facts, "adds", dive->inventory->added);
    add_symbol_fact(facts, "removes", dive->inventory->removed);
    add_file_facts(facts, dive->inventory,
                   dive->commit->file_count <= (int)dive->inventory->file_count);
    return facts;
}

void tc_view_add_touched(cJSON *facts, const TcDive *dive)
{
    add_fact(facts, "touches", tc_view_names(dive->inventory->touched, MAX_TOUCHED, true));
}

static int compare_weight(gconstpointer a, gconstpointer b)
{
    const TcListedFile *first = *(TcListedFile *const *)a;
    const TcListedFile *second = *(TcListedFile *const *)b;
    int by_role = (second->role == TC_ROLE_SOURCE) - (first->role == TC_ROLE_SOURCE);
    return by_role != 0 ? by_role
                        : (second->change->added - first->change->added) +
                              (second->change->deleted - first->change->deleted);
}

static void add_diffstat(const TcDivePage *page)
{
    const TcInventory *inventory = page->dive->inventory;
    const TcCommit *commit = page->dive->commit;
    g_autoptr(GPtrArray) files = g_ptr_array_sized_new(inventory->file_count);
    for (guint i = 0; i < inventory->file_count; i++)
        g_ptr_array_add(files, &inventory->files[i]);
    if (files->len > MAX_STAT_FILES) {
        g_ptr_array_sort(files, compare_weight);
        g_ptr_array_set_size(files, MAX_STAT_FILES);
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const TcFileChange *change = ((TcListedFile *)files->pdata[i])->change;
        g_autofree char *path = g_strdelimit(g_strdup(change->path), "\n", ' ');
        if (change->binary || change->added == TC_UNKNOWN || change->deleted == TC_UNKNOWN)
            g_string_append_printf(lines, "+? -? %s\n", path);
        else
            g_string_append_printf(lines, "+%d -%d %s\n", change->added, change->deleted, path);
    }
    tc_json_take_string(page->view, "diffstat",
                        files->len > 0 ? tc_view_code_block("diffstat", lines->str) : NULL);
    int left_out = commit->file_count - (int)files->len;
    tc_json_set(page->view, "more_files",
                left_out > 0 ? tc_count_view(left_out) : cJSON_CreateNull());
    tc_json_set_bool(page->view, "is_empty", commit->file_count == 0);
    tc_json_set_bool(page->view, "lacks_diff", commit->lacks_diff || commit->file_count < 0);
}

static void add_excerpts(const TcDivePage *page)
{
    const TcDive *dive = page->dive;
    TcExcerpt hunk = tc_inventory_hunk(dive->inventory, dive->story->subject);
    if (hunk.text) {
        cJSON *view = cJSON_AddObjectToObject(page->view, "hunk");
        tc_json_take_string(view, "path", hunk.file ? tc_view_code_span(hunk.file->path) : NULL);
        tc_json_take_string(view, "block", tc_view_code_block("diff", hunk.text));
        tc_json_set_bool(view, "is_whole", hunk.is_whole);
        tc_json_set_bool(view, "is_cut", hunk.is_cut);
        tc_reasons_add(dive->reasons, "hunk", hunk.file ? hunk.file->path : NULL, "%s",
                       hunk.is_whole ? "the whole diff is short"
                                     : "best by its file's role, its code and the title's words");
    }
    TcExcerpt sentence = {0};
    if (!dive->story->housekeeping && !dive->message->subject->is_revert && !hunk.is_whole)
        sentence = tc_inventory_documentation(dive->conventions, dive->inventory);
    if (sentence.text && sentence.file != hunk.file && !strstr(dive->prose, sentence.text)) {
        cJSON *view = cJSON_AddObjectToObject(page->view, "documentation");
        tc_json_take_string(view, "path", tc_view_code_span(sentence.file->path));
        tc_view_set_words(page, view, "text", sentence.text);
        tc_reasons_add(dive->reasons, "documentation", sentence.text,
                       "the first whole sentence that the diff adds to %s", sentence.file->path);
    }
    g_free(hunk.text);
    g_free(sentence.text);
}

void tc_view_add_changes(const TcDivePage *page)
{
    add_diffstat(page);
    add_excerpts(page);
}
