#include "plan/dive_changes.h"
#include "base/reasons.h"
#include "plan/dive_edits.h"
#include "plan/dive_interface.h"
#include "plan/mention.h"

enum { MAX_NAMES = 3, MAX_TOUCHED = 6, MAX_TESTS = 6, MAX_STAT_FILES = 20 };

static cJSON *add_fact(cJSON *facts, const char *kind, cJSON *value)
{
    if (cJSON_IsNull(value))
        cJSON_Delete(value);
    else
        return tc_json_set(tc_json_append_object(facts), kind, value);
    return NULL;
}

/* A list that may lack some names does not count the rest. */
static cJSON *names_view(const TcInventory *inventory, const GPtrArray *names, guint limit)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < names->len && (i < limit || inventory->code->has_all_symbols); i++)
        g_ptr_array_add(shown, names->pdata[i]);
    return tc_view_names(shown, limit, true);
}

static void add_symbol_fact(cJSON *facts, const char *kind, const TcInventory *inventory,
                            const GPtrArray *symbols)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *path = NULL;
    for (guint i = 0; i < symbols->len; i++) {
        const TcSymbol *symbol = symbols->pdata[i];
        g_ptr_array_add(names, symbol->name);
        path = i == 0 || g_strcmp0(path, symbol->path) == 0 ? symbol->path : NULL;
    }
    cJSON *fact = add_fact(facts, kind, names_view(inventory, names, MAX_NAMES));
    if (fact)
        tc_json_take_string(fact, "path", path ? tc_view_code_span(path) : NULL);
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
    if (inventory->new_tests->len == 0)
        add_fact(facts, "test_files", tc_view_names(test_files, MAX_NAMES, true));
}

/* Takes what only has a new name out of both lists. */
static void add_renames(cJSON *facts, const TcEdits *edits, GPtrArray *removed, GPtrArray *added)
{
    g_autoptr(GPtrArray) renames = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < removed->len; i++) {
        const TcSymbol *old = removed->pdata[i];
        for (guint j = 0; j < added->len; j++) {
            const TcSymbol *new = added->pdata[j];
            if (tc_edits_rename(edits, old, new)) {
                g_ptr_array_add(renames, g_strconcat(old->name, " → ", new->name, NULL));
                g_ptr_array_remove_index(removed, i--);
                g_ptr_array_remove_index(added, j);
                break;
            }
        }
    }
    add_fact(facts, "renames", tc_view_names(renames, MAX_TOUCHED, true));
}

static void add_facts(const TcDivePage *page, const TcEdits *edits)
{
    const TcDive *dive = page->dive;
    cJSON *facts = cJSON_AddArrayToObject(page->view, "facts");
    g_autoptr(GPtrArray) added = g_ptr_array_copy(dive->inventory->added, NULL, NULL);
    g_autoptr(GPtrArray) removed = g_ptr_array_copy(dive->inventory->removed, NULL, NULL);
    add_renames(facts, edits, removed, added);
    add_symbol_fact(facts, "adds", dive->inventory, added);
    add_symbol_fact(facts, "removes", dive->inventory, removed);
    add_file_facts(facts, dive->inventory,
                   dive->commit->file_count <= (int)dive->inventory->file_count);
    add_fact(facts, "touches", names_view(dive->inventory, dive->inventory->touched, MAX_TOUCHED));
    tc_json_set_bool(page->view, "has_facts", facts->child != NULL);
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

static void add_hunk(const TcDivePage *page)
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
    g_free(hunk.text);
}

/* "test_old_keys_are_refused" and "TestOldKeys" as words. A name with spaces is left as it is. */
static char *test_words(const char *name)
{
    if (strchr(name, ' '))
        return g_strdup(name);
    name = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    name +=
        g_ascii_strncasecmp(name, "test", 4) == 0 && name[4] && !g_ascii_islower(name[4]) ? 4 : 0;
    GString *words = g_string_new(NULL);
    bool has_humps = !strchr(name + strspn(name, "_"), '_');
    for (const char *c = name; *c; c++) {
        if (has_humps && c > name && g_ascii_isupper(*c) && g_ascii_islower(c[-1]))
            g_string_append_c(words, ' ');
        bool opens_hump =
            has_humps && g_ascii_islower(c[1]) && (c == name || !g_ascii_isupper(c[-1]));
        g_string_append_c(words, *c == '_' ? ' ' : opens_hump ? g_ascii_tolower(*c) : *c);
    }
    const char *number_end = memrchr(words->str, ' ', strspn(words->str, G_CSET_DIGITS " "));
    g_string_erase(words, 0, number_end ? number_end - words->str : 0);
    return g_strstrip(g_string_free(words, FALSE));
}

static void add_tests(const TcDivePage *page, cJSON *tests)
{
    const GPtrArray *names = page->dive->inventory->new_tests;
    guint shown = 0;
    for (guint i = 0; i < names->len && shown < MAX_TESTS; i++) {
        g_autofree char *words = test_words(names->pdata[i]);
        /* A number, one word, or the title again tells only that there is a test. */
        if (!strchr(words, ' ') ||
            tc_other_words(page->dive->conventions, page->dive->story->title, words) == 0)
            continue;
        tc_view_set_words(page, tc_json_append_object(tests), "text", words);
        shown++;
    }
    tc_json_set_number(page->view, "more_tests", names->len - shown);
    tc_json_set_bool(page->view, "has_new_tests", tests->child != NULL);
}

/* Returns whether any belongs under "From the Diff". */
static bool add_additions(const TcDivePage *page)
{
    static const char *const keys[TC_ADDITION_COUNT] = {
        [TC_ADDITION_CHANGELOG] = "changelog",  [TC_ADDITION_MANUAL] = "documentation",
        [TC_ADDITION_COMMENT] = "comments",     [TC_ADDITION_ERROR] = "errors",
        [TC_ADDITION_TEST] = "new_tests",       [TC_ADDITION_DEFINITION] = "definitions",
        [TC_ADDITION_BACKGROUND] = "background"};
    const TcDive *dive = page->dive;
    cJSON *lists[TC_ADDITION_COUNT];
    for (TcAdditionKind kind = 0; kind < TC_ADDITION_COUNT; kind++)
        lists[kind] = cJSON_AddArrayToObject(page->view, keys[kind]);
    bool any = false, opens_file = true;
    for (guint i = 0; i < dive->additions->len; i++) {
        const TcAddition *addition = dive->additions->pdata[i];
        tc_reasons_add(dive->reasons, keys[addition->kind], addition->text, "from %s",
                       addition->path);
        if (g_strcmp0(addition->text, dive->story->gist) == 0)
            continue;
        cJSON *item = tc_json_append_object(lists[addition->kind]);
        if (addition->kind == TC_ADDITION_ERROR)
            tc_json_take_string(item, "text", tc_view_code_span(addition->text));
        else
            tc_view_set_words(page, item, "text", addition->text);
        tc_json_take_string(item, "path", tc_view_code_span(addition->path));
        tc_json_take_string(item, "name",
                            addition->name ? tc_view_code_span(addition->name) : NULL);
        const TcAddition *next =
            i + 1 < dive->additions->len ? dive->additions->pdata[i + 1] : NULL;
        bool ends_file = !next || next->kind != addition->kind || next->path != addition->path;
        tc_json_set_bool(item, "is_sole", opens_file && ends_file);
        tc_json_set_bool(item, "ends_file", ends_file);
        opens_file = ends_file;
        any |= addition->kind != TC_ADDITION_BACKGROUND && addition->kind != TC_ADDITION_TEST;
    }
    add_tests(page, lists[TC_ADDITION_TEST]);
    return any;
}

void tc_view_add_changes(const TcDivePage *page)
{
    add_diffstat(page);
    tc_view_add_interface(page);
    g_autoptr(TcEdits) edits = tc_edits_find(page->dive->conventions, page->dive->inventory);
    add_facts(page, edits);
    add_hunk(page);
    bool has_quotes = add_additions(page);
    bool has_edits = tc_view_add_edits(page, edits, has_quotes);
    tc_json_set_bool(page->view, "has_additions", has_quotes || has_edits);
}
