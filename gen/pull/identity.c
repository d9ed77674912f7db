/* One publication, one repository: who the show is. */
#include "base/error.h"
#include "base/notice.h"
#include "base/remote.h"
#include "content/forges.h"
#include "forge/client.h"
#include "pull/source.h"
#include <string.h>

/* The same for every clone of one branch. */
static char *make_id(const TcSource *source, const char *branch)
{
    const char *forge = tc_history_origin(source->history)->forge;
    g_autofree char *place =
        g_ascii_strdown(forge ? strstr(forge, "://") + 3 : tc_source_link(source, 0)->sha, -1);
    g_autofree char *seed = g_strconcat(place, "#", branch, NULL);
    return tc_show_make_id(seed);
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
    const TcChainLink *oldest = tc_source_link(source, 0);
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

/* The remote may be another spelling of it, such as an SSH alias. Settings prove nothing here. */
static bool is_at_recorded_forge(const TcSource *source)
{
    const TcForge *recorded = &source->publication->show.forge;
    const char *remote = tc_history_origin(source->history)->forge;
    g_auto(TcForge) forge = tc_forge_find(&(TcForgeSettings){0}, remote, recorded, NULL);
    return remote && is_same_address(forge.url, recorded->url);
}

bool tc_source_check_identity(TcSource *source, GError **error)
{
    const TcShow *show = &source->publication->show;
    const TcOrigin *origin = tc_history_origin(source->history);
    g_autoptr(GPtrArray) recorded = tc_catalog_list(source->publication->catalog, TC_PAGE_COMMIT);
    g_autofree char *id = make_id(source, show->branch ? show->branch : origin->branch);
    if (g_strcmp0(id, show->id) == 0 || is_same_address(origin->forge, show->forge.url) ||
        is_at_recorded_forge(source) ||
        (recorded->len > 0 ? holds_a_recorded_commit(source, recorded)
                           : !show->id || holds_a_pulled_commit(source)))
        return true;
    return tc_fail_usage(
        error,
        "%s is the publication of %s, and %s is another repository: it has neither that address "
        "nor any commit that was published. Give it a folder of its own with -C DIR%s",
        source->config->folder,
        show->forge.url ? show->forge.url
        : show->name    ? show->name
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

static void describe_forge(TcSource *source)
{
    TcShow *show = &source->publication->show;
    const TcForgeSettings *settings = &source->config->forge;
    g_auto(TcForge) forge = {source->forge.kind, g_strdup(source->forge.url)};
    if (forge.url)
        tc_redactions_apply(source->publication->redactions, &forge.url);
    bool has_moved = forge.url && !is_same_address(forge.url, show->forge.url);
    if (forge.url && !forge.kind && (has_moved || settings->url))
        tc_info("Pages get no links to %s until [forge] kind says what that is.", forge.url);
    /* A name that a person corrected outlives a move. */
    g_autofree char *old_name = show->forge.url ? g_path_get_basename(show->forge.url) : NULL;
    if (!show->name || (has_moved && g_strcmp0(show->name, old_name) == 0))
        replace(&show->name, tc_history_origin(source->history)->name);
    tc_forges_move(&show->forge, show->former_forges, &forge);

    g_autoptr(TcForgeClient) client = tc_forge_client_new(&forge, settings, TC_FORGE_READ_ONLY);
    if (!source->config->offline)
        tc_forge_warn_of_kept_token(client);
}

void tc_source_describe(TcSource *source)
{
    TcShow *show = &source->publication->show;
    const TcOrigin *origin = tc_history_origin(source->history);
    if (!show->branch || !origin->detached)
        replace(&show->branch, origin->branch);
    if (!show->id)
        show->id = make_id(source, show->branch);
    describe_forge(source);
}
