#include "code/snapshot.h"
#include "base/path.h"
#include "base/text.h"
#include <string.h>

#define MAX_FOLDER_DEPTH 64
/* One folder can stand for a billion, by holding another many times over. */
#define MAX_FOLDERS 100000

typedef struct {
    GPtrArray *entries;
    GHashTable *by_name;
    GStringChunk *text;
} Listing;

static void free_listing(void *data)
{
    Listing *listing = data;
    g_ptr_array_unref(listing->entries);
    g_hash_table_unref(listing->by_name);
    g_string_chunk_free(listing->text);
    g_free(listing);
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
        .folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_listing),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_source),
        .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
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
    TcTreeEntry *copy = g_new(TcTreeEntry, 1);
    *copy = (TcTreeEntry){g_string_chunk_insert(listing->text, entry->name), entry->is_folder,
                          g_string_chunk_insert(listing->text, entry->id)};
    g_ptr_array_add(listing->entries, copy);
    g_hash_table_insert(listing->by_name, (char *)copy->name, copy);
}

static const Listing *listing_of(TcSnapshot *snapshot, const char *folder)
{
    Listing *listing = g_hash_table_lookup(snapshot->folders, folder);
    if (listing)
        return listing;
    listing = g_new(Listing, 1);
    *listing = (Listing){g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new(g_str_hash, g_str_equal), g_string_chunk_new(1024)};
    const TcTreeEntry *entry = *folder ? tc_snapshot_entry(snapshot, folder) : NULL;
    const char *id = !*folder ? snapshot->tree : entry && entry->is_folder ? entry->id : NULL;
    const TcTrees *trees = &snapshot->code->trees;
    if (id && (g_hash_table_size(snapshot->folders) > MAX_FOLDERS ||
               !trees->list(trees->source, snapshot->worker, id, add_entry, listing)))
        g_ptr_array_add(snapshot->missing_folders, g_strdup(folder));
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

static const char *file_id(TcSnapshot *snapshot, const char *path)
{
    const TcTreeEntry *entry = tc_snapshot_entry(snapshot, path);
    return entry && !entry->is_folder ? entry->id : NULL;
}

bool tc_snapshot_has_file(TcSnapshot *snapshot, const char *folder, const char *name)
{
    g_autofree char *path = tc_path_join(folder, name);
    return file_id(snapshot, path) != NULL;
}

const char *tc_snapshot_text(TcSnapshot *snapshot, const char *folder, const char *name)
{
    g_autofree char *path = tc_path_join(folder, name);
    const char *id = file_id(snapshot, path);
    if (!id || g_hash_table_contains(snapshot->texts, path))
        return g_hash_table_lookup(snapshot->texts, path);
    const TcTrees *trees = &snapshot->code->trees;
    size_t size = 0;
    g_autoptr(GBytes) bytes =
        trees->read(trees->source, snapshot->worker, id, TC_MAX_SOURCE_BYTES, &size);
    char *text =
        bytes ? tc_text_clean(size > 0 ? g_bytes_get_data(bytes, NULL) : "", (gssize)size) : NULL;
    g_hash_table_insert(snapshot->texts, g_steal_pointer(&path), text);
    return text;
}

const TcSourceFile *tc_snapshot_source(TcSnapshot *snapshot, const char *path)
{
    TcSourceFile *file = g_hash_table_lookup(snapshot->files, path);
    const char *id = file || !tc_code_language_of(path) ? NULL : file_id(snapshot, path);
    if (!id)
        return file;
    file = g_new(TcSourceFile, 1);
    *file = (TcSourceFile){g_strdup(path), id,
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

static void add_differences(TcSnapshot *old, TcSnapshot *new, const char *folder, int depth,
                            GPtrArray *paths)
{
    const Listing *sides[] = {listing_of(old, folder), listing_of(new, folder)};
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < sides[side]->entries->len; i++) {
            const TcTreeEntry *entry = sides[side]->entries->pdata[i];
            const TcTreeEntry *other = g_hash_table_lookup(sides[!side]->by_name, entry->name);
            if (other && other->is_folder == entry->is_folder &&
                (side == 1 || g_str_equal(other->id, entry->id)))
                continue;
            g_autofree char *path = g_strconcat(folder, *folder ? "/" : "", entry->name, NULL);
            if (!entry->is_folder)
                g_ptr_array_add(paths, g_steal_pointer(&path));
            else if (depth < MAX_FOLDER_DEPTH)
                add_differences(old, new, path, depth + 1, paths);
        }
    }
}

GPtrArray *tc_snapshot_differences(TcSnapshot *old, TcSnapshot *new)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    add_differences(old, new, "", 0, paths);
    g_ptr_array_sort(paths, tc_text_compare_indirect);
    return paths;
}
