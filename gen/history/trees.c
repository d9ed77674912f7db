#include "history/trees.h"
#include "history/changes.h"

static bool is_shown(unsigned mode)
{
    return mode != 0 && mode != GIT_FILEMODE_LINK && mode != GIT_FILEMODE_COMMIT;
}

static bool list_folder(void *history, int worker, const char *id, TcTreeVisitor visit, void *data)
{
    TcReader *reader = tc_history_reader(history, worker, NULL);
    g_autoptr(git_object) tree = NULL;
    git_oid oid;
    if (!reader || git_oid_fromstr(&oid, id) < 0 ||
        git_object_lookup(&tree, reader->repository, &oid, GIT_OBJECT_TREE) < 0)
        return false;
    for (size_t i = 0; i < git_tree_entrycount((git_tree *)tree); i++) {
        const git_tree_entry *entry = git_tree_entry_byindex((git_tree *)tree, i);
        git_filemode_t mode = git_tree_entry_filemode(entry);
        TcObjectId entry_id;
        git_oid_tostr(entry_id, sizeof entry_id, git_tree_entry_id(entry));
        if (is_shown(mode))
            visit(&(TcTreeEntry){git_tree_entry_name(entry), mode == GIT_FILEMODE_TREE, entry_id},
                  data);
    }
    return true;
}

static GBytes *read_file(void *history, int worker, const char *id, size_t limit, size_t *size)
{
    TcReader *reader = tc_history_reader(history, worker, NULL);
    git_odb_object *blob = NULL;
    git_object_t type;
    git_oid oid;
    if (!reader || git_oid_fromstr(&oid, id) < 0 ||
        git_odb_read_header(size, &type, reader->objects, &oid) < 0 || *size > limit ||
        git_odb_read(&blob, reader->objects, &oid) < 0)
        return NULL;
    return g_bytes_new_with_free_func(git_odb_object_data(blob), git_odb_object_size(blob),
                                      (GDestroyNotify)git_odb_object_free, blob);
}

static bool list_differences(void *history, int worker, const char *old, const char *new,
                             GPtrArray *paths)
{
    TcFileReading reading = {.reader = tc_history_reader(history, worker, NULL)};
    git_oid old_id, new_id;
    if (!reading.reader || (old && git_oid_fromstr(&old_id, old) < 0) ||
        git_oid_fromstr(&new_id, new) < 0)
        return false;
    g_autoptr(GArray) changes = tc_changes_between(&reading, old ? &old_id : NULL, &new_id, NULL);
    g_clear_error(&reading.error);
    for (guint i = 0; changes && i < changes->len; i++) {
        TcPathChange *change = &g_array_index(changes, TcPathChange, i);
        bool was = is_shown(change->old.mode), is = is_shown(change->new.mode);
        if (was != is || (is && !git_oid_equal(&change->old.id, &change->new.id)))
            g_ptr_array_add(paths, g_steal_pointer(&change->path));
    }
    return changes != NULL;
}

TcTrees tc_history_trees(TcHistory *history)
{
    return (TcTrees){list_folder, read_file, list_differences, history};
}

bool tc_history_merge_base(TcHistory *history, const char *one, const char *other, TcSha base)
{
    git_oid ids[3];
    return git_oid_fromstr(&ids[0], one) == 0 && git_oid_fromstr(&ids[1], other) == 0 &&
           git_merge_base(&ids[2], history->readers[0].repository, &ids[0], &ids[1]) == 0 &&
           tc_reader_sha(&history->readers[0], &ids[2], base);
}
