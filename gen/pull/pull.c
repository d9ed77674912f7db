#include "base/error.h"
#include "base/notice.h"
#include "base/pathspec.h"
#include "content/telling.h"
#include "history/tags.h"
#include "pull/days.h"
#include "pull/held_pages.h"
#include "pull/holding.h"
#include "pull/releases.h"
#include "pull/renames.h"
#include "record/rewriting.h"

#define FIRST_DEPTH 200

/* `days` is NULL when one commit is wanted. */
static TcSource *open_trunk(TcPublication *publication, TcStore *store, const TcDays *days,
                            GError **error)
{
    const TcConfig *config = publication->config;
    TcHistoryOptions options = {.keep_clone = days && days->for_record, .sees_local_work = !days};
    if (!config->all)
        options.depth = tc_source_wants_sample(config) ? TC_SAMPLE_COMMITS + 1 : FIRST_DEPTH;
    g_autoptr(TcSource) source = tc_source_open(publication, store, options, error);
    if (!source || !tc_source_index(source, tc_history_origin(source->history)->tip, error))
        return NULL;
    return g_steal_pointer(&source);
}

static const TcChainLink *oldest_link(const TcSource *source)
{
    return tc_source_link(source, 0);
}

/* The newest position that is in or before the range. */
static guint last_position(const TcSource *source, const GPtrArray *links, const TcDays *days)
{
    if (links->len > 0)
        return ((const TcChainLink *)links->pdata[links->len - 1])->position;
    guint position = source->chain->len - 1;
    while (position > 0 && tc_source_link(source, position)->day > days->until)
        position--;
    return position;
}

static bool is_deep_enough(const TcSource *source, const GPtrArray *links, const TcDays *days)
{
    for (guint i = 0; i < links->len; i++)
        if (((const TcChainLink *)links->pdata[i])->cut)
            return false;
    if (!oldest_link(source)->cut)
        return true;
    return oldest_link(source)->day < days->since &&
           (last_position(source, links, days) >= TC_SAMPLE_COMMITS ||
            !tc_source_wants_sample(source->config));
}

/* Fetches until the range is whole, since a commit's depth cannot be told from its date. */
static bool reach_days(TcSource *source, TcDays asked, GError **error)
{
    while (tc_source_may_deepen(source)) {
        TcDays days = asked;
        g_autoptr(GPtrArray) links = tc_days_select(source, &days);
        if (is_deep_enough(source, links, &days))
            break;
        if (!tc_source_deepen(source, (int)source->chain->len, error))
            return false;
    }
    return true;
}

static GArray *gather_trunk(TcSource *source, const GPtrArray *links, GError **error)
{
    if (!tc_source_gather(source, links, TC_DIFF_FULL, error))
        return NULL;

    GArray *trunk = g_array_sized_new(false, false, sizeof(TcTrunkCommit), links->len);
    for (guint i = 0; i < links->len; i++) {
        const TcChainLink *link = links->pdata[i];
        TcTrunkCommit commit = {.time = link->time,
                                .day = link->day,
                                .withheld = link->withheld,
                                .lacks_diff = link->lacks_diff || link->cut};
        g_strlcpy(commit.sha, link->sha, sizeof commit.sha);
        if (!link->only_generated)
            g_array_append_val(trunk, commit);
    }
    return trunk;
}

static void warn_of_gaps(const TcSource *source, const GPtrArray *links, const TcDays *days)
{
    guint cut = 0, unread = 0;
    for (guint i = 0; i < links->len; i++) {
        const TcChainLink *link = links->pdata[i];
        const TcEntry *page =
            tc_catalog_find(source->publication->catalog, TC_PAGE_COMMIT, link->sha);
        bool matters =
            !link->withheld && (!days->for_record || tc_entry_is_open(page, source->config));
        cut += matters && link->cut;
        unread += matters && !link->cut && link->lacks_diff;
    }
    const char *label = tc_history_origin(source->history)->label;
    if (cut > 0 || (oldest_link(source)->cut && oldest_link(source)->day > days->until))
        tc_warn("%s is a shallow clone that reaches back only to %s. To get the rest, run \"git "
                "fetch --unshallow\", or give actions/checkout \"fetch-depth: 0\"",
                label, tc_day_iso(oldest_link(source)->day).text);
    if (unread > 0)
        tc_warn("%s lacks some file contents, as a partial (blobless) clone does. Commits without "
                "line counts for that reason: %u. A clone made without --filter completes them",
                label, unread);
}

static void mention_waiting(const TcSource *source)
{
    const TcChainLink *first = NULL;
    guint count = 0;
    for (guint i = source->chain->len; i-- > 0;) {
        const TcChainLink *link = tc_source_link(source, i);
        if (link->day == TC_NO_DAY && !link->withheld) {
            first = link;
            count++;
        }
    }
    if (first)
        tc_info("Commits dated in the future: %u. The first, %.7s, is dated %s. They wait for "
                "their day, or for a commit with a sound date to follow them",
                count, first->sha,
                tc_day_iso(tc_day_of(first->time, source->publication->zone)).text);
}

/* Stores the facts of `days`, whose ends it settles, and returns the number of commits or -1. */
static int store_days(TcSource *source, TcDays *days, GError **error)
{
    bool mends_only = source->config->mends_only;
    if (!reach_days(source, *days, error) ||
        (days->for_record && !mends_only && !tc_source_find_dropped(source, error)) ||
        !tc_source_hold(source, error))
        return -1;
    g_autoptr(GPtrArray) links = tc_days_select(source, days);
    g_autoptr(GArray) trunk = gather_trunk(source, links, error);
    if (!trunk || !tc_source_sample(source, last_position(source, links, days), error))
        return -1;
    warn_of_gaps(source, links, days);
    if (days->for_record)
        mention_waiting(source);
    tc_source_mention_held(source, links);

    if (!mends_only)
        tc_source_describe(source);
    tc_source_enrich(source, trunk, days->for_record);
    TcDay whole_since = oldest_link(source)->cut ? oldest_link(source)->day + 1 : TC_NO_DAY;
    tc_store_set_trunk(source->store, trunk, MAX(days->since, whole_since));
    return (int)trunk->len;
}

static bool fail_without_commits(const TcSource *source, const TcDays *days, GError **error)
{
    const TcConfig *config = source->config;
    const TcOrigin *origin = tc_history_origin(source->history);
    g_autoptr(TcNode) tip = tc_history_node(source->history, 0, origin->tip, NULL);
    const char *cause = "--since and --until choose the days";
    if (config->since == TC_NO_DAY && config->until == TC_NO_DAY)
        cause = config->source.delay > 0 ? "[source] delay holds the newest days back"
                                         : "commits dated in the future wait";
    if (*config->source.paths)
        cause = "only commits that touch [source] paths or --path count";
    return tc_fail(
        error, "%s has no commits to publish up to %s%s%s; its newest is of %s, and %s",
        origin->label, tc_day_iso(days->until).text, config->since == TC_NO_DAY ? "" : " from ",
        config->since == TC_NO_DAY ? "" : tc_day_iso(config->since).text,
        tc_day_iso(tc_day_of(tip ? tip->time : 0, source->publication->zone)).text, cause);
}

/* The day of the newest commit within `days` that touches `[source] paths`, or TC_NO_DAY. */
static bool find_newest_day(TcSource *source, TcDays days, TcDay *newest, GError **error)
{
    g_ptr_array_unref(tc_days_select(source, &days));
    *newest = TC_NO_DAY;
    for (guint i = source->chain->len; i-- > 0;) {
        const TcChainLink *link = tc_source_link(source, i);
        if (link->day <= *newest || link->day > days.until)
            continue;
        bool is_outside = false;
        if (*source->config->source.paths) {
            g_autoptr(TcNode) node = tc_history_node(source->history, 0, link->sha, error);
            g_autoptr(TcCommit) commit =
                node ? tc_source_diff(source, node, TC_DIFF_PATHS, &is_outside, error) : NULL;
            if (!commit)
                return false;
        }
        *newest = is_outside ? *newest : link->day;
    }
    return true;
}

/* A folder may have been quiet for longer than its repository. */
static bool start_with_paths(TcSource *source, TcDays *days, GError **error)
{
    char *const *paths = source->config->source.paths;
    const TcOrigin *origin = tc_history_origin(source->history);
    g_auto(GStrv) named = tc_pathspec_named(paths);
    for (char **path = named; *path; path++)
        if (!tc_history_has_path(source->history, origin->tip, *path))
            tc_warn_once("%s has no \"%s\" now; paths start at the top of the repository",
                         origin->label, *path);
    if (!*paths || days->since != TC_NO_DAY || source->config->all)
        return true;
    TcDay newest;
    if (!find_newest_day(source, *days, &newest, error))
        return false;
    days->since = newest == TC_NO_DAY ? TC_NO_DAY : tc_first_run_since(newest);
    return true;
}

/* A range only grows, and leaves no hole among the days that are closed. */
static TcDays days_of_record(const TcPublication *publication)
{
    const TcConfig *config = publication->config;
    const TcShow *show = &publication->show;
    TcDays days = {show->since, config->until, true};
    if (config->since != TC_NO_DAY && (show->since == TC_NO_DAY || config->since < show->since))
        days.since = config->since;
    if (days.until != TC_NO_DAY)
        days.until = MAX(days.until, show->closed_through);
    return days;
}

static bool pull_record(TcSource *source, TcDays days, GError **error)
{
    TcPublication *publication = source->publication;
    if (tc_source_may_deepen(source) && !tc_source_check_identity(source, NULL) &&
        !tc_source_deepen(source, 0, error))
        return false;
    if (!tc_source_check_identity(source, error))
        return false;

    bool is_first_run = !publication->show.id && !publication->part.whole;
    if (!start_with_paths(source, &days, error))
        return false;
    int count =
        tc_source_reach_releases(source, days, error) ? store_days(source, &days, error) : -1;
    if (count < 0 || (count == 0 && is_first_run && !fail_without_commits(source, &days, error)))
        return false;
    publication->show.since = days.since;
    tc_detail("%d commits from %s to %s", count, tc_day_iso(days.since).text,
              tc_day_iso(days.until).text);
    if (!tc_source_releases(source, days.since, days.until, error) ||
        !tc_source_find_showing(source, error))
        return false;
    if (!source->config->mends_only) {
        tc_source_find_renames(source);
        cJSON_Delete(publication->show.settings);
        publication->show.settings = cJSON_Duplicate(source->config->recorded, true);
    }
    return tc_publication_save(publication, error) && tc_store_end(source->store, error) &&
           tc_catalog_judge(publication->catalog, publication->holds, error);
}

bool tc_pull(TcPublication *publication, TcStore *store, GError **error)
{
    TcDays days = days_of_record(publication);
    g_autoptr(TcSource) source = open_trunk(publication, store, &days, error);
    if (!source)
        return false;
    bool pulled = pull_record(source, days, error);
    tc_history_discard_clones(source->history, !pulled);
    return pulled;
}

bool tc_pull_newest_day(TcPublication *publication, TcStore *store, TcDay *newest, GError **error)
{
    TcDays days = days_of_record(publication);
    g_autoptr(TcSource) source = open_trunk(publication, store, &days, error);
    return source && find_newest_day(source, days, newest, error) && tc_store_end(store, error);
}

bool tc_pull_days(TcPublication *publication, TcStore *store, TcDay since, TcDay until,
                  GError **error)
{
    TcDays days = {since, until, false};
    g_autoptr(TcSource) source = open_trunk(publication, store, &days, error);
    return source && start_with_paths(source, &days, error) &&
           tc_source_reach_releases(source, days, error) && store_days(source, &days, error) >= 0 &&
           tc_source_releases(source, days.since, days.until, error) && tc_store_end(store, error);
}

/* The link of `sha`, in a chain that ends at it if it is not on the trunk. */
static TcChainLink *index_through(TcSource *source, const char *sha, GError **error)
{
    int position = tc_store_position(source->store, sha);
    TcChainLink *link = position >= 0 ? tc_source_link(source, position) : NULL;
    if (link && (link->withheld || g_str_equal(link->sha, sha)))
        return link;
    if (!tc_source_index(source, sha, error) || !tc_source_hold(source, error))
        return NULL;
    return tc_source_link(source, source->chain->len - 1);
}

static bool fail_held(const TcPublication *publication, const TcChainLink *link, const char *sha,
                      GError **error)
{
    return tc_fail(error, "commit %.12s is %s, so it is in no output", sha,
                   tc_hold_reason_name(tc_holds_reason(publication->holds, link->sha)));
}

char *tc_pull_resolve(TcPublication *publication, TcStore *store, const char *revision,
                      GError **error)
{
    g_autoptr(TcSource) source = open_trunk(publication, store, NULL, error);
    TcSha sha;
    return source && tc_source_resolve(source, revision, sha, error) ? g_strdup(sha) : NULL;
}

char *tc_pull_revision(TcPublication *publication, TcStore *store, const char *revision,
                       GError **error)
{
    g_autoptr(TcSource) source = open_trunk(publication, store, NULL, error);
    TcSha sha;
    if (!source || !tc_source_resolve(source, revision, sha, error) ||
        !tc_source_hold(source, error))
        return NULL;
    tc_source_describe(source);
    TcChainLink *link = index_through(source, sha, error);
    if (!link)
        return NULL;

    /* For the commit's settled day, and the sample that a first run would take. */
    TcDays days = {link->day, TC_NO_DAY, false};
    g_autoptr(GPtrArray) later = tc_days_select(source, &days);
    if (link->day == TC_NO_DAY)
        link->day = tc_day_of(link->time, publication->zone);
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    g_ptr_array_add(links, link);
    g_autoptr(GArray) trunk = gather_trunk(source, links, error);
    if (!trunk || (link->withheld && !fail_held(publication, link, sha, error)) ||
        !tc_source_sample(source, last_position(source, later, &days), error))
        return NULL;
    warn_of_gaps(source, links, &days);
    tc_source_enrich(source, trunk, false);
    tc_store_set_trunk(store, trunk, link->day);
    return tc_store_end(store, error) ? g_strdup(sha) : NULL;
}
