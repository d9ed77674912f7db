#include "history/changes.h"
#include "base/pathspec.h"
#include <string.h>

#define MAX_BLOB_BYTES ((size_t)32 << 20)
#define MAX_CHANGES 500000
#define MAX_PATH_BYTES 4096

static void note_failure(TcFileReading *reading, int code, const git_oid *id)
{
    if (code == GIT_ENOTFOUND && !*reading->missing)
        git_oid_tostr(reading->missing, sizeof reading->missing, id);
    else if (code != GIT_ENOTFOUND && !reading->error)
        tc_fail_git(&reading->error, "cannot read object %s", git_oid_tostr_s(id));
}

git_odb_object *tc_reading_object(TcFileReading *reading, const git_oid *id)
{
    git_odb_object *object = NULL;
    int code = git_odb_read(&object, reading->reader->objects, id);
    if (code < 0) {
        note_failure(reading, code, id);
        return NULL;
    }
    reading->bytes_read += git_odb_object_size(object);
    return object;
}

static git_blob *read_blob_within_limit(TcFileReading *reading, const git_oid *id)
{
    git_blob *blob = NULL;
    size_t size = 0;
    git_object_t type;
    int code = git_odb_read_header(&size, &type, reading->reader->objects, id);
    if (code == 0 && size <= MAX_BLOB_BYTES)
        code = git_blob_lookup(&blob, reading->reader->repository, id);
    if (code < 0)
        note_failure(reading, code, id);
    return blob;
}

git_blob *tc_reading_blob(TcFileReading *reading, const git_oid *id)
{
    if (reading->bytes_read > TC_MAX_COMMIT_BYTES)
        return NULL;
    git_blob **last = &reading->reader->last_blob;
    if (!*last || !git_oid_equal(git_blob_id(*last), id)) {
        git_blob_free(*last);
        *last = read_blob_within_limit(reading, id);
    }
    git_blob *blob = NULL;
    if (*last && git_blob_dup(&blob, *last) == 0)
        reading->bytes_read += git_blob_rawsize(blob);
    return blob;
}

/* A place in a tree object, whose entries are "MODE NAME\0" and then 20 bytes of hash. Trees are
 * compared as bytes, since libgit2's own diff parses every entry of every subtree. */
typedef struct {
    const char *at, *end;
} Cursor;

typedef struct {
    const char *name; /* NULL past the end */
    size_t name_length, size;
    TcFileVersion version;
} Entry;

typedef struct {
    TcFileReading *reading;
    GString *path;
    GArray *changes;
    char *const *paths;
} Walk;

#define HASH_BYTES 20

/* The bytes of the entry at the cursor, or 0 if there is no whole one. */
static size_t entry_size(const Cursor *cursor)
{
    size_t left = cursor->end - cursor->at;
    size_t size = strnlen(cursor->at, left) + 1 + HASH_BYTES;
    return size <= left ? size : 0;
}

static Entry peek(const Cursor *cursor)
{
    Entry entry = {.size = entry_size(cursor)};
    const char *space = entry.size ? strchr(cursor->at, ' ') : NULL;
    if (!space)
        return entry;
    entry.version.mode = (unsigned)g_ascii_strtoull(cursor->at, NULL, 8);
    entry.name = space + 1;
    entry.name_length = strlen(entry.name);
    git_oid_fromraw(&entry.version.id, (const guchar *)entry.name + entry.name_length + 1);
    return entry;
}

static void skip_equal_entries(Cursor *old, Cursor *new)
{
    for (size_t size; (size = entry_size(old)) > 0;) {
        if (size > (size_t)(new->end - new->at) || memcmp(old->at, new->at, size) != 0)
            return;
        old->at += size;
        new->at += size;
    }
}

static bool is_folder(const Entry *entry)
{
    return (entry->version.mode & 0170000) == GIT_FILEMODE_TREE;
}

static int sort_byte(const Entry *entry, size_t index)
{
    if (index < entry->name_length)
        return (guchar)entry->name[index];
    return is_folder(entry) ? '/' : 0;
}

/* git's order, in which a folder's name ends with a slash. */
static int compare_entries(const Entry *a, const Entry *b)
{
    if (!a->name || !b->name)
        return a->name ? -1 : 1;
    size_t shared = MIN(a->name_length, b->name_length);
    int order = memcmp(a->name, b->name, shared);
    return order != 0 ? order : sort_byte(a, shared) - sort_byte(b, shared);
}

static bool compare_trees(Walk *walk, const git_oid *old_id, const git_oid *new_id);

/* One of the two may be NULL. */
static bool record(Walk *walk, const Entry *old, const Entry *new)
{
    const Entry *entry = new ? new : old;
    size_t folder_length = walk->path->len;
    bool within_limits = walk->changes->len < MAX_CHANGES && folder_length < MAX_PATH_BYTES;
    g_string_append_len(walk->path, entry->name, (gssize)MIN(entry->name_length, MAX_PATH_BYTES));
    bool is_wanted =
        within_limits &&
        (!walk->paths || (is_folder(entry) ? tc_pathspec_may_enter
                                           : tc_pathspec_includes)(walk->paths, walk->path->str));
    if (is_wanted && is_folder(entry)) {
        g_string_append_c(walk->path, '/');
        within_limits =
            compare_trees(walk, old ? &old->version.id : NULL, new ? &new->version.id : NULL);
    } else if (is_wanted) {
        TcPathChange change = {.path = g_strdup(walk->path->str)};
        if (old)
            change.old = old->version;
        if (new)
            change.new = new->version;
        g_array_append_val(walk->changes, change);
    }
    g_string_truncate(walk->path, folder_length);
    return within_limits;
}

static Cursor cursor_of(git_odb_object *tree)
{
    const char *bytes = tree ? git_odb_object_data(tree) : "";
    return (Cursor){bytes, bytes + (tree ? git_odb_object_size(tree) : 0)};
}

static bool compare_trees(Walk *walk, const git_oid *old_id, const git_oid *new_id)
{
    g_autoptr(git_odb_object) new_tree = new_id ? tc_reading_object(walk->reading, new_id) : NULL;
    g_autoptr(git_odb_object) old_tree = old_id ? tc_reading_object(walk->reading, old_id) : NULL;
    if ((old_id && !old_tree) || (new_id && !new_tree) ||
        walk->reading->bytes_read > TC_MAX_COMMIT_BYTES)
        return false;

    Cursor old = cursor_of(old_tree), new = cursor_of(new_tree);
    for (;;) {
        skip_equal_entries(&old, &new);
        Entry old_entry = peek(&old), new_entry = peek(&new);
        if (!old_entry.name && !new_entry.name)
            return true;
        int order = compare_entries(&old_entry, &new_entry);
        if (!record(walk, order <= 0 ? &old_entry : NULL, order >= 0 ? &new_entry : NULL))
            return false;
        old.at += order <= 0 ? old_entry.size : 0;
        new.at += order >= 0 ? new_entry.size : 0;
    }
}

static void clear_change(void *data)
{
    TcPathChange *change = data;
    g_free(change->path);
    g_free(change->old_path);
}

GArray *tc_changes_between(TcFileReading *reading, const git_oid *old_tree, const git_oid *new_tree,
                           char *const *paths)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(TcPathChange));
    g_array_set_clear_func(changes, clear_change);
    Walk walk = {reading, path, changes, paths};
    return compare_trees(&walk, old_tree, new_tree) ? g_steal_pointer(&changes) : NULL;
}
