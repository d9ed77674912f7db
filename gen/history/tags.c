#include "history/tags.h"
#include "base/text.h"
#include "history/repository.h"

#define TAG_PREFIX "refs/tags/"
enum { MAX_TEXT_BYTES = 4 << 20 };

GPtrArray *tc_history_tags(TcHistory *history)
{
    g_autoptr(GPtrArray) found = tc_refs_below(history->refs, TAG_PREFIX);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < found->len; i++)
        if (g_utf8_validate(found->pdata[i], -1, NULL))
            g_ptr_array_add(names, g_strdup(found->pdata[i]));
    return names;
}

static git_object *tag_object(TcHistory *history, const char *name, git_object_t type)
{
    const char *sha = tc_refs_hash(history->refs, TAG_PREFIX, name);
    git_object *object = NULL;
    git_oid id;
    if (!sha || git_oid_fromstr(&id, sha) < 0 ||
        git_object_lookup(&object, history->readers[0].repository, &id, type) < 0)
        return NULL;
    return object;
}

bool tc_history_read_tag(TcHistory *history, const char *name, TcSha sha, gint64 *time)
{
    g_autoptr(git_object) object = tag_object(history, name, GIT_OBJECT_ANY);
    g_autoptr(git_object) commit = NULL;
    if (!object || git_object_peel(&commit, object, GIT_OBJECT_COMMIT) < 0)
        return false;
    const git_signature *tagger =
        git_object_type(object) == GIT_OBJECT_TAG ? git_tag_tagger((git_tag *)object) : NULL;
    *time =
        tagger && tagger->when.time > 0 ? tagger->when.time : git_commit_time((git_commit *)commit);
    return tc_reader_sha(&history->readers[0], git_object_id(commit), sha);
}

/* Leaves `id` zero if the tree has no such path. */
static bool id_at(TcReader *reader, const char *tree_sha, const char *path, git_oid *id,
                  GError **error)
{
    g_autoptr(git_object) tree = NULL;
    git_tree_entry *entry = NULL;
    git_oid tree_id;
    git_oid_fromstr(&tree_id, tree_sha);
    if (git_object_lookup(&tree, reader->repository, &tree_id, GIT_OBJECT_TREE) < 0)
        return tc_fail_git(error, "cannot look for %s without a fuller clone", path);
    if (git_tree_entry_bypath(&entry, (git_tree *)tree, path) == 0)
        git_oid_cpy(id, git_tree_entry_id(entry));
    git_tree_entry_free(entry);
    return true;
}

bool tc_history_touches(TcHistory *history, int worker, const char *sha, const char *const *paths,
                        bool *touches, GError **error)
{
    TcReader *reader = tc_history_reader(history, worker, error);
    g_autoptr(TcNode) node = reader ? tc_history_node(history, worker, sha, error) : NULL;
    bool has_parent = node && node->parent_count > 0 && !node->cut;
    g_autoptr(TcNode) parent =
        has_parent ? tc_history_node(history, worker, node->parents[0], error) : NULL;
    if (!node || (has_parent && !parent))
        return false;
    for (*touches = false; *paths && !*touches && !node->cut; paths++) {
        git_oid before = {0};
        git_oid after = {0};
        if (!id_at(reader, node->tree, *paths, &after, error) ||
            (parent && !id_at(reader, parent->tree, *paths, &before, error)))
            return false;
        *touches = !git_oid_equal(&before, &after);
    }
    return true;
}

bool tc_history_has_path(TcHistory *history, const char *sha, const char *path)
{
    g_autoptr(TcNode) node = tc_history_node(history, 0, sha, NULL);
    git_oid id = {0};
    return node && id_at(&history->readers[0], node->tree, path, &id, NULL) &&
           !git_oid_is_zero(&id);
}

char *tc_history_tag_message(TcHistory *history, const char *name)
{
    g_autoptr(git_object) tag = tag_object(history, name, GIT_OBJECT_TAG);
    if (!tag || !git_tag_message((git_tag *)tag))
        return NULL;
    const char *message = git_tag_message((git_tag *)tag);
    const char *signature = strstr(message, "-----BEGIN ");
    g_autofree char *clean = tc_text_clean(message, signature ? signature - message : -1);
    return tc_history_publishable(history, clean);
}

char *tc_history_read_text(TcHistory *history, int worker, const char *sha, const char *path)
{
    TcReader *reader = tc_history_reader(history, worker, NULL);
    g_autoptr(git_object) object = reader ? tc_reader_blob_at(reader, sha, path) : NULL;
    const git_blob *blob = (git_blob *)object;
    if (!blob || git_blob_rawsize(blob) > MAX_TEXT_BYTES || git_blob_is_binary(blob))
        return NULL;
    return tc_text_clean(git_blob_rawcontent(blob), (gssize)git_blob_rawsize(blob));
}

static void list_folder(git_repository *repository, const git_oid *id, const char *prefix,
                        int depth, GPtrArray *paths)
{
    g_autoptr(git_object) tree = NULL;
    if (git_object_lookup(&tree, repository, id, GIT_OBJECT_TREE) < 0)
        return;
    for (size_t i = 0; i < git_tree_entrycount((git_tree *)tree); i++) {
        const git_tree_entry *entry = git_tree_entry_byindex((git_tree *)tree, i);
        const char *name = git_tree_entry_name(entry);
        bool is_folder = git_tree_entry_type(entry) == GIT_OBJECT_TREE;
        if (!g_utf8_validate(name, -1, NULL))
            continue;
        char *path = g_strconcat(prefix, name, is_folder ? "/" : "", NULL);
        g_ptr_array_add(paths, path);
        if (is_folder && depth > 1 && *name != '.')
            list_folder(repository, git_tree_entry_id(entry), path, depth - 1, paths);
    }
}

GPtrArray *tc_history_paths(TcHistory *history, const char *sha, int depth)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(TcNode) node = tc_history_node(history, 0, sha, NULL);
    git_oid id;
    if (node && git_oid_fromstr(&id, node->tree) == 0)
        list_folder(history->readers[0].repository, &id, "", depth, paths);
    return paths;
}
