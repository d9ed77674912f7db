#include "pull/days.h"

/* So many commits in a row may be dated before their parent on a first run. */
enum { MAX_STRAGGLERS = 20 };

/* A commit, or its twin, keeps the day under which it was published. One dated in the future takes
 * that of its nearest sound descendant, or waits without a day. */
static void settle_days(TcSource *source, bool *recorded)
{
    const TcChainLink *sound = NULL;
    for (guint i = source->chain->len; i-- > 0;) {
        TcChainLink *link = tc_source_link(source, i);
        const TcEntry *entry =
            tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, link->sha);
        entry = entry ? entry : g_hash_table_lookup(source->twins, link->sha);
        recorded[i] = entry != NULL;
        if (entry && entry->day != TC_NO_DAY && entry->day != link->day) {
            link->day = entry->day;
            link->time = entry->time;
        } else if (!entry && link->day > source->publication->today) {
            link->day = sound ? sound->day : TC_NO_DAY;
            link->time = sound ? sound->time : link->time;
        }
        if (link->day != TC_NO_DAY)
            sound = link;
    }
}

static void settle_range(const TcSource *source, TcDays *days)
{
    TcDay latest = source->publication->today - source->config->source.delay;
    days->until = days->until == TC_NO_DAY ? latest : MIN(days->until, latest);
    TcDay oldest = days->until, newest = TC_NO_DAY;
    for (guint i = 0; i < source->chain->len; i++) {
        TcDay day = tc_source_link(source, i)->day;
        if (day != TC_NO_DAY && day <= days->until) {
            oldest = MIN(oldest, day);
            newest = MAX(newest, day);
        }
    }
    if (source->config->all && (days->for_record || days->since == TC_NO_DAY))
        days->since = days->since == TC_NO_DAY ? oldest : MIN(days->since, oldest);
    if (days->since == TC_NO_DAY)
        days->since = newest == TC_NO_DAY ? days->until : tc_first_run_since(newest);
}

static bool is_within(const TcChainLink *link, const TcDays *days)
{
    return link->day >= days->since && link->day <= days->until;
}

/* The position after the newest commit that has a page. Before there are any, it is the one after
 * the commit at which the range best begins: one clock that ran ahead must not bring in all that
 * followed it. */
static guint first_new_position(const TcSource *source, const TcDays *days, const bool *recorded)
{
    for (guint i = source->chain->len; i-- > 0;)
        if (recorded[i])
            return i + 1;
    guint first = source->chain->len;
    int agreeing = 0, best = G_MININT / 2;
    for (guint i = source->chain->len; i-- > 0;) {
        const TcChainLink *link = tc_source_link(source, i);
        agreeing += link->day != TC_NO_DAY && link->day < days->since ? -1 : 1;
        if (is_within(link, days) && agreeing >= best - MAX_STRAGGLERS) {
            best = MAX(best, agreeing);
            first = i + 1;
        }
    }
    return first;
}

/* A new commit cannot have landed before its parent, whatever its date says. */
static void move_stragglers(TcSource *source, const TcDays *days, const bool *recorded)
{
    for (guint i = first_new_position(source, days, recorded); i < source->chain->len; i++) {
        TcChainLink *link = tc_source_link(source, i);
        if (link->day != TC_NO_DAY && link->day < days->since) {
            link->day = tc_source_link(source, i - 1)->day;
            link->time = tc_source_link(source, i - 1)->time;
        }
    }
}

GPtrArray *tc_days_select(TcSource *source, TcDays *days)
{
    g_autofree bool *recorded = g_new(bool, source->chain->len);
    settle_days(source, recorded);
    settle_range(source, days);
    if (days->for_record)
        move_stragglers(source, days, recorded);

    GPtrArray *links = g_ptr_array_new();
    for (guint i = 0; i < source->chain->len; i++)
        if (is_within(tc_source_link(source, i), days) || (days->for_record && recorded[i]))
            g_ptr_array_add(links, tc_source_link(source, i));
    return links;
}
