#include "code/code.h"
#include "base/jobs.h"
#include "base/path.h"
#include "base/text.h"
#include "code/stated.h"
#include "code/walk.h"
#include <string.h>

TcCode *tc_code_new(TcTrees trees, const TcProfile *profile, GError **error)
{
    g_autoptr(TcCodeRules) rules = tc_code_rules_load(profile, error);
    TcOffers *offers = rules ? tc_offers_load(profile, error) : NULL;
    if (!offers)
        return NULL;
    return g_memdup2(&(TcCode){trees, g_steal_pointer(&rules), tc_shelf_new(), offers,
                               tc_code_memo_new(), tc_statements_new(), tc_listings_new(),
                               tc_texts_new()},
                     sizeof(TcCode));
}

const TcOffers *tc_code_offers(const TcCode *code)
{
    return code->offers;
}

void tc_code_free(TcCode *code)
{
    if (!code)
        return;
    tc_code_rules_free(code->rules);
    tc_shelf_free(code->shelf);
    tc_offers_free(code->offers);
    tc_code_memo_free(code->memo);
    tc_cache_free(code->statements);
    tc_cache_free(code->listings);
    tc_cache_free(code->texts);
    g_free(code);
}

static void free_unread(void *data)
{
    g_free(((TcUnread *)data)->path);
    g_free(data);
}

void tc_comparison_free(TcComparison *comparison)
{
    if (!comparison)
        return;
    g_ptr_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->unread);
    g_free(comparison);
}

/* A changed file that may be public. */
typedef struct {
    const char *path;
    const char *ids[2]; /* NULL where it is absent */
    TcOutline *outlines[2];
} Candidate;

typedef struct {
    TcCode *code;
    const TcCodeQuery *query;
    TcSnapshot *sides[2];
    GArray *candidates;
    GTree *entries; /* a family and a key -> TcEntryPair */
    GStringChunk *text;
    /* Of the visit at hand. */
    int side;
    TcFamily family;
    bool visited;
} Comparing;

static void clear_candidate(void *data)
{
    Candidate *candidate = data;
    tc_outline_unref(candidate->outlines[0]);
    tc_outline_unref(candidate->outlines[1]);
}

static void free_entry_pair(void *data)
{
    TcEntryPair *pair = data;
    g_free((void *)pair->old);
    g_free((void *)pair->new);
    g_free(pair);
}

static void note_entry(G_GNUC_UNUSED const TcEntryPoint *entry, void *data)
{
    ((Comparing *)data)->visited = true;
}

static void add_entry(const TcEntryPoint *entry, void *data)
{
    Comparing *comparing = data;
    g_autofree char *key = g_strdup_printf("%d %s", comparing->family, entry->key);
    TcEntryPair *pair = g_tree_lookup(comparing->entries, key);
    if (!pair)
        g_tree_insert(comparing->entries, g_steal_pointer(&key), pair = g_new0(TcEntryPair, 1));
    const TcEntryPoint **slot = comparing->side == 0 ? &pair->old : &pair->new;
    GStringChunk *text = comparing->text;
    if (!*slot)
        *slot = g_memdup2(&(TcEntryPoint){NULL, g_string_chunk_insert(text, entry->name),
                                          g_string_chunk_insert(text, entry->prefix),
                                          g_string_chunk_insert(text, entry->path), entry->has},
                          sizeof *entry);
}

static void complete_entry(const TcEntryPoint *entry, void *data)
{
    const Comparing *comparing = data;
    g_autofree char *key = g_strdup_printf("%d %s", comparing->family, entry->key);
    if (g_tree_lookup(comparing->entries, key))
        add_entry(entry, data);
}

/* Whether it has any. */
static bool visit_entries(Comparing *comparing, const char *path, TcEntryVisitor visit)
{
    const TcCodeLanguage *language = tc_code_language_of(path);
    comparing->visited = false;
    for (TcFamily family = 0; family <= TC_FAMILY_JAVA; family++) {
        const TcPackaging *packaging = tc_packaging_of(family);
        if (language ? language->family != family
                     : g_strcmp0(packaging->manifest, tc_path_name(path)) != 0)
            continue;
        comparing->family = family;
        for (comparing->side = 0; comparing->side < 2 && !comparing->visited; comparing->side++)
            packaging->entries(comparing->sides[comparing->side], path, visit, comparing);
    }
    return comparing->visited;
}

static void add_unread(GPtrArray *unread, const char *path, TcUnreadCause cause,
                       const char *language)
{
    g_ptr_array_add(
        unread, g_memdup2(&(TcUnread){tc_text_clean(path, -1), cause, language}, sizeof(TcUnread)));
}

static char *stem_of(const char *path)
{
    const char *name = tc_path_name(path);
    return g_strndup(name, strcspn(name, "."));
}

/* Returns the set of the stems of those that only one tree has. */
static GHashTable *note_other_languages(const Comparing *comparing, const GPtrArray *paths,
                                        GPtrArray *unread)
{
    const TcCodeRules *rules = comparing->code->rules;
    GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *other = tc_code_language_unread(path);
        if (!other)
            continue;
        if (!tc_code_rules_exclude(rules, path, "") && tc_code_rules_offer(rules, path, true))
            add_unread(unread, path, TC_UNREAD_LANGUAGE, other);
        if (!tc_snapshot_entry(comparing->sides[0], path) ||
            !tc_snapshot_entry(comparing->sides[1], path))
            g_hash_table_add(stems, stem_of(path));
    }
    return stems;
}

static void find_candidates(Comparing *comparing, const GPtrArray *paths, GPtrArray *unread)
{
    g_autoptr(GHashTable) ported = note_other_languages(comparing, paths, unread);
    for (guint i = 0; i < paths->len; i++) {
        Candidate candidate = {.path = paths->pdata[i]};
        if (!visit_entries(comparing, candidate.path, note_entry))
            continue;
        for (int side = 0; side < 2; side++)
            candidate.ids[side] = tc_snapshot_file_id(comparing->sides[side], candidate.path);
        /* Owl.java that becomes Owl.kt has not gone, but can no longer be read. */
        g_autofree char *stem = stem_of(candidate.path);
        if ((candidate.ids[0] && candidate.ids[1]) || !g_hash_table_contains(ported, stem))
            g_array_append_val(comparing->candidates, candidate);
    }
}

static bool may_differ(const Candidate *candidate)
{
    const TcOutline *old = candidate->outlines[0];
    const TcOutline *new = candidate->outlines[1];
    return !old || !new || !old->digest || g_strcmp0(old->digest, new->digest) != 0;
}

static bool read_candidate(size_t index, int worker, void *data, G_GNUC_UNUSED GError **error)
{
    const Comparing *comparing = data;
    Candidate *candidate = &g_array_index(comparing->candidates, Candidate, index);
    for (int side = 0; side < 2 && tc_code_language_of(candidate->path); side++)
        if (candidate->ids[side])
            candidate->outlines[side] = tc_shelf_outline(
                comparing->code, comparing->query->jobs > 1 ? worker : comparing->query->worker,
                candidate->path, candidate->ids[side]);
    /* The walk would parse them too, but on one core. */
    for (int side = 0; side < 2 && comparing->query->jobs > 1 && may_differ(candidate); side++)
        if (candidate->outlines[side])
            tc_outline_finish(candidate->outlines[side], comparing->code->statements);
    return true;
}

/* Only a file that the walk opened is known to matter. */
static void note_if_unread(const Comparing *comparing, const char *path, GPtrArray *unread)
{
    int worst = -1;
    for (int side = 0; side < 2; side++) {
        const TcSourceFile *file = g_hash_table_lookup(comparing->sides[side]->files, path);
        if (file)
            worst = MAX(worst, !file->outline              ? TC_UNREAD_MISSING
                               : file->outline->past_limit ? TC_UNREAD_LIMIT
                               : file->outline->has_errors ? TC_UNREAD_SYNTAX
                                                           : -1);
    }
    if (worst >= 0)
        add_unread(unread, path, worst, tc_outline_language(path));
}

static gboolean list_entry(G_GNUC_UNUSED void *key, void *pair, void *list)
{
    g_ptr_array_add(list, pair);
    return false;
}

static int compare_keys(gconstpointer one, gconstpointer other, G_GNUC_UNUSED void *data)
{
    return strcmp(one, other);
}

static int compare_unread(gconstpointer one, gconstpointer other)
{
    return strcmp((*(TcUnread *const *)one)->path, (*(TcUnread *const *)other)->path);
}

/* What users import by the same name is the same, though its folder moved. */
static void pair_by_name(GPtrArray *entries)
{
    g_autoptr(GHashTable) gone = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < entries->len; i++) {
        TcEntryPair *pair = entries->pdata[i];
        if (pair->old && !pair->new && pair->old->has != TC_ENTRY_MEMBERS)
            g_hash_table_insert(gone, (char *)pair->old->name, pair);
    }
    for (guint i = entries->len; i-- > 0;) {
        TcEntryPair *pair = entries->pdata[i];
        TcEntryPair *twin =
            pair->new && !pair->old ? g_hash_table_lookup(gone, pair->new->name) : NULL;
        if (!twin || twin->new || pair->new->has != twin->old->has ||
            g_strcmp0(strrchr(twin->old->path, '.'), strrchr(pair->new->path, '.')) != 0)
            continue;
        twin->new = g_steal_pointer(&pair->new);
        g_ptr_array_remove_index(entries, i);
    }
}

static void compare_code(Comparing *comparing, const GPtrArray *paths, TcComparison *comparison)
{
    GArray *candidates = comparing->candidates;
    find_candidates(comparing, paths, comparison->unread);
    tc_jobs_run(NULL, candidates->len, comparing->query->jobs, read_candidate, comparing, NULL);

    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (may_differ(candidate)) {
            g_ptr_array_add(changed, (char *)candidate->path);
            visit_entries(comparing, candidate->path, add_entry);
        }
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_tree_foreach(comparing->entries, list_entry, entries);
    /* A file that passes to another package, as under a new manifest, leaves the first in place. */
    for (guint i = 0; i < entries->len; i++) {
        const TcEntryPair *pair = entries->pdata[i];
        const TcEntryPoint *one = pair->old ? pair->old : pair->new;
        if (one && !(pair->old && pair->new))
            visit_entries(comparing, one->path, complete_entry);
    }
    pair_by_name(entries);
    comparing->sides[0]->changed = comparing->sides[1]->changed = changed;
    tc_walk(comparing->sides[0], comparing->sides[1], entries, comparison->changes);
    for (guint i = 0; i < changed->len; i++)
        note_if_unread(comparing, changed->pdata[i], comparison->unread);
}

static bool is_neighbour(const char *path, const GPtrArray *paths)
{
    const char *name = tc_path_name(path);
    for (guint i = 0; i < paths->len; i++) {
        const char *other = paths->pdata[i], *other_name = tc_path_name(other);
        if (g_str_equal(name, other_name) ||
            (name - path == other_name - other && strncmp(path, other, name - path) == 0))
            return true;
    }
    return false;
}

/* NULL if the query has them all. */
static GPtrArray *find_paths(const TcCodeQuery *query, TcSnapshot *old, TcSnapshot *new)
{
    GPtrArray *found =
        !query->paths || query->with_neighbours ? tc_snapshot_differences(old, new) : NULL;
    for (guint i = found && query->paths ? found->len : 0; i-- > 0;)
        if (!is_neighbour(found->pdata[i], query->paths))
            g_ptr_array_remove_index(found, i);
    return found;
}

static bool lacks_objects(const TcComparison *comparison)
{
    for (guint i = 0; i < comparison->unread->len; i++)
        if (((const TcUnread *)comparison->unread->pdata[i])->cause == TC_UNREAD_MISSING)
            return true;
    return false;
}

TcComparison *tc_code_compare(TcCode *code, const TcCodeQuery *query)
{
    TcComparison *comparison = g_new(TcComparison, 1);
    *comparison =
        (TcComparison){tc_interface_changes_new(), g_ptr_array_new_with_free_func(free_unread)};
    g_autoptr(TcSnapshot) old = tc_snapshot_new(code, query->worker, query->old_tree);
    g_autoptr(TcSnapshot) new = tc_snapshot_new(code, query->worker, query->new_tree);
    g_autoptr(GPtrArray) found = find_paths(query, old, new);
    const GPtrArray *paths = found ? found : query->paths;

    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    g_autoptr(GTree) entries = g_tree_new_full(compare_keys, NULL, g_free, free_entry_pair);
    g_autoptr(GStringChunk) text = g_string_chunk_new(256);
    Comparing comparing = {code, query, {old, new}, candidates, entries, .text = text};
    compare_code(&comparing, paths, comparison);
    g_autoptr(GPtrArray) offering =
        query->offering ? NULL : tc_stated_find_differing(old, new, paths, query->jobs);
    tc_stated_compare(old, new, offering ? offering : query->offering, comparison->changes);

    /* What a missing folder holds would seem to have come or gone. */
    for (int side = 0; side < 2; side++) {
        const GPtrArray *missing = comparing.sides[side]->missing_folders;
        for (guint i = 0; i < missing->len; i++)
            add_unread(comparison->unread, missing->pdata[i], TC_UNREAD_MISSING, NULL);
        if (missing->len > 0)
            g_ptr_array_set_size(comparison->changes, 0);
    }
    tc_interface_changes_sort(comparison->changes);
    g_ptr_array_sort(comparison->unread, compare_unread);
    if (query->is_step && !lacks_objects(comparison))
        tc_code_memo_put(code->memo, query->old_tree, query->new_tree, comparison->changes);
    return comparison;
}
