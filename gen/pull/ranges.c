#include "pull/ranges.h"
#include "pull/sides.h"
#include "pull/unfold.h"

/* A commit of a release's own branch. */
typedef struct {
    TcSha sha;
    int original; /* the position of the link that it repeats, or -1 */
} SideChange;

/* Where a release ends. */
typedef struct {
    const TcTag *tag;
    gint64 time;
    TcSidePosition place;
    int first;           /* it takes the trunk's positions from here to its reach */
    GArray *side;        /* SideChange, newest first */
    GPtrArray *includes; /* the tags of lower releases that its branch merges */
    bool cut;
} Stop;

enum { NOBODY = -1 };

typedef struct {
    TcSource *source;
    TcSides *sides;
    GArray *stops;
    GHashTable *taken; /* the side commits of the stops so far */
    int *announcer;    /* for each position of the chain, the stop that tells it, or NOBODY */
    gint64 unfold_since;
} Plan;

static Stop *stop_at(const Plan *plan, guint index)
{
    return &g_array_index(plan->stops, Stop, index);
}

static void clear_stop(void *stop)
{
    g_array_unref(((Stop *)stop)->side);
    g_ptr_array_unref(((Stop *)stop)->includes);
}

static Plan start_plan(TcSource *source, gint64 unfold_since)
{
    Plan plan = {source,
                 tc_sides_new(source),
                 g_array_new(false, false, sizeof(Stop)),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 g_new(int, source->chain->len),
                 unfold_since};
    g_array_set_clear_func(plan.stops, clear_stop);
    return plan;
}

static void clear_plan(Plan *plan)
{
    tc_sides_free(plan->sides);
    g_array_unref(plan->stops);
    g_hash_table_unref(plan->taken);
    g_free(plan->announcer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, clear_plan)

static bool add_stop(Plan *plan, const TcTag *tag, gint64 time, GError **error)
{
    Stop stop = {tag, time, .side = g_array_new(false, false, sizeof(SideChange)),
                 .includes = g_ptr_array_new_with_free_func(g_free)};
    bool placed = tc_sides_place(plan->sides, tag->sha, &stop.place, error);
    g_array_append_val(plan->stops, stop);
    return placed;
}

/* Whether a merge brings in nothing but the trunk, or a branch that is already released. */
static bool only_joins(const Plan *plan, const TcNode *merge)
{
    for (int i = 1; i < merge->parent_count; i++)
        if (!g_hash_table_contains(plan->taken, merge->parents[i]) &&
            tc_chain_position(plan->source, merge->parents[i]) < 0)
            return false;
    return merge->parent_count > 1;
}

/* Takes `sha` and its first parents, as far as nobody has, and returns their TcNodes. */
static GPtrArray *take_line(Plan *plan, const char *sha, GError **error)
{
    g_autoptr(GPtrArray) line = g_ptr_array_new_with_free_func((GDestroyNotify)tc_node_free);
    while (tc_chain_position(plan->source, sha) < 0 &&
           g_hash_table_add(plan->taken, g_strdup(sha))) {
        TcNode *node = tc_history_node(plan->source->history, 0, sha, error);
        if (!node)
            return NULL;
        g_ptr_array_add(line, node);
        if (node->parent_count == 0 || node->cut)
            break;
        sha = node->parents[0];
    }
    return g_steal_pointer(&line);
}

static void add_side_change(const Plan *plan, Stop *stop, const TcNode *node)
{
    stop->cut |= node->cut;
    if (!only_joins(plan, node)) {
        SideChange change = {.original = tc_sides_original(plan->sides, node)};
        g_strlcpy(change.sha, node->sha, sizeof change.sha);
        g_array_append_val(stop->side, change);
        return;
    }
    for (const Stop *lower = stop_at(plan, 0); lower < stop; lower++)
        if (lower->place.depth > 0 && g_str_equal(lower->tag->sha, node->parents[1]))
            g_ptr_array_add(stop->includes, g_strdup(lower->tag->name));
}

static bool take_side(Plan *plan, Stop *stop, GError **error)
{
    g_autoptr(GPtrArray) line = take_line(plan, stop->tag->sha, error);
    for (guint i = 0; line && i < line->len; i++) {
        const TcNode *node = line->pdata[i];
        if (!tc_merges_backports(node) || only_joins(plan, node)) {
            add_side_change(plan, stop, node);
            continue;
        }
        g_autoptr(GPtrArray) parts = take_line(plan, node->parents[1], error);
        if (!parts)
            return false;
        for (guint j = 0; j < parts->len; j++)
            add_side_change(plan, stop, parts->pdata[j]);
    }
    return line != NULL;
}

/* The first release in time announces a change, and among equals the lowest version. */
static void claim(Plan *plan, int position, int index)
{
    int rival = plan->announcer[position];
    if (rival == NOBODY || stop_at(plan, index)->time < stop_at(plan, rival)->time ||
        (stop_at(plan, index)->time == stop_at(plan, rival)->time && index < rival))
        plan->announcer[position] = index;
}

/* A release branch that is merged back into the trunk is no news there. */
static void silence_merge_back(Plan *plan, const Stop *stop)
{
    TcSource *source = plan->source;
    int position = stop->place.depth > 0 ? tc_store_position(source->store, stop->tag->sha) : -1;
    if (position < 0)
        return;
    const char *sha = g_array_index(source->chain, TcChainLink, position).sha;
    g_autoptr(TcNode) merge = tc_history_node(source->history, 0, sha, NULL);
    if (merge && only_joins(plan, merge))
        plan->announcer[position] = NOBODY;
}

static bool share_out(Plan *plan, GError **error)
{
    int covered = -1;
    for (guint i = 0; i < plan->source->chain->len; i++)
        plan->announcer[i] = NOBODY;
    for (guint i = 0; i < plan->stops->len; i++) {
        Stop *stop = stop_at(plan, i);
        if (!take_side(plan, stop, error))
            return false;
        for (stop->first = covered + 1; covered < stop->place.reach;)
            claim(plan, ++covered, (int)i);
        for (guint j = 0; j < stop->side->len; j++) {
            int original = g_array_index(stop->side, SideChange, j).original;
            if (original >= 0)
                claim(plan, original, (int)i);
        }
    }
    for (guint i = 0; i < plan->stops->len; i++)
        silence_merge_back(plan, stop_at(plan, i));
    return true;
}

/* The nearest release below that was already out. */
static const Stop *previous_of(const Plan *plan, guint index)
{
    for (guint i = index; i-- > 0;)
        if (stop_at(plan, i)->time <= stop_at(plan, index)->time)
            return stop_at(plan, i);
    return index > 0 ? stop_at(plan, index - 1) : NULL;
}

static void list_side_changes(const Plan *plan, guint index, TcRelease *release)
{
    const GArray *side = stop_at(plan, index)->side;
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    for (guint i = side->len; i-- > 0;) {
        const SideChange *change = &g_array_index(side, SideChange, i);
        if (change->original < 0) {
            g_ptr_array_add(release->commits, g_strdup(change->sha));
            continue;
        }
        TcChainLink *link = &g_array_index(plan->source->chain, TcChainLink, change->original);
        bool is_news = plan->announcer[change->original] == (int)index;
        bool is_in_range = change->original <= stop_at(plan, index)->place.reach;
        if (!is_in_range && g_hash_table_add(added, link))
            g_ptr_array_add(is_news ? release->commits : release->backports, g_strdup(link->sha));
    }
}

static bool add_link(const Plan *plan, const TcChainLink *link, TcRelease *release, GError **error)
{
    TcSource *source = plan->source;
    guint before = release->commits->len;
    if (release->time >= plan->unfold_since && !link->withheld) {
        const TcEntry *page =
            tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, link->sha);
        g_autoptr(GPtrArray) branch = tc_store_branch(source->store, link->position);
        if (branch->len > 0 && (!page || tc_entry_is_listed(page)) &&
            !tc_unfold_merge(source, link->position, plan->taken, release->commits, error))
            return false;
    }
    if (release->commits->len > before)
        g_ptr_array_add(release->unfolded, g_strdup(link->sha));
    g_ptr_array_add(release->commits, g_strdup(link->sha));
    return true;
}

static TcRelease *release_of(const Plan *plan, guint index, GError **error)
{
    const GArray *chain = plan->source->chain;
    const Stop *stop = stop_at(plan, index);
    const Stop *previous = previous_of(plan, index);
    g_autoptr(TcRelease) release = tc_release_new();
    release->tag = stop->tag->label ? g_strdup(stop->tag->name) : NULL;
    release->version = g_strdup(stop->tag->label);
    release->end = g_strdup(stop->tag->name);
    release->previous = previous ? g_strdup(previous->tag->name) : NULL;
    release->time = stop->tag->time;
    release->partial = stop->cut || (stop->first == 0 && g_array_index(chain, TcChainLink, 0).cut);
    for (int position = stop->first; position <= stop->place.reach; position++)
        if (plan->announcer[position] == (int)index &&
            !add_link(plan, &g_array_index(chain, TcChainLink, position), release, error))
            return NULL;
    list_side_changes(plan, index, release);
    for (guint i = 0; i < stop->includes->len; i++)
        g_ptr_array_add(release->includes, g_strdup(stop->includes->pdata[i]));
    return g_steal_pointer(&release);
}

static int compare_stops(gconstpointer a, gconstpointer b)
{
    const Stop *one = a;
    const Stop *other = b;
    if (one->place.reach != other->place.reach)
        return one->place.reach - other->place.reach;
    return one->place.depth - other->place.depth;
}

GPtrArray *tc_ranges_of_tags(TcSource *source, const GPtrArray *tags, gint64 since, GError **error)
{
    g_auto(Plan) plan = start_plan(source, since);
    for (guint i = 0; i < tags->len; i++) {
        const TcTag *tag = tags->pdata[i];
        if (!add_stop(&plan, tag, tag->time, error))
            return NULL;
        if (stop_at(&plan, plan.stops->len - 1)->place.reach < 0)
            g_array_set_size(plan.stops, plan.stops->len - 1);
    }
    g_array_sort(plan.stops, compare_stops); /* stable, so names break ties */

    const TcOrigin *origin = tc_history_origin(source->history);
    TcTag tip = {.name = origin->branch,
                 .time = g_array_index(source->chain, TcChainLink, source->chain->len - 1).time};
    g_strlcpy(tip.sha, origin->tip, sizeof tip.sha);
    if (!add_stop(&plan, &tip, G_MAXINT64, error) || !share_out(&plan, error))
        return NULL;
    g_autoptr(GPtrArray) releases = tc_releases_new();
    for (guint i = 0; i < plan.stops->len; i++) {
        TcRelease *release = release_of(&plan, i, error);
        if (!release)
            return NULL;
        g_ptr_array_add(releases, release);
    }
    return g_steal_pointer(&releases);
}

TcRelease *tc_range_between(TcSource *source, const TcTag *start, const TcTag *end, GError **error)
{
    g_auto(Plan) plan = start_plan(source, G_MININT64);
    if ((start && !add_stop(&plan, start, G_MININT64, error)) ||
        !add_stop(&plan, end, G_MAXINT64, error) || !share_out(&plan, error))
        return NULL;
    TcRelease *release = release_of(&plan, plan.stops->len - 1, error);
    if (release)
        g_ptr_array_set_size(release->backports, 0); /* `start` has them too */
    return release;
}
