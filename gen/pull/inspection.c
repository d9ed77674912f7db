#include "pull/inspection.h"
#include "base/text.h"
#include "classify/roles.h"
#include "code/code.h"
#include "code/offers.h"
#include "code/symbols.h"
#include "history/trees.h"
#include "pull/masking.h"
#include "pull/readme.h"
#include "pull/tags.h"
#include <string.h>

enum {
    /* The places that are parsed: a commit's are shared among its files, and tests have more. */
    PLACES_PER_COMMIT = 16,
    MAX_PLACES_PER_FILE = 6,
    MAX_TESTS_PER_FILE = 100,
    MAX_INSPECTED_FILES = 100,
    MAX_SYMBOLS = 200,
    MAX_DOCUMENTED = 6,
    MAX_CHANGES = 300,
};

struct TcInspection {
    TcHistory *history;
    TcCode *code;
    TcRoles *roles;
    GPtrArray *series; /* TcSeries */
};

static void inspect_file(const TcFileTexts *texts, const char *hunks, guint file_count,
                         TcFileChange *file, void *data)
{
    const TcInspection *inspection = data;
    file->changes_offers =
        tc_offers_differ(tc_code_offers(inspection->code), texts, file->patch_cut ? NULL : hunks);
    TcRole role = tc_path_role(inspection->roles, file->path);
    if (role == TC_ROLE_DOCS || role == TC_ROLE_DEPENDENCY || role == TC_ROLE_RELEASE)
        return;
    TcSymbolQuery query = {inspection->code,  texts, hunks, file->patch_cut, role == TC_ROLE_TEST,
                           MAX_TESTS_PER_FILE};
    if (!query.only_tests)
        query.most = CLAMP(PLACES_PER_COMMIT / file_count, 1, MAX_PLACES_PER_FILE);
    if (file_count <= MAX_INSPECTED_FILES && !file->symbols)
        file->symbols = tc_symbols_find(&query, &file->has_all_symbols);
}

TcInspection *tc_inspection_new(TcSource *source, GError **error)
{
    g_autoptr(TcInspection) inspection = g_new0(TcInspection, 1);
    inspection->history = source->history;
    if (!(inspection->code = tc_source_code(source, error)) ||
        !(inspection->roles = tc_roles_load(source->profile, error)) ||
        !(inspection->series = tc_series_list(source, error)))
        return NULL;
    tc_history_set_inspector(source->history, inspect_file, inspection);
    return g_steal_pointer(&inspection);
}

void tc_inspection_free(TcInspection *inspection)
{
    tc_history_set_inspector(inspection->history, NULL, NULL);
    tc_roles_free(inspection->roles);
    g_clear_pointer(&inspection->series, g_ptr_array_unref);
    g_free(inspection);
}

static int compare_symbols(gconstpointer one, gconstpointer other)
{
    const TcSymbol *a = *(TcSymbol *const *)one, *b = *(TcSymbol *const *)other;
    return a->is_test != b->is_test ? a->is_test - b->is_test
           : a->is_test             ? 0
                                    : b->lines - a->lines;
}

/* What one file gains and another loses has moved. */
static bool has_moved(const TcCommit *commit, const TcFileChange *from, const TcSymbol *symbol)
{
    for (guint i = 0; symbol->status != 'M' && i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        if (file == from || !file->symbols)
            continue;
        if (symbol->status == 'A' ? file->patch_cut && file->deleted > 0
                                  : file->patch_cut && file->added > 0)
            return true;
        if (file->patch &&
            tc_patch_names(file->patch, symbol->status == 'A' ? '-' : '+', symbol->name))
            return true;
    }
    return false;
}

static void collect_symbols(const TcInspection *inspection, TcCommit *commit)
{
    TcCodeFacts *facts = commit->code;
    facts->has_all_symbols = commit->file_count <= MAX_INSPECTED_FILES;
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        facts->has_all_symbols &= !file->symbols || file->has_all_symbols;
        while (file->symbols && file->symbols->len > 0) {
            TcSymbol *symbol = g_ptr_array_steal_index(file->symbols, 0);
            if (facts->symbols->len >= MAX_SYMBOLS || has_moved(commit, file, symbol))
                symbol->status = symbol->status == 'D' || symbol->is_test ? '\0' : 'M';
            if (!symbol->status || facts->symbols->len >= MAX_SYMBOLS) {
                tc_symbol_free(symbol);
                continue;
            }
            symbol->path = g_strdup(file->path);
            g_ptr_array_add(facts->symbols, symbol);
        }
    }
    facts->has_all_symbols &= facts->symbols->len < MAX_SYMBOLS;
    g_ptr_array_sort(facts->symbols, compare_symbols);
    for (guint i = 0; i < facts->symbols->len; i++) {
        TcSymbol *symbol = facts->symbols->pdata[i];
        if (i >= MAX_DOCUMENTED)
            g_clear_pointer(&symbol->doc, g_free);
        tc_mask_text(inspection->history, &symbol->name);
        tc_mask_text(inspection->history, &symbol->doc);
    }
}

static void find_readme(const TcInspection *inspection, int worker, const TcNode *node,
                        TcCommit *commit)
{
    const TcFileChange *most = NULL;
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        if ((!most || file->added + file->deleted > most->added + most->deleted) &&
            tc_path_role(inspection->roles, file->path) == TC_ROLE_SOURCE)
            most = file;
    }
    TcCodeFacts *facts = commit->code;
    if (most)
        facts->readme.text = tc_readme_near(tc_history_trees(inspection->history), worker,
                                            node->tree, most->path, &facts->readme.path);
    tc_mask_text(inspection->history, &facts->readme.path);
    tc_mask_text(inspection->history, &facts->readme.text);
}

static bool is_later(const TcTag *one, const TcTag *other)
{
    return one->version && other->version ? tc_version_compare(one->version, other->version) > 0
                                          : one->time > other->time;
}

/* The highest final release when the commit landed, on whichever branch; or NULL. */
static const TcTag *release_before(const TcSeries *series, const TcNode *node)
{
    const TcTag *last = NULL;
    for (guint i = 0; i < series->releases->len; i++) {
        const TcTag *tag = series->releases->pdata[i];
        if (tag->time <= node->time && !g_str_equal(tag->sha, node->sha) &&
            !(tag->version && tag->version->pre_release) && (!last || is_later(tag, last)))
            last = tag;
    }
    return last;
}

static bool is_within(const char *name, const char *outer)
{
    return g_str_has_prefix(name, outer) && strchr(".", name[strlen(outer)]);
}

/* Whether the users of a release meet the change, by how the code now differs from theirs. */
static bool is_met(const TcInterfaceChange *change, const TcComparison *net)
{
    for (guint i = 0; i < net->unread->len; i++)
        if (((const TcUnread *)net->unread->pdata[i])->cause != TC_UNREAD_SYNTAX)
            return true;
    for (guint i = 0; i < net->changes->len; i++) {
        const TcInterfaceChange *other = net->changes->pdata[i];
        if (tc_interface_change_warns(other) &&
            (is_within(change->name, other->name) || is_within(other->name, change->name)))
            return true;
    }
    return false;
}

static bool is_of(const TcInspection *inspection, const TcSeries *series,
                  const TcInterfaceChange *change)
{
    return tc_interface_change_warns(change) &&
           tc_series_holding(inspection->series, change->path) == series;
}

static void mark_unreleased(const TcInspection *inspection, int worker, const TcSeries *series,
                            const TcNode *node, TcCodeFacts *facts)
{
    const TcTag *release = release_before(series, node);
    g_autoptr(TcNode) released =
        release ? tc_history_node(inspection->history, worker, release->sha, NULL) : NULL;
    g_autoptr(GPtrArray) unmet = g_ptr_array_new();
    for (guint i = 0; released && i < facts->interface->len; i++)
        if (is_of(inspection, series, facts->interface->pdata[i]))
            g_ptr_array_add(unmet, facts->interface->pdata[i]);
    facts->follows_release |= unmet->len > 0;
    /* Its own file tells of most. The rest may have stood in another one then. */
    for (int widely = 0; unmet->len > 0 && widely <= 1; widely++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new();
        for (guint i = 0; i < unmet->len; i++)
            if (!tc_strings_contain(paths, ((const TcInterfaceChange *)unmet->pdata[i])->path))
                g_ptr_array_add(paths, ((const TcInterfaceChange *)unmet->pdata[i])->path);
        TcCodeQuery query = {released->tree, node->tree, paths, .with_neighbours = widely,
                             .worker = worker};
        g_autoptr(TcComparison) net = tc_code_compare(inspection->code, &query);
        for (guint i = unmet->len; i-- > 0;)
            if (is_met(unmet->pdata[i], net))
                g_ptr_array_remove_index(unmet, i);
    }
    for (guint i = 0; i < unmet->len; i++)
        ((TcInterfaceChange *)unmet->pdata[i])->unreleased = true;
}

static TcComparison *compare_with(const TcInspection *inspection, int worker, const TcNode *parent,
                                  const TcNode *node, const TcCommit *commit)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) offering = g_ptr_array_new();
    for (guint i = 0; i < commit->files->len; i++) {
        const TcFileChange *file = commit->files->pdata[i];
        char *const both[] = {file->path, file->old_path, NULL};
        for (char *const *path = both; *path; path++) {
            g_ptr_array_add(paths, *path);
            if (file->changes_offers || file->old_path)
                g_ptr_array_add(offering, *path);
        }
    }
    bool lists_all = commit->file_count <= (int)commit->files->len;
    TcCodeQuery query = {parent->tree,
                         node->tree,
                         lists_all ? paths : NULL,
                         .offering = lists_all ? offering : NULL,
                         .is_step = true,
                         .worker = worker};
    return tc_code_compare(inspection->code, &query);
}

static void take_comparison(TcComparison *comparison, TcCodeFacts *facts)
{
    for (guint i = 0; i < comparison->changes->len; i++) {
        const TcInterfaceChange *change = comparison->changes->pdata[i];
        if (i < MAX_CHANGES)
            g_ptr_array_add(facts->interface, tc_interface_change_copy(change));
        facts->unlisted_changes += i >= MAX_CHANGES;
        facts->unlisted_breaks += i >= MAX_CHANGES && change->breaks != TC_BREAKS_NOTHING;
    }
    for (guint i = 0; i < comparison->unread->len; i++) {
        const TcUnread *unread = comparison->unread->pdata[i];
        if (unread->cause != TC_UNREAD_LANGUAGE)
            facts->unparsed++;
        else if (!tc_strings_contain(facts->unread, unread->language))
            g_ptr_array_add(facts->unread, g_strdup(unread->language));
    }
}

bool tc_inspect(const TcInspection *inspection, int worker, TcCommit *commit, GError **error)
{
    g_autoptr(TcNode) node = tc_history_node(inspection->history, worker, commit->sha, error);
    if (!node)
        return false;
    collect_symbols(inspection, commit);
    find_readme(inspection, worker, node, commit);
    /* A first commit has no users. */
    if (node->parent_count == 0 || commit->file_count <= 0)
        return true;
    g_autoptr(TcNode) parent =
        tc_history_node(inspection->history, worker, node->parents[0], error);
    if (!parent)
        return false;
    g_autoptr(TcComparison) comparison = compare_with(inspection, worker, parent, node, commit);
    take_comparison(comparison, commit->code);
    for (guint i = 0; commit->code->interface->len > 0 && i < inspection->series->len; i++)
        mark_unreleased(inspection, worker, inspection->series->pdata[i], node, commit->code);
    for (guint i = 0; i < commit->code->interface->len; i++)
        tc_mask_change(inspection->history, commit->code->interface->pdata[i]);
    return true;
}
