#include "pull/scope.h"
#include "base/path.h"
#include "history/tags.h"
#include "history/trees.h"

static bool is_within_any(const char *path, const char *const *folders)
{
    for (; *folders; folders++)
        if (tc_path_is_within(path, *folders))
            return true;
    return false;
}

bool tc_scope_has_path(TcScope scope, const char *path)
{
    return scope.paths ? is_within_any(path, scope.paths)
                       : !scope.others || !is_within_any(path, scope.others);
}

/* Sums up all of a tree that lies outside some folders, but for tests, examples and manuals. */
typedef struct {
    TcTrees trees;
    int worker;
    const char *const *folders;
    const TcRoles *roles;
    const char *prefix; /* of the folder that is being listed */
    GChecksum *sum;
} Remainder;

static bool leads_to_any(const char *path, const char *const *folders)
{
    for (; *folders; folders++)
        if (tc_path_is_within(*folders, path))
            return true;
    return false;
}

static void add_entry(const TcTreeEntry *entry, void *data)
{
    const Remainder *remainder = data;
    g_autofree char *path = g_strconcat(remainder->prefix, entry->name, NULL);
    if (g_strv_contains(remainder->folders, path))
        return;
    g_autofree char *prefix = g_strconcat(path, "/", NULL);
    Remainder inner = *remainder;
    inner.prefix = prefix;
    if (entry->is_folder && leads_to_any(path, inner.folders) &&
        inner.trees.list(inner.trees.source, inner.worker, entry->id, add_entry, &inner))
        return;
    g_autofree char *sample = g_strconcat(path, entry->is_folder ? "/a" : "", NULL);
    TcRole role = tc_path_role(remainder->roles, sample);
    if (role == TC_ROLE_TEST || role == TC_ROLE_EXAMPLE || role == TC_ROLE_DOCS)
        return;
    g_checksum_update(remainder->sum, (const guchar *)prefix, -1);
    g_checksum_update(remainder->sum, (const guchar *)entry->id, -1);
}

/* NULL if the tree cannot be read. */
static char *remainder_of(TcHistory *history, int worker, const TcNode *node, TcScope scope)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    Remainder top = {tc_history_trees(history), worker, scope.others, scope.roles, "", sum};
    return top.trees.list(top.trees.source, worker, node->tree, add_entry, &top)
               ? g_strdup(g_checksum_get_string(sum))
               : NULL;
}

bool tc_scope_has_commit(TcScope scope, TcHistory *history, int worker, const char *sha, bool *has,
                         GError **error)
{
    *has = true;
    if (scope.paths)
        return tc_history_touches(history, worker, sha, scope.paths, has, error);
    /* An empty commit is the project's own, as is one whose trees a partial clone lacks. */
    bool touches_others = false;
    if (!scope.others ||
        !tc_history_touches(history, worker, sha, scope.others, &touches_others, NULL) ||
        !touches_others)
        return true;
    g_autoptr(TcNode) node = tc_history_node(history, worker, sha, error);
    if (!node || node->parent_count == 0)
        return node != NULL;
    g_autoptr(TcNode) parent = tc_history_node(history, worker, node->parents[0], error);
    if (!parent)
        return false;
    g_autofree char *before = remainder_of(history, worker, parent, scope);
    g_autofree char *after = remainder_of(history, worker, node, scope);
    *has = !before || !after || !g_str_equal(before, after);
    return true;
}
