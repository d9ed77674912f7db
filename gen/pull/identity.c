/* One publication, one repository: who the show is. */
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "github/client.h"
#include "pull/source.h"
#include <string.h>

/* The same for every clone of one branch. */
static char *make_id(const TcSource *source, const char *branch)
{
    const char *forge = tc_history_origin(source->history)->forge;
    g_autofree char *place = g_ascii_strdown(
        forge ? strstr(forge, "://") + 3 : g_array_index(source->chain, TcChainLink, 0).sha, -1);
    g_autofree char *seed = g_strconcat(place, "#", branch, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1);
    /* RFC 9562's version 8, which is for a hash of one's own. */
    return g_strdup_printf("%.8s-%.4s-8%.3s-a%.3s-%.12s", hash, hash + 8, hash + 13, hash + 17,
                           hash + 20);
}

static bool is_same_address(const char *a, const char *b)
{
    return a && b && g_ascii_strcasecmp(a, b) == 0;
}

static bool holds_a_recorded_commit(TcSource *source, const GPtrArray *recorded)
{
    for (guint i = recorded->len; i-- > 0;) {
        const TcEntry *entry = recorded->pdata[i];
        if (tc_history_has_object(source->history, entry->key) ||
            (entry->parent && tc_history_has_object(source->history, entry->parent)))
            return true;
    }
    /* A clone of depth 1 names one commit that it does not hold. */
    const TcChainLink *oldest = &g_array_index(source->chain, TcChainLink, 0);
    g_autoptr(TcNode) node = tc_history_node(source->history, 0, oldest->sha, NULL);
    return node && node->cut &&
           tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, node->parents[0]);
}

/* Until pages are written, only the last pull tells which commits are the publication's. */
static bool holds_a_pulled_commit(TcSource *source)
{
    g_autoptr(GArray) trunk = tc_store_trunk(source->store, NULL);
    return trunk && trunk->len > 0 &&
           tc_history_has_object(source->history, g_array_index(trunk, TcTrunkCommit, 0).sha);
}

bool tc_source_check_identity(TcSource *source, GError **error)
{
    const TcShow *show = &source->publication->show;
    const TcOrigin *origin = tc_history_origin(source->history);
    g_autoptr(GPtrArray) recorded = tc_catalog_list(source->publication->catalog, TC_PAGE_COMMIT);
    g_autofree char *id = make_id(source, show->branch ? show->branch : origin->branch);
    if (g_strcmp0(id, show->id) == 0 || is_same_address(origin->forge, show->forge) ||
        (recorded->len > 0 ? holds_a_recorded_commit(source, recorded)
                           : !show->id || holds_a_pulled_commit(source)))
        return true;
    return tc_fail_usage(
        error,
        "%s is the publication of %s, and %s is another repository: it has neither that address "
        "nor any commit that was published. Give it a folder of its own with -C DIR%s",
        source->config->folder,
        show->forge  ? show->forge
        : show->name ? show->name
                     : "one project",
        origin->label,
        origin->shallow ? ", or if it is the same one, deepen it with \"git fetch --unshallow\""
                        : "");
}

static void replace(char **field, const char *text)
{
    g_free(*field);
    *field = g_strdup(text);
}

static void move_forge(TcShow *show, const char *forge)
{
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(show->former_forges, forge, g_str_equal, &index))
        g_ptr_array_remove_index(show->former_forges, index);
    if (show->forge)
        g_ptr_array_add(show->former_forges, g_steal_pointer(&show->forge));
    show->forge = g_strdup(forge);
}

void tc_source_describe(TcSource *source)
{
    TcShow *show = &source->publication->show;
    const TcOrigin *origin = tc_history_origin(source->history);
    if (!show->branch || !origin->detached)
        replace(&show->branch, origin->branch);
    if (!show->id)
        show->id = make_id(source, show->branch);

    /* A clone without a remote says nothing about where the project lives. */
    g_autofree char *forge = g_strdup(origin->forge);
    if (!forge && !show->forge)
        forge = tc_github_forge(source->config);
    if (forge)
        tc_redactions_apply(source->publication->redactions, &forge);
    bool has_moved = forge && !is_same_address(forge, show->forge);
    /* A name that a person corrected outlives a move. */
    g_autofree char *old_name = show->forge ? g_path_get_basename(show->forge) : NULL;
    if (!show->name || (has_moved && g_strcmp0(show->name, old_name) == 0))
        replace(&show->name, origin->name);
    if (has_moved)
        move_forge(show, forge);
}
