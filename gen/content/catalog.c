#include "content/catalog.h"
#include "base/error.h"
#include "base/file.h"
#include "base/jobs.h"
#include "base/notice.h"
#include "base/own_files.h"
#include "content/memo.h"
#include "record/reference.h"
#include <string.h>

/* A part has only `whole`, `mark`, `by_key` and `sorted`. */
struct TcCatalog {
    TcCatalog *whole; /* itself, unless it is a part */
    char *mark;
    GHashTable *parts; /* by mark */
    char *folder;
    GMutex lock; /* over all that follows */
    TcMemo *memo;
    GPtrArray *planned;                     /* TcPlannedFile; NULL unless it rehearses */
    GHashTable *by_path;                    /* the same */
    GPtrArray *owned;                       /* every entry ever made */
    GHashTable *by_key[TC_PAGE_TYPE_COUNT]; /* the current ones */
    GPtrArray *sorted[TC_PAGE_TYPE_COUNT];  /* NULL when out of date */
};

/* The files found when the catalog opens. */
typedef struct {
    TcCatalog *catalog;
    const char *memo_path;
    bool writable;
    GPtrArray *paths;
    guint64 *signatures;
    TcEntry **remembered; /* NULL for a file that must be read */
    GArray *unknown;      /* guint: those files */
} Survey;

static void clear_survey(Survey *survey)
{
    g_clear_pointer(&survey->paths, g_ptr_array_unref);
    g_free(survey->signatures);
    g_free(survey->remembered);
    g_array_unref(survey->unknown);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, clear_survey)

static char *full_path(const TcCatalog *catalog, const char *path)
{
    return g_strconcat(catalog->folder, "/", path, NULL);
}

/* The part that lists an entry of the whole, or NULL. */
static TcCatalog *part_with(const TcCatalog *whole, const TcEntry *entry)
{
    return tc_page_is_of_a_repository(entry->type)
               ? g_hash_table_lookup(whole->parts, tc_reference_mark(entry->key))
               : NULL;
}

static void list_entry(TcCatalog *catalog, TcEntry *entry)
{
    g_hash_table_insert(catalog->by_key[entry->type], (char *)entry->key, entry);
    g_clear_pointer(&catalog->sorted[entry->type], g_ptr_array_unref);
}

static void unlist_entry(TcCatalog *catalog, const TcEntry *entry)
{
    g_hash_table_remove(catalog->by_key[entry->type], entry->key);
    g_clear_pointer(&catalog->sorted[entry->type], g_ptr_array_unref);
}

/* Call with the lock held. */
static void enter(TcCatalog *catalog, TcEntry *entry)
{
    g_ptr_array_add(catalog->owned, entry);
    list_entry(catalog, entry);
    if (part_with(catalog, entry))
        list_entry(part_with(catalog, entry), entry->own);
}

static void enter_and_note(TcCatalog *catalog, const cJSON *summary, guint64 signature)
{
    g_autofree char *json = tc_json_print(summary);
    TcEntry *entry = tc_entry_new(summary);
    TC_HOLD(&catalog->lock);
    enter(catalog, entry);
    if (!catalog->planned)
        tc_memo_note(catalog->memo, signature, json);
}

static cJSON *summarize(const TcCatalog *catalog, const char *path, const TcPage *page,
                        GError **error)
{
    cJSON *summary = tc_entry_summarize(path, page, error);
    if (!summary)
        g_prefix_error(error, "%s/%s: ", catalog->folder, path);
    return summary;
}

/* The text that a rehearsal has for `path`, or NULL. */
static char *planned_text(const TcCatalog *catalog, const char *path)
{
    TC_HOLD((GMutex *)&catalog->lock);
    const TcPlannedFile *file =
        catalog->planned ? g_hash_table_lookup(catalog->by_path, path) : NULL;
    return file ? g_strdup(file->text) : NULL;
}

static TcPage *read_page(const TcCatalog *catalog, const char *path, GError **error)
{
    g_autofree char *full = full_path(catalog, path);
    g_autofree char *text = planned_text(catalog, path);
    if (!text)
        text = tc_file_read_text(full, error);
    return text ? tc_page_parse(text, full, error) : NULL;
}

static bool recall(size_t index, G_GNUC_UNUSED int worker, void *data, G_GNUC_UNUSED GError **error)
{
    Survey *survey = data;
    g_autofree char *full = full_path(survey->catalog, survey->paths->pdata[index]);
    survey->signatures[index] = tc_memo_signature(full);
    g_autoptr(cJSON) summary = tc_memo_recall(survey->catalog->memo, survey->signatures[index]);
    survey->remembered[index] = summary ? tc_entry_new(summary) : NULL;
    return true;
}

static void enter_remembered(Survey *survey, int jobs)
{
    survey->signatures = g_new(guint64, survey->paths->len);
    survey->remembered = g_new(TcEntry *, survey->paths->len);
    tc_jobs_run(NULL, survey->paths->len, jobs, recall, survey, NULL);
    tc_memo_tidy(survey->catalog->memo);
    for (guint i = 0; i < survey->paths->len; i++) {
        if (survey->remembered[i])
            enter(survey->catalog, survey->remembered[i]);
        else
            g_array_append_val(survey->unknown, i);
    }
}

static bool read_unknown(size_t place, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    Survey *survey = data;
    guint index = g_array_index(survey->unknown, guint, place);
    const char *path = survey->paths->pdata[index];
    g_autoptr(TcPage) page = read_page(survey->catalog, path, error);
    g_autoptr(cJSON) summary = page ? summarize(survey->catalog, path, page, error) : NULL;
    if (summary)
        enter_and_note(survey->catalog, summary, survey->signatures[index]);
    return summary != NULL;
}

static bool is_hidden(const char *path)
{
    return *path == '.' || strstr(path, "/.");
}

static bool is_saved_as_text(const char *path)
{
    g_autofree char *meant = tc_file_meant_name(path);
    return tc_page_ending(meant) != NULL;
}

/* The Markdown files. What a killed run left half written is deleted on the way. */
static GPtrArray *list_pages(const TcCatalog *catalog, bool writable, GError **error)
{
    g_autoptr(GPtrArray) files = tc_file_list(catalog->folder, error);
    if (!files)
        return NULL;
    g_autoptr(GPtrArray) pages = g_ptr_array_new_full(files->len, g_free);
    for (guint i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (tc_page_ending(path) && !is_hidden(path)) {
            g_ptr_array_add(pages, g_steal_pointer(&files->pdata[i]));
        } else if (writable && g_str_has_suffix(path, TC_STAGED_SUFFIX)) {
            g_autofree char *full = full_path(catalog, path);
            if (!tc_file_remove(full, error))
                return NULL;
        } else if (!is_hidden(path) && is_saved_as_text(path)) {
            tc_warn_once("content/%s is no page until its name loses the .txt", path);
        }
    }
    return g_steal_pointer(&pages);
}

/* Two jobs of about the same length. */
static bool list_or_open_memo(size_t job, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    Survey *survey = data;
    TcCatalog *catalog = survey->catalog;
    if (job == 1) {
        catalog->memo = tc_memo_open(survey->memo_path, survey->writable);
        return true;
    }
    survey->paths =
        catalog->folder ? list_pages(catalog, survey->writable, error) : g_ptr_array_new();
    return survey->paths != NULL;
}

static bool check_no_twins(const TcCatalog *catalog, GError **error)
{
    for (guint i = 0; i < catalog->owned->len; i++) {
        const TcEntry *entry = catalog->owned->pdata[i];
        const TcEntry *current = g_hash_table_lookup(catalog->by_key[entry->type], entry->key);
        if (current != entry)
            return tc_fail(error, "%s holds the same page twice, as %s and %s; delete one",
                           catalog->folder, entry->path, current->path);
    }
    return true;
}

static TcCatalog *new_lists(void)
{
    TcCatalog *catalog = g_new0(TcCatalog, 1);
    for (int type = 0; type < TC_PAGE_TYPE_COUNT; type++)
        catalog->by_key[type] = g_hash_table_new(g_str_hash, g_str_equal);
    return catalog;
}

static void free_lists(void *data)
{
    TcCatalog *catalog = data;
    for (int type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        g_hash_table_unref(catalog->by_key[type]);
        g_clear_pointer(&catalog->sorted[type], g_ptr_array_unref);
    }
    g_free(catalog->mark);
    g_free(catalog);
}

TcCatalog *tc_catalog_open(const char *content_folder, const char *cache_path, bool writable,
                           int jobs, GError **error)
{
    g_autoptr(TcCatalog) catalog = new_lists();
    catalog->whole = catalog;
    catalog->mark = g_strdup("");
    catalog->parts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_lists);
    catalog->folder = g_strdup(content_folder);
    g_mutex_init(&catalog->lock);
    catalog->owned = g_ptr_array_new_with_free_func((GDestroyNotify)tc_entry_free);

    g_auto(Survey) survey = {
        .catalog = catalog,
        .memo_path = cache_path,
        .writable = writable,
        .unknown = g_array_new(false, false, sizeof(guint)),
    };
    if (!tc_jobs_run(NULL, 2, jobs, list_or_open_memo, &survey, error))
        return NULL;
    enter_remembered(&survey, jobs);
    if (!tc_jobs_run(NULL, survey.unknown->len, jobs, read_unknown, &survey, error) ||
        !check_no_twins(catalog, error))
        return NULL;
    return g_steal_pointer(&catalog);
}

void tc_catalog_free(TcCatalog *catalog)
{
    if (!catalog)
        return;
    tc_memo_free(catalog->memo);
    g_hash_table_unref(catalog->parts);
    g_clear_pointer(&catalog->planned, g_ptr_array_unref);
    g_clear_pointer(&catalog->by_path, g_hash_table_unref);
    g_ptr_array_unref(catalog->owned);
    g_mutex_clear(&catalog->lock);
    g_free(catalog->folder);
    free_lists(catalog);
}

TcCatalog *tc_catalog_part(TcCatalog *whole, const char *mark)
{
    TcCatalog *part = g_hash_table_lookup(whole->parts, mark);
    if (part)
        return part;
    part = new_lists();
    part->whole = whole;
    part->mark = g_strdup(mark);
    g_hash_table_insert(whole->parts, part->mark, part);
    g_autoptr(GPtrArray) entries = tc_catalog_entries(whole);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (tc_page_is_of_a_repository(entry->type) &&
            g_str_equal(tc_reference_mark(entry->key), mark))
            list_entry(part, entry->own);
    }
    return part;
}

static int compare_moments(const TcEntry *a, const TcEntry *b)
{
    return a->day != b->day ? a->day - b->day : (a->time > b->time) - (a->time < b->time);
}

static int compare_entries(gconstpointer left, gconstpointer right)
{
    const TcEntry *a = *(const TcEntry *const *)left;
    const TcEntry *b = *(const TcEntry *const *)right;
    int order = compare_moments(a, b);
    return order ? order : strcmp(a->key, b->key);
}

/* Commits that were pushed together share a second. Each is moved behind its ancestors of that
 * second. */
static GPtrArray *put_parents_first(const GPtrArray *entries, GHashTable *by_key)
{
    GPtrArray *ordered = g_ptr_array_sized_new(entries->len);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        TcEntry *entry = entries->pdata[i];
        while (entry && compare_moments(entry, entries->pdata[i]) == 0 &&
               g_hash_table_add(placed, entry)) {
            g_ptr_array_add(chain, entry);
            entry = entry->parent ? g_hash_table_lookup(by_key, entry->parent) : NULL;
        }
        while (chain->len > 0)
            g_ptr_array_add(ordered, g_ptr_array_steal_index(chain, chain->len - 1));
    }
    return ordered;
}

GPtrArray *tc_catalog_list(TcCatalog *catalog, TcPageType type)
{
    TC_HOLD(&catalog->whole->lock);
    if (!catalog->sorted[type]) {
        g_autoptr(GPtrArray) entries = g_ptr_array_new();
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, catalog->by_key[type]);
        for (void *entry = NULL; g_hash_table_iter_next(&iterator, NULL, &entry);)
            g_ptr_array_add(entries, entry);
        g_ptr_array_sort(entries, compare_entries);
        catalog->sorted[type] = put_parents_first(entries, catalog->by_key[type]);
    }
    return g_ptr_array_copy(catalog->sorted[type], NULL, NULL);
}

GPtrArray *tc_catalog_entries(TcCatalog *catalog)
{
    TC_HOLD(&catalog->whole->lock);
    GPtrArray *entries = g_ptr_array_sized_new(g_hash_table_size(catalog->by_key[TC_PAGE_COMMIT]));
    for (int type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, catalog->by_key[type]);
        for (void *entry = NULL; g_hash_table_iter_next(&iterator, NULL, &entry);)
            g_ptr_array_add(entries, entry);
    }
    return entries;
}

const TcEntry *tc_catalog_find(TcCatalog *catalog, TcPageType type, const char *key)
{
    TC_HOLD(&catalog->whole->lock);
    const TcCatalog *lister = tc_page_is_of_a_repository(type) ? catalog : catalog->whole;
    return key ? g_hash_table_lookup(lister->by_key[type], key) : NULL;
}

const TcEntry *tc_catalog_find_release(TcCatalog *catalog, const char *tag)
{
    g_autofree char *key = tag ? tc_release_key(tag) : NULL;
    const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_RELEASE, key);
    g_autofree char *spare = tag && !entry ? tc_release_spare_key(tag) : NULL;
    return entry ? entry : tc_catalog_find(catalog, TC_PAGE_RELEASE, spare);
}

const TcEntry *tc_catalog_find_abbreviated(TcCatalog *catalog, const char *digits)
{
    g_autoptr(GPtrArray) pages = tc_catalog_list(catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < pages->len; i++)
        if (g_str_has_prefix(((const TcEntry *)pages->pdata[i])->key, digits))
            return pages->pdata[i];
    return NULL;
}

TcPage *tc_catalog_read(const TcCatalog *catalog, const TcEntry *entry, GError **error)
{
    TcPage *page = read_page(catalog->whole, entry->path, error);
    if (page && entry->own != entry)
        tc_front_refer(page->front, tc_reference_mark(entry->key));
    return page;
}

char *tc_catalog_place(const TcCatalog *catalog, TcPageType type, const char *key, TcDay day)
{
    g_autofree char *reference = tc_reference_new(key, catalog->mark);
    return tc_content_path(type, reference, day);
}

static void free_planned(void *data)
{
    TcPlannedFile *file = data;
    g_free(file->path);
    g_free(file->text);
    g_free(file);
}

void tc_catalog_rehearse(TcCatalog *catalog)
{
    if (catalog->planned)
        return;
    catalog->planned = g_ptr_array_new_with_free_func(free_planned);
    catalog->by_path = g_hash_table_new(g_str_hash, g_str_equal);
}

static int compare_planned(gconstpointer left, gconstpointer right)
{
    return strcmp((*(TcPlannedFile *const *)left)->path, (*(TcPlannedFile *const *)right)->path);
}

GPtrArray *tc_catalog_plan(const TcCatalog *catalog)
{
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, catalog->planned, NULL, NULL);
    g_ptr_array_sort(sorted, compare_planned);
    return sorted;
}

/* Returns whether the file would change. */
static bool plan(TcCatalog *catalog, const char *path, const char *text)
{
    g_autofree char *full = full_path(catalog, path);
    g_autofree char *on_disk = NULL;
    g_file_get_contents(full, &on_disk, NULL, NULL);
    TC_HOLD(&catalog->lock);
    TcPlannedFile *file = g_hash_table_lookup(catalog->by_path, path);
    if (g_strcmp0(file ? file->text : on_disk, text) == 0)
        return false;
    if (!file) {
        file = g_new(TcPlannedFile, 1);
        *file = (TcPlannedFile){.path = g_strdup(path), .is_new = !on_disk};
        g_ptr_array_add(catalog->planned, file);
        g_hash_table_insert(catalog->by_path, file->path, file);
    }
    g_free(file->text);
    file->text = g_strdup(text);
    return true;
}

bool tc_catalog_put_text(TcCatalog *catalog, const char *path, const char *text, bool *changed,
                         GError **error)
{
    g_autofree char *marked =
        *catalog->mark ? g_build_path("/", TC_REPOSITORIES_FOLDER, catalog->mark, path, NULL)
                       : NULL;
    path = marked ? marked : path;
    catalog = catalog->whole;
    g_autofree char *full = full_path(catalog, path);
    if (!catalog->planned)
        return text ? tc_file_write(full, text, -1, changed, error) : tc_file_remove(full, error);
    bool differs = plan(catalog, path, text);
    if (changed)
        *changed = differs;
    return true;
}

bool tc_catalog_carry_out(TcCatalog *catalog, GError **error)
{
    g_autoptr(GPtrArray) planned = g_steal_pointer(&catalog->planned);
    g_clear_pointer(&catalog->by_path, g_hash_table_unref);
    for (int deletes = 0; deletes <= 1; deletes++) {
        for (guint i = 0; i < planned->len; i++) {
            const TcPlannedFile *file = planned->pdata[i];
            if ((file->text == NULL) == deletes &&
                !tc_catalog_put_text(catalog, file->path, file->text, NULL, error))
                return false;
        }
    }
    return true;
}

bool tc_catalog_put(TcCatalog *catalog, const char *path, const TcPage *page, bool *changed,
                    GError **error)
{
    catalog = catalog->whole;
    g_autoptr(cJSON) summary = summarize(catalog, path, page, error);
    g_autofree char *text = tc_page_print(page);
    g_autofree char *full = full_path(catalog, path);
    bool differs = false;
    if (!summary || !tc_catalog_put_text(catalog, path, text, &differs, error))
        return false;
    if (differs)
        enter_and_note(catalog, summary, tc_memo_signature(full));
    if (changed)
        *changed = differs;
    return true;
}

bool tc_catalog_remove(TcCatalog *catalog, const TcEntry *entry, GError **error)
{
    g_autofree char *key = tc_reference_new(entry->key, catalog->mark);
    TcCatalog *whole = catalog->whole;
    if (!tc_catalog_put_text(whole, entry->path, NULL, NULL, error))
        return false;
    TC_HOLD(&whole->lock);
    const TcEntry *current = g_hash_table_lookup(whole->by_key[entry->type], key);
    if (!current || !g_str_equal(current->path, entry->path))
        return true;
    unlist_entry(whole, current);
    if (part_with(whole, current))
        unlist_entry(part_with(whole, current), current->own);
    return true;
}
