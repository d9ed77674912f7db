/* The first fetch of a URL is shallow and takes one branch. Releases may need more. */
#include "base/pattern.h"
#include "pull/ranges.h"
#include "pull/releases.h"
#include "pull/unfold.h"

/* Each tag that a shallow clone fetches costs a snapshot. */
enum { MAX_SHALLOW_TAGS = 6 };

static int compare_highest_first(gconstpointer a, gconstpointer b)
{
    const char *const names[] = {*(char *const *)a, *(char *const *)b};
    g_autoptr(TcVersion) one = tc_version_parse(names[0]);
    g_autoptr(TcVersion) other = tc_version_parse(names[1]);
    int order = one && other ? tc_version_compare(other, one) : !one - !other;
    if (order == 0 && one && other)
        order = one->pre_release - other->pre_release;
    return order != 0 ? order : strverscmp(names[1], names[0]);
}

/* Keeps the names that may be releases, the highest first. */
static void keep_likely(GPtrArray *names, const GRegex *pattern)
{
    g_ptr_array_sort(names, compare_highest_first);
    bool passed_a_final = false;
    guint kept = 0;
    for (guint i = 0; i < names->len; i++) {
        char *name = names->pdata[i];
        g_autoptr(TcVersion) version = tc_version_parse(name);
        if (pattern ? !tc_pattern_matches(pattern, name)
                    : !version || (version->pre_release && passed_a_final))
            continue;
        passed_a_final |= version && !version->pre_release;
        names->pdata[i] = names->pdata[kept];
        names->pdata[kept++] = name;
    }
    g_ptr_array_set_size(names, (gint)kept);
}

/* Fetches the release tags that are on other branches, or beyond the clone's edge. */
static bool fetch_tags(TcSource *source, const GPtrArray *names, GError **error)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    for (guint i = 0; i < names->len && (!origin->shallow || i < MAX_SHALLOW_TAGS); i++) {
        g_autoptr(TcTag) tag = tc_tag_read(source, names->pdata[i]);
        if (!tag)
            g_ptr_array_add(absent, names->pdata[i]);
    }
    return absent->len == 0 || (tc_history_fetch_tags(source->history, absent, error) &&
                                tc_source_index(source, origin->tip, error));
}

static bool is_finished(const TcSource *source, const TcTag *tag)
{
    const TcEntry *page = tc_catalog_find_release(source->publication->catalog, tag->name);
    return page && !(page->lacks & TC_LACKS_DAYS);
}

/* Raises `*depth` to the generations that the releases of one series need. */
static bool depth_for(TcSides *sides, const TcSeries *series, TcDays days, int *depth,
                      GError **error)
{
    TcSource *source = tc_sides_source(sides);
    g_autoptr(TcTag) tip = tc_ranges_tip(source, NULL);
    g_autoptr(GPtrArray) releases = tc_ranges_outline(sides, series, tip, false, error);
    if (!releases || !tc_releases_unfold(sides, series, releases, error))
        return false;
    for (guint i = 0; i < series->releases->len && *depth != 0; i++) {
        const TcTag *tag = series->releases->pdata[i];
        TcDay day = tc_day_of(tag->time, source->publication->zone);
        bool is_needed = day >= days.since && day <= days.until && !is_finished(source, tag);
        for (guint j = 0; is_needed && j < releases->len; j++) {
            const TcRelease *release = releases->pdata[j];
            is_needed = release->partial || g_strcmp0(release->tag, tag->name) != 0;
        }
        /* Deepening follows the trunk alone. */
        if (is_needed)
            *depth = tc_chain_position(source, tag->sha) >= 0 ? (int)source->chain->len : 0;
    }
    return true;
}

/* Sets how many more generations the releases of `days` need: 0 for all, or -1 for none. */
static bool depth_needed(TcSource *source, TcDays days, int *depth, GError **error)
{
    g_ptr_array_unref(tc_days_select(source, &days));
    g_autoptr(GPtrArray) list = tc_series_list(source, error);
    g_autoptr(TcSides) sides = tc_sides_new(source);
    *depth = -1;
    for (guint i = 0; list && i < list->len; i++)
        if (!depth_for(sides, list->pdata[i], days, depth, error))
            return false;
    return list != NULL;
}

bool tc_source_reach_releases(TcSource *source, TcDays days, GError **error)
{
    const TcConfig *config = source->config;
    if (!tc_history_origin(source->history)->fetched || config->offline)
        return true;
    const char *configured = config->source.releases;
    g_autoptr(GRegex) pattern = configured ? tc_pattern_new(configured, 0, error) : NULL;
    g_autoptr(GPtrArray) names =
        configured && !pattern ? NULL : tc_history_remote_tags(source->history, error);
    if (!names)
        return false;
    keep_likely(names, pattern);

    for (int depth = -1;;) {
        if (!fetch_tags(source, names, error))
            return false;
        if (!tc_source_may_deepen(source))
            return true;
        if (!depth_needed(source, days, &depth, error))
            return false;
        if (depth < 0)
            return true;
        if (!tc_source_deepen(source, depth, error))
            return false;
    }
}
