#include "pull/changelog.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/pathspec.h"
#include "history/tags.h"
#include "pull/first_version.h"
#include "pull/holding.h"
#include "pull/ranges.h"
#include "pull/release_facts.h"

/* The newest commits are read whole, and the newest releases compared with their predecessors.
 * Older ones are judged by their messages and paths. */
enum { WHOLE_DIFFS = 3000, COMPARED_RELEASES = 10 };

typedef struct {
    TcSource *source;
    TcSides *sides;
    const TcChangelogQuery *query;
    GPtrArray *list;    /* every TcSeries */
    TcTag *start, *end; /* of a range; either may be NULL */
} Pull;

static void clear_pull(Pull *pull)
{
    tc_tag_free(pull->start);
    tc_tag_free(pull->end);
    g_clear_pointer(&pull->list, g_ptr_array_unref);
    g_clear_pointer(&pull->sides, tc_sides_free);
    g_clear_pointer(&pull->source, tc_source_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pull, clear_pull)

/* One end of a range: a tag, or any other commit, which has no label but `name`. */
static TcTag *read_end(TcSource *source, const char *revision, const char *name, GError **error)
{
    TcTag *tag = tc_tag_read(source, revision);
    if (tag)
        return tag;
    g_autoptr(TcTag) end = tc_ranges_tip(source, name);
    if (*revision && !tc_source_resolve(source, revision, end->sha, error))
        return NULL;
    if (g_str_equal(end->sha, tc_history_origin(source->history)->tip))
        return g_steal_pointer(&end);
    g_autoptr(TcNode) node = tc_history_node(source->history, 0, end->sha, error);
    if (!node)
        return NULL;
    end->time = node->time;
    if (!name) {
        g_free(end->name);
        end->name = g_strndup(end->sha, 12);
    }
    return g_steal_pointer(&end);
}

static bool read_range(Pull *pull, GError **error)
{
    const TcChangelogQuery *query = pull->query;
    const char *dots = strstr(query->range, "..");
    g_autofree char *from = g_strndup(query->range, dots - query->range);
    if ((*from && !(pull->start = read_end(pull->source, from, NULL, error))) ||
        !(pull->end = read_end(pull->source, dots + strspn(dots, "."), query->tag, error)))
        return false;
    return !query->tag || g_str_equal(query->tag, pull->end->name) ||
           tc_fail_usage(error, "--tag cannot name a range that ends at the tag %s",
                         pull->end->name);
}

/* The series that a tag on the command line belongs to, or NULL. */
static TcSeries *series_named(const Pull *pull)
{
    const char *const names[] = {pull->end ? pull->end->name : pull->query->range, pull->query->tag,
                                 pull->start ? pull->start->name : NULL};
    TcSeries *series = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !series; i++)
        series = names[i] ? tc_series_spelt(pull->list, names[i]) : NULL;
    return series;
}

static bool choose_series(const Pull *pull, GPtrArray *chosen, GError **error)
{
    const TcChangelogQuery *query = pull->query;
    TcSeries *own = pull->list->pdata[0];
    TcSeries *named = series_named(pull);
    for (const char *const *path = query->paths; *path; path++) {
        TcSeries *series = tc_series_holding(pull->list, *path);
        /* Such as the folder of a library that the package uses. */
        bool is_shared = series == own && (query->paths[1] || (named && named != own));
        if (!is_shared && !g_ptr_array_find(chosen, series, NULL))
            g_ptr_array_add(chosen, series);
    }
    if (named && !query->range && chosen->len > 0 && !g_ptr_array_find(chosen, named, NULL))
        return tc_fail_usage(error, "--tag %s belongs to another series of versions than --path",
                             query->tag);
    if (named || query->range) {
        named = named ? named : chosen->len == 1 ? chosen->pdata[0] : own;
        g_ptr_array_set_size(chosen, 0);
        g_ptr_array_add(chosen, named);
    }
    bool means_all = chosen->len == 0 && !*query->paths && !query->tag &&
                     (query->every_series || own->tags->len == 0);
    for (guint i = 0; means_all && i < pull->list->len; i++) {
        TcSeries *series = pull->list->pdata[i];
        if (series->releases->len > 0 || (series->folder && query->every_series))
            g_ptr_array_add(chosen, series);
    }
    if (chosen->len == 0)
        g_ptr_array_add(chosen, own);
    return chosen->len == 1 || !query->tag ||
           tc_fail_usage(error, "--tag names one release, and --path names several packages");
}

/* The paths that are this series' own, or no package's. */
static GStrv paths_for(const Pull *pull, const TcSeries *series, bool is_alone)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (const char *const *path = pull->query->paths; *path; path++) {
        const TcSeries *holder = tc_series_holding(pull->list, *path);
        if (is_alone || holder == series || !holder->package)
            g_strv_builder_add(paths, *path);
    }
    return g_strv_builder_end(paths);
}

static bool is_crate(const TcSource *source, const char *folder)
{
    g_autofree char *manifest = g_build_path("/", folder ? folder : "", "Cargo.toml", NULL);
    return tc_history_has_path(source->history, tc_history_origin(source->history)->tip, manifest);
}

/* By the two newest versions that are no patches. */
static bool counts_months(const TcSource *source, const TcSeries *series)
{
    const TcTag *newest[2] = {NULL, NULL};
    for (guint i = 0; i < series->releases->len; i++) {
        const TcTag *tag = series->releases->pdata[i];
        if (!tag->version || tag->version->pre_release || tag->version->numbers[2] > 0)
            continue;
        if (!newest[0] || tag->time >= newest[0]->time) {
            newest[1] = newest[0];
            newest[0] = tag;
        } else if (!newest[1] || tag->time >= newest[1]->time) {
            newest[1] = tag;
        }
    }
    GTimeZone *zone = source->publication->zone;
    return newest[1] &&
           tc_version_names_month_of(newest[0]->version, tc_day_of(newest[0]->time, zone)) &&
           tc_version_names_month_of(newest[1]->version, tc_day_of(newest[1]->time, zone));
}

static TcSeriesReleases *describe(const Pull *pull, const TcSeries *series)
{
    TcSeriesReleases *told = g_new0(TcSeriesReleases, 1);
    told->folder = g_strdup(series->folder);
    told->first_tag = g_strconcat(series->prefix, "0.1.0", NULL);
    told->is_crate = is_crate(pull->source, series->folder);
    told->counts_months = counts_months(pull->source, series);
    told->tags = g_ptr_array_new_with_free_func(g_free);
    told->releases = tc_releases_new();
    const TcTag *candidate = NULL;
    for (guint i = 0; i < series->tags->len; i++) {
        const TcTag *tag = series->tags->pdata[i];
        g_ptr_array_add(told->tags, g_strdup(tag->name));
        if (tag->version && tag->version->pre_release &&
            (!candidate || tc_version_order(tag->version, candidate->version) > 0) &&
            tc_store_position(pull->source->store, tag->sha) >= 0)
            candidate = tag;
    }
    if (candidate) {
        told->candidate = g_strdup(candidate->name);
        told->candidate_is_tip =
            g_str_equal(candidate->sha, tc_history_origin(pull->source->history)->tip);
    }
    return told;
}

static bool outline_one(const Pull *pull, const TcSeries *series, GPtrArray *releases,
                        GError **error)
{
    const char *name = pull->query->range;
    g_autoptr(TcTag) tip = tc_ranges_tip(pull->source, NULL);
    g_autoptr(GPtrArray) all = tc_ranges_outline(pull->sides, series, tip, false, error);
    for (guint i = 0; all && i < all->len; i++)
        if (g_strcmp0(((const TcRelease *)all->pdata[i])->tag, name) == 0)
            g_ptr_array_add(releases, g_ptr_array_steal_index(all, i));
    return all &&
           (releases->len > 0 ||
            tc_fail(error, "tag %s is on another line than %s: choose its branch with --branch",
                    name, tc_history_origin(pull->source->history)->branch));
}

static bool outline(const Pull *pull, const TcSeries *series, TcSeriesReleases *told,
                    GError **error)
{
    const TcChangelogQuery *query = pull->query;
    if (pull->end) {
        g_ptr_array_add(told->releases, tc_range_outline(series, pull->start, pull->end));
        return true;
    }
    if (query->range)
        return outline_one(pull, series, told->releases, error);
    g_autoptr(TcTag) taken = query->tag ? tc_tag_read(pull->source, query->tag) : NULL;
    g_autoptr(TcTag) tip = tc_ranges_tip(pull->source, taken ? NULL : query->tag);
    bool is_final = query->for_next_version || (tip->version && !tip->version->pre_release);
    GPtrArray *all = tc_ranges_outline(pull->sides, series, tip, is_final, error);
    if (all)
        g_ptr_array_extend_and_steal(told->releases, all);
    return all && query->choose(told, query->data, error);
}

static bool check_paths(const Pull *pull, const GPtrArray *result, GError **error)
{
    const TcOrigin *origin = tc_history_origin(pull->source->history);
    for (const char *const *path = pull->query->paths; *path; path++) {
        bool is_known = tc_history_has_path(pull->source->history, origin->tip, *path);
        for (guint i = 0; i < result->len && !is_known; i++) {
            const GPtrArray *releases = ((const TcSeriesReleases *)result->pdata[i])->releases;
            for (guint j = 0; j < releases->len && !is_known; j++) {
                const TcRelease *release = releases->pdata[j];
                is_known = (!pull->query->paths[1] && release->commits->len > 0) ||
                           tc_history_has_path(pull->source->history, release->end_sha, *path);
            }
        }
        if (!is_known)
            return tc_fail_usage(error,
                                 "--path: %s has no \"%s\". Give a path from the repository's top",
                                 origin->label, *path);
    }
    return true;
}

static bool open_pull(Pull *pull, TcPublication *publication, TcStore *store, GError **error)
{
    const TcChangelogQuery *query = pull->query;
    /* The query narrows to plain paths by itself, and a package's changesets lie outside it. */
    TcHistoryOptions options = {.all_tags = true,
                                .sees_local_work = true,
                                .sees_all_paths =
                                    tc_pathspec_is_plain(publication->config->source.paths)};
    TcSource *source = pull->source = tc_source_open(publication, store, options, error);
    if (source)
        source->is_tagging = query->tag != NULL;
    if (!source || !tc_source_index(source, tc_history_origin(source->history)->tip, error) ||
        !tc_source_hold(source, error))
        return false;
    tc_source_describe(source);
    if (publication->config->source.delay > 0)
        tc_info("[source] delay keeps the newest %d days out of these notes.",
                publication->config->source.delay);
    bool is_range = query->range && strstr(query->range, "..");
    if ((is_range && !read_range(pull, error)) || !(pull->list = tc_series_list(source, error)))
        return false;
    pull->sides = tc_sides_new(source);
    tc_series_add_untagged(source, pull->list, query->paths);
    if (query->every_series)
        tc_series_place_own(source, pull->list);
    if (!query->range || is_range)
        return true;
    TcTag *tag = tc_tag_read(source, query->range);
    if (tag)
        tc_series_admit(pull->list, tag);
    return tag ||
           tc_fail_usage(error, "%s has no tag \"%s\": name a tag, or a range such as v1..v2",
                         tc_history_origin(source->history)->label, query->range);
}

/* A shallow clone has advice of its own, which the caller gives. */
static bool find_first(const Pull *pull, const TcSeries *series, TcSeriesReleases *told,
                       GError **error)
{
    const TcRelease *next = told->releases->pdata[told->releases->len - 1];
    if (next->previous || next->partial || told->candidate)
        return true;
    g_free(told->first_tag);
    told->first_tag = tc_series_first_tag(pull->source, series, error);
    return told->first_tag != NULL;
}

GPtrArray *tc_pull_changelog(TcPublication *publication, TcStore *store,
                             const TcChangelogQuery *query, GError **error)
{
    g_auto(Pull) pull = {.query = query};
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    if (!open_pull(&pull, publication, store, error) || !choose_series(&pull, chosen, error))
        return NULL;
    g_autoptr(GPtrArray) result =
        g_ptr_array_new_with_free_func((GDestroyNotify)tc_series_releases_free);
    for (guint i = 0; i < chosen->len; i++) {
        const TcSeries *series = chosen->pdata[i];
        TcSeriesReleases *told = describe(&pull, series);
        g_ptr_array_add(result, told);
        g_auto(GStrv) paths = paths_for(&pull, series, chosen->len == 1);
        if (!outline(&pull, series, told, error))
            return NULL;
        TcReleaseDetail detail = {
            .paths = *paths ? (const char *const *)paths : NULL,
            .whole_diffs = WHOLE_DIFFS,
            .compared = query->for_next_version ? 1 : COMPARED_RELEASES,
            .ask_forge = true,
            .finds_own_notes = query->finds_own_notes,
            .is_brief = !query->for_next_version && told->releases->len > COMPARED_RELEASES,
        };
        if (!tc_releases_read(pull.sides, series, told->releases, detail, error) ||
            (query->for_next_version && !find_first(&pull, series, told, error)))
            return NULL;
    }
    if (!check_paths(&pull, result, error) ||
        !tc_source_sample(pull.source, pull.source->chain->len - 1, error) ||
        !tc_store_end(store, error))
        return NULL;
    return g_steal_pointer(&result);
}
