#include "code/snapshot.h"
#include "base/path.h"
#include "base/text.h"
#include <string.h>

/* One folder can stand for a billion, by holding another many times over. */
#define MAX_FOLDERS 100000
#define KEPT_BYTES ((size_t)4 << 20)
#define LISTED_ENTRY_BYTES 130

typedef struct {
    GPtrArray *entries;
    GHashTable *by_name;
} Listing;

static void clear_listing(void *data)
{
    Listing *listing = data;
    g_ptr_array_unref(listing->entries);
    g_hash_table_unref(listing->by_name);
}

static void release_listing(void *listing)
{
    g_atomic_rc_box_release_full(listing, clear_listing);
}

TcCache *tc_listings_new(void)
{
    return tc_cache_new(KEPT_BYTES, g_atomic_rc_box_acquire, release_listing);
}

TcCache *tc_texts_new(void)
{
    return tc_cache_new(KEPT_BYTES, (TcAcquire)g_ref_string_acquire,
                        (GDestroyNotify)g_ref_string_release);
}

static void free_source(void *data)
{
    TcSourceFile *file = data;
    tc_outline_unref(file->outline);
    g_free(file->path);
    g_free(file);
}

TcSnapshot *tc_snapshot_new(TcCode *code, int worker, const char *tree)
{
    TcSnapshot *snapshot = g_new(TcSnapshot, 1);
    *snapshot = (TcSnapshot){
        .code = code,
        .worker = worker,
        .tree = tree,
        .folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_listing),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_source),
        .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify)g_ref_string_release),
        .missing_folders = g_ptr_array_new_with_free_func(g_free),
    };
    return snapshot;
}

void tc_snapshot_free(TcSnapshot *snapshot)
{
    if (!snapshot)
        return;
    g_clear_pointer(&snapshot->scopes, g_hash_table_unref);
    g_hash_table_unref(snapshot->folders);
    g_hash_table_unref(snapshot->files);
    g_hash_table_unref(snapshot->texts);
    g_ptr_array_unref(snapshot->missing_folders);
    g_free(snapshot);
}

static void add_entry(const TcTreeEntry *entry, void *data)
{
    Listing *listing = data;
    size_t name_size = strlen(entry->name) + 1, id_size = strlen(entry->id) + 1;
    TcTreeEntry *copy = g_malloc(sizeof *copy + name_size + id_size);
    char *text = (char *)(copy + 1);
    *copy = (TcTreeEntry){memcpy(text, entry->name, name_size), entry->is_folder,
                          memcpy(text + name_size, entry->id, id_size)};
    g_ptr_array_add(listing->entries, copy);
    g_hash_table_insert(listing->by_name, (char *)copy->name, copy);
}

/* Empty if `id` is NULL, or the folder cannot be read. */
static Listing *read_listing(TcSnapshot *snapshot, const char *folder, const char *id)
{
    TcCode *code = snapshot->code;
    bool may_read = id && g_hash_table_size(snapshot->folders) <= MAX_FOLDERS;
    Listing *listing = may_read ? tc_cache_find(code->listings, id) : NULL;
    if (listing)
        return listing;
    listing = g_atomic_rc_box_new(Listing);
    *listing = (Listing){g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new(g_str_hash, g_str_equal)};
    if (may_read && code->trees.list(code->trees.source, snapshot->worker, id, add_entry, listing))
        tc_cache_keep(code->listings, id, listing,
                      ((size_t)listing->entries->len + 1) * LISTED_ENTRY_BYTES);
    else if (id)
        g_ptr_array_add(snapshot->missing_folders, g_strdup(folder));
    return listing;
}

static const Listing *listing_of(TcSnapshot *snapshot, const char *folder)
{
    Listing *listing = g_hash_table_lookup(snapshot->folders, folder);
    if (listing)
        return listing;
    const TcTreeEntry *entry = *folder ? tc_snapshot_entry(snapshot, folder) : NULL;
    const char *id = !*folder ? snapshot->tree : entry && entry->is_folder ? entry->id : NULL;
    listing = read_listing(snapshot, folder, id);
    g_hash_table_insert(snapshot->folders, g_strdup(folder), listing);
    return listing;
}

const GPtrArray *tc_snapshot_list(TcSnapshot *snapshot, const char *folder)
{
    return listing_of(snapshot, folder)->entries;
}

const TcTreeEntry *tc_snapshot_entry(TcSnapshot *snapshot, const char *path)
{
    if (strlen(path) > PATH_MAX)
        return NULL;
    g_autofree char *folder = tc_path_folder(path);
    return g_hash_table_lookup(listing_of(snapshot, folder)->by_name, tc_path_name(path));
}

const char *tc_snapshot_file_id(TcSnapshot *snapshot, const char *path)
{
    const TcTreeEntry *entry = tc_snapshot_entry(snapshot, path);
    return entry && !entry->is_folder ? entry->id : NULL;
}

bool tc_snapshot_has_file(TcSnapshot *snapshot, const char *folder, const char *name)
{
    g_autofree char *path = tc_path_join(folder, name);
    return tc_snapshot_file_id(snapshot, path) != NULL;
}

/* A GRefString, or NULL. */
static char *read_text(TcCode *code, int worker, const char *id)
{
    char *text = tc_cache_find(code->texts, id);
    size_t size = 0;
    g_autoptr(GBytes) bytes =
        text ? NULL : code->trees.read(code->trees.source, worker, id, TC_MAX_SOURCE_BYTES, &size);
    if (!bytes)
        return text;
    g_autofree char *clean =
        tc_text_clean(size > 0 ? g_bytes_get_data(bytes, NULL) : "", (gssize)size);
    text = g_ref_string_new(clean);
    tc_cache_keep(code->texts, id, text, size);
    return text;
}

const char *tc_snapshot_text(TcSnapshot *snapshot, const char *folder, const char *name)
{
    g_autofree char *path = tc_path_join(folder, name);
    const char *id = tc_snapshot_file_id(snapshot, path);
    char *text = id ? g_hash_table_lookup(snapshot->texts, id) : NULL;
    if (id && !text && (text = read_text(snapshot->code, snapshot->worker, id)))
        g_hash_table_insert(snapshot->texts, g_strdup(id), text);
    return text;
}

const TcSourceFile *tc_snapshot_source(TcSnapshot *snapshot, const char *path)
{
    TcSourceFile *file = g_hash_table_lookup(snapshot->files, path);
    const TcCodeLanguage *language = file ? NULL : tc_code_language_of(path);
    const char *id = language ? tc_snapshot_file_id(snapshot, path) : NULL;
    if (!id)
        return file;
    file = g_new(TcSourceFile, 1);
    *file = (TcSourceFile){g_strdup(path), id, language->family,
                           tc_shelf_outline(snapshot->code, snapshot->worker, path, id)};
    if (file->outline)
        tc_outline_finish(file->outline, snapshot->code->statements);
    g_hash_table_insert(snapshot->files, file->path, file);
    return file;
}

char *tc_snapshot_find_above(TcSnapshot *snapshot, const char *path, const char *const *names)
{
    g_autofree char *folder = g_strdup(path);
    while (*folder) {
        folder[MAX(tc_path_name(folder) - folder, 1) - 1] = '\0';
        for (const char *const *name = names; *name; name++)
            if (tc_snapshot_has_file(snapshot, folder, *name))
                return g_steal_pointer(&folder);
    }
    return NULL;
}

GPtrArray *tc_snapshot_differences(TcSnapshot *old, TcSnapshot *new)
{
    const TcTrees *trees = &new->code->trees;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    if (!trees->differ(trees->source, new->worker, old->tree, new->tree, paths))
        g_ptr_array_add(new->missing_folders, g_strdup("."));
    return paths;
}
