#include "pull/delay.h"
#include "pull/marking.h"

typedef struct {
    TcSource *source;
    TcHolds *holds;
    bool has_record;
    GHashTable *in_use; /* the TcHolds of commits that are still new to the record */
} Delay;

static TcHold *hold_of_day(TcHolds *holds, TcDay seen)
{
    for (guint i = 0; i < holds->list->len; i++) {
        TcHold *hold = holds->list->pdata[i];
        if (hold->reason == TC_HELD_DELAYED && hold->seen == seen)
            return hold;
    }
    TcHold *hold = tc_holds_add(holds, TC_HELD_DELAYED);
    hold->seen = seen;
    return hold;
}

/* Without a record to say what is new, commits' dates decide. */
static bool is_new(const Delay *delay, const TcChainLink *link)
{
    const TcConfig *config = delay->source->config;
    return delay->has_record || link->day > delay->holds->delays_ended ||
           (config->until != TC_NO_DAY && link->day > config->until);
}

static bool see(Delay *delay, const TcChainLink *link, GError **error)
{
    TcSource *source = delay->source;
    TcHold *hold = tc_holds_find(delay->holds, TC_HELD_DELAYED, TC_MARK_COMMIT, link->sha);
    if (!hold) {
        if (!is_new(delay, link))
            return true;
        bool is_ours = false;
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, link->sha, error);
        g_autoptr(TcCommit) paths =
            node ? tc_source_diff(source, node, TC_DIFF_PATHS, &is_ours, error) : NULL;
        /* Noting a commit of the record itself would call for another. */
        if (!paths || is_ours)
            return paths != NULL;
        TcDay today = source->publication->today;
        hold = tc_holds_find(delay->holds, TC_HELD_DELAYED, TC_MARK_ORIGIN, paths->identity.origin);
        if (!hold)
            hold = hold_of_day(delay->holds, delay->has_record ? today : MIN(link->day, today));
    }
    g_hash_table_add(delay->in_use, hold);
    return tc_mark_commit(source, hold, link->sha, false, error);
}

/* The end of the history from before the publication's first day, or -1. */
static int last_before_record(const TcSource *source)
{
    int position = 0;
    while (position < (int)source->chain->len &&
           tc_source_link(source, position)->day < source->publication->show.since)
        position++;
    return position - 1;
}

static bool has_served(const TcHold *hold, void *data)
{
    const Delay *delay = data;
    return hold->reason == TC_HELD_DELAYED && hold->seen <= delay->holds->delays_ended &&
           !g_hash_table_contains(delay->in_use, hold);
}

bool tc_source_delay(TcSource *source, GError **error)
{
    const TcPublication *publication = source->publication;
    g_autoptr(GPtrArray) pages = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    g_autoptr(GHashTable) in_use = g_hash_table_new(NULL, NULL);
    Delay delay = {source, publication->holds, pages->len > 0, in_use};
    int last_old = last_before_record(source);
    for (guint i = source->chain->len; source->config->source.delay > 0 && i-- > 0;) {
        const TcChainLink *link = tc_source_link(source, i);
        /* What lies before a page was there when that was written. A twin may follow new work. */
        if (tc_catalog_find(publication->catalog, TC_PAGE_COMMIT, link->sha) ||
            link->position <= last_old)
            break;
        if (!g_hash_table_contains(source->twins, link->sha) && !see(&delay, link, error))
            return false;
    }
    tc_holds_lift(delay.holds, has_served, &delay);
    return true;
}
