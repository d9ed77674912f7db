#include "pull/releases.h"
#include "base/error.h"
#include "base/notice.h"
#include "base/text.h"
#include "history/tags.h"
#include "pull/changes.h"
#include "pull/ranges.h"
#include "store/releases.h"

/* Of the commits without a page, this many of the newest are read whole. Older ones are judged by
 * their messages and paths, at a fifth of the cost, which misses only a breaking change that
 * nothing but the diff shows. In `publish` they are those before the publication's first day. */
enum { WHOLE_DIFFS_IN_PUBLISH = 100, WHOLE_DIFFS_IN_CHANGELOG = 3000 };

#define STAMP_KEY "releases stamp"

static bool is_within(const TcSource *source, gint64 time, TcDay since, TcDay until)
{
    TcDay day = tc_day_of(time, source->publication->zone);
    return day >= since && day <= until;
}

/* Changes with all that the stored releases depend on. NULL if these days have no release. */
static char *stamp_of(const TcSource *source, const GPtrArray *tags, TcDay since, TcDay until)
{
    g_autofree char *chain = tc_store_value(source->store, "chain");
    g_autofree char *withheld = g_strjoinv(" ", source->config->source.withhold);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s %s %d", chain, tc_history_origin(source->history)->tip, withheld,
                    source->config->source.delay);
    bool has_release = false;
    for (guint i = 0; i < tags->len; i++) {
        const TcTag *tag = tags->pdata[i];
        bool within = is_within(source, tag->time, since, until);
        g_string_append_printf(text, " %s %s %d", tag->name, tag->sha, within);
        has_release |= within;
    }
    return has_release ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1) : NULL;
}

static bool github_answered(TcStore *store)
{
    g_autoptr(GArray) trunk = tc_store_trunk(store, NULL);
    for (guint i = 0; trunk && i < trunk->len; i++)
        if (g_array_index(trunk, TcTrunkCommit, i).lacks_github)
            return false;
    return true;
}

/* A clone may simply lack a tag, so a shallow one proves nothing, and of a URL the remote is asked.
 */
static void warn_of_deleted_tags(TcSource *source)
{
    const TcOrigin *origin = tc_history_origin(source->history);
    if (origin->fetched ? source->config->offline : origin->shallow)
        return;
    g_autoptr(GPtrArray) pages = tc_catalog_list(source->publication->catalog, TC_PAGE_RELEASE);
    g_autoptr(GPtrArray) remote = NULL;
    const TcEntry *newest = NULL;
    guint count = 0;
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        g_autofree char *ref = g_strconcat("refs/tags/", page->tag, NULL);
        TcSha sha;
        if (!page->tag || page->hidden || tc_history_resolve(source->history, ref, sha, NULL))
            continue;
        if (origin->fetched && !remote && !(remote = tc_history_remote_tags(source->history, NULL)))
            return;
        if (!remote || !tc_strings_contain(remote, page->tag)) {
            newest = page;
            count++;
        }
    }
    if (newest)
        tc_warn("Release pages whose tag %s does not have: %u. The newest is content/%s. They stay "
                "published: delete each that was withdrawn, or else fetch the tags",
                origin->label, count, newest->path);
}

bool tc_source_releases(TcSource *source, TcDay since, TcDay until, GError **error)
{
    g_autoptr(GPtrArray) tags = tc_release_tags(source, NULL, error);
    if (!tags)
        return false;
    warn_of_deleted_tags(source);
    g_autofree char *stamp = stamp_of(source, tags, since, until);
    g_autofree char *stored_stamp = tc_store_value(source->store, STAMP_KEY);
    if (stamp && g_strcmp0(stamp, stored_stamp) == 0 && !source->config->rewrite)
        return true;

    g_autoptr(GPtrArray) releases =
        stamp
            ? tc_ranges_of_tags(source, tags, tc_day_start(since, source->publication->zone), error)
            : tc_releases_new();
    if (!releases)
        return false;
    for (guint i = releases->len; i-- > 0;) {
        const TcRelease *release = releases->pdata[i];
        if (!release->tag || !is_within(source, release->time, since, until))
            g_ptr_array_remove_index(releases, i);
    }
    if (releases->len > 0 && !tc_changes_gather(source, releases, WHOLE_DIFFS_IN_PUBLISH,
                                                github_answered(source->store), error))
        return false;

    bool is_final = true;
    for (guint i = 0; i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        is_final = is_final && !release->lacks_diff && !release->lacks_github;
    }
    tc_store_set_releases(source->store, releases);
    tc_store_set_value(source->store, STAMP_KEY, is_final ? stamp : NULL);
    return true;
}

/* One end of a range: a tag, or any other commit, which has no label. */
static TcTag *read_end(TcSource *source, const char *revision, GError **error)
{
    TcTag *tag = tc_tag_read(source, revision);
    if (tag)
        return tag;
    const TcOrigin *origin = tc_history_origin(source->history);
    g_autoptr(TcTag) end = g_new0(TcTag, 1);
    g_strlcpy(end->sha, origin->tip, sizeof end->sha);
    if (*revision && !tc_source_resolve(source, revision, end->sha, error))
        return NULL;
    g_autoptr(TcNode) node = tc_history_node(source->history, 0, end->sha, error);
    if (!node)
        return NULL;
    end->time = node->time;
    end->name =
        g_str_equal(end->sha, origin->tip) ? g_strdup(origin->branch) : g_strndup(end->sha, 12);
    return g_steal_pointer(&end);
}

static GPtrArray *read_range(TcSource *source, const char *range, GError **error)
{
    const char *dots = strstr(range, "..");
    g_autofree char *from = g_strndup(range, dots - range);
    g_autoptr(TcTag) start = *from ? read_end(source, from, error) : NULL;
    g_autoptr(TcTag) end =
        *from && !start ? NULL : read_end(source, dots + strspn(dots, "."), error);
    TcRelease *release = end ? tc_range_between(source, start, end, error) : NULL;
    if (!release)
        return NULL;
    if (release->commits->len == 0)
        tc_warn("%s holds no commits. A range reads OLDER..NEWER", range);
    GPtrArray *releases = tc_releases_new();
    g_ptr_array_add(releases, release);
    return releases;
}

/* Makes the tag `name` a release, whatever the pattern says. */
static bool admit_tag(TcSource *source, GPtrArray *tags, const char *name, GError **error)
{
    TcTag *tag = tc_tag_read(source, name);
    if (!tag)
        return tc_fail_usage(error, "%s has no tag \"%s\": name a tag, or a range such as v1..v2",
                             tc_history_origin(source->history)->label, name);
    for (guint i = tags->len; i-- > 0;)
        if (g_str_equal(((const TcTag *)tags->pdata[i])->sha, tag->sha))
            g_ptr_array_remove_index(tags, i);
    g_ptr_array_add(tags, tag);
    return true;
}

static GPtrArray *read_releases(TcSource *source, const TcChangelogQuery *query, GError **error)
{
    if (query->range && strstr(query->range, ".."))
        return read_range(source, query->range, error);
    g_autoptr(GPtrArray) tags = tc_release_tags(source, query->folder, error);
    if (!tags || (query->range && !admit_tag(source, tags, query->range, error)))
        return NULL;
    g_autoptr(GPtrArray) releases = tc_ranges_of_tags(source, tags, G_MININT64, error);
    if (releases && !query->range && query->choose)
        query->choose(releases, query->data);
    if (!releases || !query->range)
        return g_steal_pointer(&releases);

    for (guint i = releases->len; i-- > 0;)
        if (g_strcmp0(((const TcRelease *)releases->pdata[i])->tag, query->range) != 0)
            g_ptr_array_remove_index(releases, i);
    if (releases->len > 0)
        return g_steal_pointer(&releases);
    tc_fail(error, "tag %s shares no history with %s: choose its branch with --branch",
            query->range, tc_history_origin(source->history)->branch);
    return NULL;
}

static guint count_commits(const GPtrArray *releases)
{
    guint count = 0;
    for (guint i = 0; i < releases->len; i++)
        count += ((const TcRelease *)releases->pdata[i])->commits->len;
    return count;
}

static bool narrow(TcSource *source, GPtrArray *releases, const char *folder, GError **error)
{
    if (!tc_changes_narrow(source, releases, folder, error))
        return false;
    const TcOrigin *origin = tc_history_origin(source->history);
    if (count_commits(releases) > 0 || tc_history_has_path(source->history, origin->tip, folder))
        return true;
    return tc_fail_usage(error, "--path: %s has no \"%s\". Give a path from the repository's top",
                         origin->label, folder);
}

GPtrArray *tc_pull_changelog(TcPublication *publication, TcStore *store,
                             const TcChangelogQuery *query, GError **error)
{
    g_autoptr(TcSource) source = tc_source_open(
        publication, store, (TcHistoryOptions){.all_tags = true, .sees_local_work = true}, error);
    if (!source || !tc_source_index(source, tc_history_origin(source->history)->tip, error) ||
        !tc_source_withhold(source, error))
        return NULL;
    tc_source_describe(source);
    const TcOrigin *origin = tc_history_origin(source->history);
    if (origin->shallow)
        tc_warn(
            "%s is a shallow clone, so older releases and changes are missing. To get them, run "
            "\"git fetch --unshallow --tags\", or give actions/checkout \"fetch-depth: 0\"",
            origin->label);
    if (publication->config->source.delay > 0)
        tc_info("[source] delay keeps the newest %d days out of these notes.",
                publication->config->source.delay);

    g_autoptr(GPtrArray) releases = read_releases(source, query, error);
    if (!releases || (query->folder && !narrow(source, releases, query->folder, error)) ||
        !tc_changes_gather(source, releases, WHOLE_DIFFS_IN_CHANGELOG, true, error) ||
        !tc_source_sample(source, source->chain->len - 1, error) || !tc_store_end(store, error))
        return NULL;
    return g_steal_pointer(&releases);
}
