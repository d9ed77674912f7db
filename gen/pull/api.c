#include "pull/api.h"
#include "base/error.h"
#include "base/pathspec.h"
#include "base/text.h"
#include "content/forges.h"
#include "history/tags.h"
#include "history/trees.h"
#include "pull/holding.h"
#include "pull/masking.h"
#include "pull/ranges.h"
#include <string.h>

void tc_api_free(TcApi *api)
{
    if (!api)
        return;
    g_free(api->from);
    g_free(api->to);
    tc_comparison_free(api->comparison);
    g_ptr_array_unref(api->held);
    g_free(api);
}

static bool index_trunk(TcSource *source, GError **error)
{
    return source->chain || tc_source_index(source, tc_history_origin(source->history)->tip, error);
}

/* The release `tag`, or what is not released, runs from the release before it. */
static bool name_release(TcSource *source, const TcApiQuery *query, TcApi *api, GError **error)
{
    const char *tag = query->range;
    g_autoptr(GPtrArray) list = index_trunk(source, error) ? tc_series_list(source, error) : NULL;
    if (!list)
        return false;
    const TcSeries *series = tag ? tc_series_spelt(list, tag) : NULL;
    if (!series)
        series = tc_series_holding(list, query->paths && !query->paths[1] ? query->paths[0] : "");
    g_autoptr(TcSides) sides = tc_sides_new(source);
    g_autoptr(TcTag) tip = tc_ranges_tip(source, NULL);
    g_autoptr(GPtrArray) releases = tc_ranges_outline(sides, series, tip, false, error);
    for (guint i = 0; releases && i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        if (g_strcmp0(release->tag, tag) == 0 && (tag || release->previous)) {
            api->from = g_strdup(release->previous);
            api->to = g_strdup(tag ? tag : "");
            return true;
        }
    }
    if (releases && tag)
        tc_fail_usage(error, "\"%s\" is not the tag of a release: give a range, such as %s..HEAD",
                      tag, tag);
    else if (releases)
        tc_fail_usage(
            error, "%s has no release to compare with: give a range, such as HEAD~1..HEAD%s",
            tc_history_origin(source->history)->label,
            tc_history_origin(source->history)->shallow ? ", or fetch its history and tags" : "");
    return false;
}

static TcNode *read_end(TcSource *source, char **revision, GError **error)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    TcSha sha;
    g_strlcpy(sha, origin->tip, sizeof sha);
    if (**revision && !tc_history_resolve(source->history, *revision, sha, error))
        return NULL;
    if (!**revision) {
        g_free(*revision);
        *revision = g_strdup(origin->branch);
    }
    return tc_history_node(source->history, 0, sha, error);
}

static bool read_range(TcSource *source, const TcApiQuery *query, TcApi *api, TcNode **old,
                       TcNode **new, GError **error)
{
    const char *dots = query->range ? strstr(query->range, "..") : NULL;
    if (dots) {
        api->from = dots > query->range ? g_strndup(query->range, dots - query->range) : NULL;
        api->to = g_strdup(dots + strspn(dots, "."));
    }
    if ((!dots && !name_release(source, query, api, error)) ||
        !(*new = read_end(source, &api->to, error)) ||
        (api->from && !(*old = read_end(source, &api->from, error))))
        return false;
    if (!dots || dots[2] != '.' || !*old)
        return true;
    TcSha base;
    if (!tc_history_merge_base(source->history, (*old)->sha, (*new)->sha, base))
        return tc_fail(error,
                       "cannot find where %s and %s parted: fetch their history, or write %s..%s",
                       api->from, api->to, api->from, api->to);
    tc_node_free(*old);
    return (*old = tc_history_node(source->history, 0, base, error)) != NULL;
}

/* Within `[source] paths`, and within `folders` unless that is NULL. */
static bool is_below(const TcSource *source, const char *path, char **folders)
{
    return tc_pathspec_includes(source->config->source.paths, path) &&
           (!folders || tc_pathspec_includes(folders, path));
}

static bool narrow(const TcSource *source, const TcApiQuery *query, const TcNode *old,
                   const TcNode *new, TcComparison *comparison, GError **error)
{
    for (char **path = query->paths; path && *path; path++)
        if (**path && !tc_history_has_path(source->history, new->sha, *path) &&
            !(old && tc_history_has_path(source->history, old->sha, *path)))
            return tc_fail_usage(
                error, "neither revision has \"%s\": --path starts at the top of the repository",
                *path);
    for (guint i = comparison->changes->len; i-- > 0;) {
        const TcInterfaceChange *change = comparison->changes->pdata[i];
        if (!is_below(source, change->path, query->paths) ||
            (query->only_breaking && !change->breaks))
            g_ptr_array_remove_index(comparison->changes, i);
    }
    for (guint i = comparison->unread->len; i-- > 0;) {
        const TcUnread *unread = comparison->unread->pdata[i];
        /* A missing folder, wherever it is, has stopped the whole comparison. */
        if (unread->language && !is_below(source, unread->path, query->paths))
            g_ptr_array_remove_index(comparison->unread, i);
    }
    return true;
}

/* TcNodes, newest first: the first-parent line of `new`, as far as the first that `old` holds. */
static GPtrArray *line_between(TcHistory *history, const TcNode *old, const TcNode *new)
{
    GPtrArray *line = g_ptr_array_new_with_free_func((GDestroyNotify)tc_node_free);
    TcSha base;
    g_autoptr(TcNode) fork = old && tc_history_merge_base(history, old->sha, new->sha, base)
                                 ? tc_history_node(history, 0, base, NULL)
                                 : NULL;
    for (TcNode *node = tc_history_node(history, 0, new->sha, NULL); node;) {
        g_ptr_array_add(line, node);
        bool is_held = (old && g_str_equal(node->sha, old->sha)) ||
                       (fork && node->time <= fork->time &&
                        tc_history_merge_base(history, node->sha, fork->sha, base) &&
                        g_str_equal(base, node->sha));
        node = is_held || node->cut || node->parent_count == 0
                   ? NULL
                   : tc_history_node(history, 0, node->parents[0], NULL);
    }
    return line;
}

static void attribute(TcCode *code, const GPtrArray *line, bool from_nothing, int jobs,
                      GPtrArray *changes)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(TcCodeStep));
    for (guint i = line->len; i-- > 0;) {
        const TcNode *node = line->pdata[i];
        const TcNode *parent = i + 1 < line->len ? line->pdata[i + 1] : NULL;
        if (parent || (from_nothing && !node->cut))
            g_array_append_vals(
                steps, &(TcCodeStep){node->sha, parent ? parent->tree : NULL, node->tree}, 1);
    }
    tc_code_attribute(code, changes, (const TcCodeStep *)steps->data, steps->len, jobs);
}

static bool made_any(const TcNode *node, const GPtrArray *changes)
{
    for (guint i = 0; i < changes->len; i++)
        if (g_strcmp0(((const TcInterfaceChange *)changes->pdata[i])->commit, node->sha) == 0)
            return true;
    return false;
}

/* For a commit beside the trunk. A delay is for releases, and an embargo for what is in none. */
static bool must_wait(const TcSource *source, const TcNode *node, bool is_released)
{
    const TcPublication *publication = source->publication;
    int delay = source->config->source.delay;
    if (!is_released)
        return tc_hold_words_ask(&source->hold_words, node) == TC_HELD_EMBARGOED;
    return delay > 0 && tc_day_of(node->time, publication->zone) > publication->today - delay;
}

/* The hashes of the commits of `line` that made a change and may not be told. */
static GHashTable *find_held(TcSource *source, const TcApi *api, const GPtrArray *line,
                             GError **error)
{
    if (!index_trunk(source, error) || !tc_source_hold(source, error))
        return NULL;
    const TcHolds *holds = source->publication->holds;
    g_autoptr(TcTag) tag = tc_tag_read(source, api->to);
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = line->len; i-- > 0;) {
        TcNode *node = line->pdata[i];
        if (!made_any(node, api->comparison->changes))
            continue;
        int position = tc_chain_position(source, node->sha);
        bool is_held = position < 0 && must_wait(source, node, tag != NULL);
        if (position >= 0)
            g_ptr_array_add(links, tc_source_link(source, position));
        else if (!is_held && !tc_side_is_held(source, node, &is_held, error))
            return NULL;
        if (is_held)
            g_hash_table_add(held, node->sha);
    }
    if (tc_redactions_count(holds->words) > 0 &&
        !tc_source_gather(source, links, TC_DIFF_FULL, error))
        return NULL;
    for (guint i = 0; i < links->len; i++)
        if (((const TcChainLink *)links->pdata[i])->withheld)
            g_hash_table_add(held, ((TcChainLink *)links->pdata[i])->sha);
    return g_steal_pointer(&held);
}

/* What a later commit changes may be a held one's work. Off the trunk, any may have been picked. */
static void sift(const TcSource *source, const TcHeldCode *held_code, const TcNode *end, TcApi *api)
{
    int position = tc_chain_position(source, end->sha);
    tc_held_code_sift(held_code, position < 0 ? G_MAXINT : position + 1, api->comparison->changes,
                      api->held);
}

static void make_publishable(const TcHistory *history, GHashTable *held, TcApi *api)
{
    GPtrArray *changes = api->comparison->changes;
    for (guint i = changes->len; i-- > 0;) {
        TcInterfaceChange *change = changes->pdata[i];
        tc_mask_change(history, change);
        if (change->commit && g_hash_table_contains(held, change->commit))
            g_ptr_array_add(api->held, g_ptr_array_steal_index(changes, i));
    }
}

bool tc_release_compare(TcSource *source, const TcHeldCode *held_code, TcScope scope,
                        TcRelease *release, GError **error)
{
    g_autoptr(TcNode) old = tc_history_node(source->history, 0, release->previous_sha, error);
    g_autoptr(TcNode) new =
        old ? tc_history_node(source->history, 0, release->end_sha, error) : NULL;
    TcCode *code = new ? tc_source_code(source, error) : NULL;
    if (!code)
        return false;
    int jobs = source->config->jobs;
    g_autoptr(TcApi) api = g_new0(TcApi, 1);
    api->held = tc_interface_changes_new();
    api->comparison = tc_code_compare(
        code, &(TcCodeQuery){.old_tree = old->tree, .new_tree = new->tree, .jobs = jobs});
    GPtrArray *changes = api->comparison->changes;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    for (guint i = changes->len; i-- > 0;) {
        TcInterfaceChange *change = changes->pdata[i];
        if (!tc_scope_has_path(scope, change->path))
            g_ptr_array_remove_index(changes, i);
        else if (change->breaks || change->change == TC_INTERFACE_DEPRECATED)
            g_ptr_array_add(warnings, change);
    }
    g_autoptr(GPtrArray) line = warnings->len > 0 ? line_between(source->history, old, new) : NULL;
    if (line)
        attribute(code, line, false, jobs, warnings);
    /* The notes tell only what their own commits made. */
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    make_publishable(source->history, held, api);
    sift(source, held_code, new, api);
    release->interface = g_ptr_array_ref(changes);
    for (guint i = 0; i < api->comparison->unread->len; i++) {
        const TcUnread *unread = api->comparison->unread->pdata[i];
        release->lacks_diff |= unread->cause == TC_UNREAD_MISSING;
        if (unread->cause == TC_UNREAD_LANGUAGE && unread->language &&
            tc_scope_has_path(scope, unread->path) &&
            !tc_strings_contain(release->unread, unread->language))
            g_ptr_array_add(release->unread, g_strdup(unread->language));
    }
    return true;
}

TcApi *tc_pull_api(TcPublication *publication, TcStore *store, const TcApiQuery *query,
                   GError **error)
{
    const TcConfig *config = publication->config;
    g_autoptr(TcApi) api = g_new0(TcApi, 1);
    api->held = tc_interface_changes_new();
    g_autoptr(TcSource) source = tc_source_open(
        publication, store, (TcHistoryOptions){.all_tags = true, .sees_local_work = true}, error);
    TcCode *code = source ? tc_source_code(source, error) : NULL;
    g_autoptr(TcNode) old = NULL;
    g_autoptr(TcNode) new = NULL;
    if (!code || !read_range(source, query, api, &old, &new, error))
        return NULL;
    tc_forges_move(&publication->show.forge, publication->show.former_forges, &source->forge);

    api->comparison = tc_code_compare(code, &(TcCodeQuery){.old_tree = old ? old->tree : NULL,
                                                           .new_tree = new->tree,
                                                           .jobs = config->jobs});
    if (!narrow(source, query, old, new, api->comparison, error))
        return NULL;
    g_autoptr(GPtrArray) line = line_between(source->history, old, new);
    attribute(code, line, !old, config->jobs, api->comparison->changes);
    g_autoptr(GHashTable) held = find_held(source, api, line, error);
    g_autoptr(TcHeldCode) held_code =
        held ? tc_held_code_new(source, (int)source->chain->len, error) : NULL;
    if (!held_code)
        return NULL;
    make_publishable(source->history, held, api);
    sift(source, held_code, new, api);
    return g_steal_pointer(&api);
}
