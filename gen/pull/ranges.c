#include "pull/ranges.h"
#include "base/pattern.h"

enum { CLOCK_SKEW_S = 24 * 60 * 60 };

/* Where a release ends. */
typedef struct {
    const TcTag *tag;
    TcSidePosition place;
    bool is_merged; /* the trunk holds it */
} Stop;

static const Stop *stop_at(const GArray *stops, guint index)
{
    return &g_array_index(stops, Stop, index);
}

static bool is_trial(const Stop *stop)
{
    return stop->tag->version && stop->tag->version->pre_release;
}

/* Whether `one` is the higher version, or else the later in history. */
static bool is_above(const Stop *one, const Stop *other)
{
    const TcVersion *ours = one->tag->version;
    const TcVersion *theirs = other->tag->version;
    return ours && theirs ? tc_version_order(ours, theirs) > 0 : one > other;
}

static int compare_stops(gconstpointer a, gconstpointer b)
{
    const Stop *one = a;
    const Stop *other = b;
    if (one->place.reach != other->place.reach)
        return one->place.reach - other->place.reach;
    if (!one->place.depth || !other->place.depth || !one->tag->version || !other->tag->version)
        return one->place.depth - other->place.depth;
    return tc_version_order(one->tag->version, other->tag->version);
}

/* The highest version below `stop` that it holds, or that was already out. Where versions started
 * afresh, it is the release that it follows in history. */
static bool previous_of(TcSides *sides, const GArray *stops, const Stop *stop, bool finals_only,
                        const Stop **previous, GError **error)
{
    g_auto(TcAncestry) ancestry = tc_ancestry_start(sides);
    if (!tc_ancestry_add(&ancestry, stop->tag->sha, NULL, error))
        return false;
    const Stop *below = NULL;
    const Stop *nearest = NULL;
    for (guint i = stops->len; i-- > 0;) {
        const Stop *other = stop_at(stops, i);
        if (other == stop || (finals_only && is_trial(other)))
            continue;
        bool is_better = is_above(stop, other) && (!below || is_above(other, below));
        bool is_held = (is_better || !nearest) && tc_ancestry_has(&ancestry, other->tag->sha);
        nearest = !nearest && is_held ? other : nearest;
        if (is_better && (is_held || (!is_trial(other) && other->tag->time <= stop->tag->time)))
            below = other;
    }
    bool is_restart = nearest && is_above(nearest, stop) && nearest->place.depth == 0;
    *previous = is_restart || !below ? nearest : below;
    return true;
}

static bool is_main_line(const TcSource *source)
{
    static GRegex *slot;
    const TcOrigin *origin = tc_history_origin(source->history);
    const GRegex *names = tc_pattern_once(
        &slot, "(?:^|/)(?:main|master|trunk|default|dev|devel|develop|development|unstable)$",
        G_REGEX_RAW);
    return !origin->detached && tc_pattern_matches(names, origin->branch);
}

/* The highest release that the trunk holds, since its versions last started afresh. */
static const Stop *highest_merged(const GArray *stops, bool finals_only)
{
    const Stop *highest = NULL;
    for (guint i = 0; i < stops->len; i++) {
        const Stop *stop = stop_at(stops, i);
        if (!stop->is_merged || (finals_only && is_trial(stop)))
            continue;
        /* From a year to a small number is a new scheme; a small step back is a slip. */
        bool is_restart = highest && stop->place.depth == 0 && stop->tag->version &&
                          highest->tag->version && highest->tag->version->numbers[0] > 1000 &&
                          stop->tag->version->numbers[0] < 100;
        if (!highest || is_restart || is_above(stop, highest))
            highest = stop;
    }
    return highest;
}

static bool shares(const Stop *one, const Stop *other, int parts)
{
    const TcVersion *ours = one->tag->version;
    const TcVersion *theirs = other->tag->version;
    return !ours || !theirs || memcmp(ours->numbers, theirs->numbers, parts * sizeof(int)) == 0;
}

/* What the trunk's next release follows. That is the highest that it holds, unless one was cut from
 * it since: a patch, or on a main line any version. A lone branch with another major version is a
 * line of its own, as is `main` when the trunk is `1.x`. */
static const Stop *previous_of_tip(const TcSource *source, const GArray *stops, bool finals_only)
{
    const Stop *held = highest_merged(stops, finals_only);
    int first_fork = G_MAXINT;
    int last_fork = -1;
    for (guint i = 0; i < stops->len; i++) {
        const Stop *stop = stop_at(stops, i);
        if (!stop->is_merged && !is_trial(stop) && (!held || !shares(stop, held, 2)) &&
            (!held || (is_above(stop, held) && stop->place.reach >= held->place.reach))) {
            first_fork = MIN(first_fork, stop->place.reach);
            last_fork = MAX(last_fork, stop->place.reach);
        }
    }
    bool is_main = is_main_line(source);
    const Stop *previous = held;
    for (guint i = 0; i < stops->len; i++) {
        const Stop *stop = stop_at(stops, i);
        if (stop->is_merged || is_trial(stop) || (previous && !is_above(stop, previous)))
            continue;
        bool is_ahead = stop->place.reach + 1 == (int)source->chain->len;
        bool was_cut = is_main ? stop->place.reach >= first_fork &&
                                     (!held || shares(stop, held, 1) || last_fork > first_fork)
                               : !held && stop->place.reach < last_fork;
        if (was_cut || (held && shares(stop, held, 2) && (is_main || !is_ahead)))
            previous = stop;
    }
    return previous;
}

TcRelease *tc_range_outline(const TcSeries *series, const TcTag *start, const TcTag *end)
{
    TcRelease *release = tc_release_new();
    release->tag = end->label ? g_strdup(end->name) : NULL;
    release->version = g_strdup(end->label);
    release->package = g_strdup(series->package);
    release->end = g_strdup(end->name);
    release->end_sha = g_strdup(end->sha);
    release->time = end->time;
    if (start) {
        release->previous = g_strdup(start->name);
        release->previous_sha = g_strdup(start->sha);
        release->previous_time = start->time;
    }
    return release;
}

static GArray *stops_of(TcSides *sides, const TcSeries *series, GError **error)
{
    g_autoptr(GArray) stops = g_array_new(false, false, sizeof(Stop));
    for (guint i = 0; i < series->releases->len; i++) {
        Stop stop = {.tag = series->releases->pdata[i]};
        if (!tc_sides_place(sides, stop.tag->sha, &stop.place, error))
            return NULL;
        stop.is_merged = tc_store_position(tc_sides_source(sides)->store, stop.tag->sha) >= 0;
        if (stop.place.reach >= 0 || stop.is_merged)
            g_array_append_val(stops, stop);
    }
    g_array_sort(stops, compare_stops); /* stable, so names break ties */
    return g_steal_pointer(&stops);
}

/* A variant's first release would otherwise tell the project's whole history again. */
static bool find_origin(TcSides *sides, const TcSeries *stem, const TcTag *first,
                        const TcTag **origin, GError **error)
{
    g_autoptr(GArray) stops = stops_of(sides, stem, error);
    g_auto(TcAncestry) ancestry = tc_ancestry_start(sides);
    if (!stops || !tc_ancestry_add(&ancestry, first->sha, NULL, error))
        return false;
    for (guint i = 0; i < stops->len; i++)
        if (tc_ancestry_has(&ancestry, stop_at(stops, i)->tag->sha))
            *origin = stop_at(stops, i)->tag;
    return true;
}

GPtrArray *tc_ranges_outline(TcSides *sides, const TcSeries *series, const TcTag *tip,
                             bool tip_is_final, GError **error)
{
    const TcSource *source = tc_sides_source(sides);
    g_autoptr(GArray) stops = stops_of(sides, series, error);
    if (!stops)
        return NULL;
    const Stop *last = previous_of_tip(source, stops, tip_is_final);
    bool is_main = is_main_line(source);
    g_autoptr(GPtrArray) releases = tc_releases_new();
    for (guint i = 0; i < stops->len; i++) {
        const Stop *stop = stop_at(stops, i);
        const Stop *previous = NULL;
        bool is_elsewhere = !is_main && !stop->is_merged && (!last || is_above(stop, last));
        bool is_taken_in = tip_is_final && is_trial(stop) && (!last || is_above(stop, last));
        if (is_elsewhere || is_taken_in)
            continue;
        if (!previous_of(sides, stops, stop, false, &previous, error))
            return NULL;
        const TcTag *start = previous ? previous->tag : NULL;
        if (!start && series->stem && !find_origin(sides, series->stem, stop->tag, &start, error))
            return NULL;
        g_ptr_array_add(releases, tc_range_outline(series, start, stop->tag));
    }
    TcTag named = *tip;
    named.time = G_MAXINT64;
    if (tip->version &&
        !previous_of(sides, stops, &(Stop){.tag = &named}, tip_is_final, &last, error))
        return NULL;
    g_ptr_array_add(releases, tc_range_outline(series, last ? last->tag : NULL, tip));
    return g_steal_pointer(&releases);
}

TcTag *tc_ranges_tip(const TcSource *source, const char *tag)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    TcTag *tip = tc_tag_new(source, tag ? tag : origin->branch, tag != NULL);
    g_strlcpy(tip->sha, origin->tip, sizeof tip->sha);
    /* A commit from the future dates nothing. */
    tip->time = source->config->now;
    for (guint i = source->chain->len; i-- > 0;) {
        gint64 time = tc_source_link(source, i)->time;
        if (time <= source->config->now + CLOCK_SKEW_S) {
            tip->time = time;
            break;
        }
    }
    return tip;
}
