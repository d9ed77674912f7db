#include "pull/changes.h"
#include "base/jobs.h"
#include "message/fragments.h"
#include "pull/holding.h"
#include "pull/sides.h"

typedef bool (*Keeper)(const char *sha, TcRelease *release, void *data, bool *keep, GError **error);

static bool keep_only(GPtrArray *hashes, TcRelease *release, Keeper keeper, void *data,
                      GError **error)
{
    gsize count = 0;
    g_autofree char **all = (char **)g_ptr_array_steal(hashes, &count);
    bool succeeded = true;
    for (gsize i = 0; i < count; i++) {
        bool keep = false;
        succeeded = succeeded && keeper(all[i], release, data, &keep, error);
        if (keep)
            g_ptr_array_add(hashes, all[i]);
        else
            g_free(all[i]);
    }
    return succeeded;
}

/* Asks `keeper` about every commit, oldest first. */
static bool sift(GPtrArray *releases, Keeper keeper, void *data, GError **error)
{
    for (guint i = 0; i < releases->len; i++) {
        TcRelease *release = releases->pdata[i];
        if (!keep_only(release->commits, release, keeper, data, error))
            return false;
    }
    return true;
}

typedef struct {
    TcSource *source;
    TcScope scope;
    GPtrArray *hashes;
    bool *touches;
    guint next;
} Narrowing;

static bool look_at(size_t index, int worker, void *data, GError **error)
{
    const Narrowing *narrowing = data;
    size_t newest_first = narrowing->hashes->len - 1 - index;
    return tc_scope_has_commit(narrowing->scope, narrowing->source->history, worker,
                               narrowing->hashes->pdata[newest_first],
                               &narrowing->touches[newest_first], error);
}

static bool keep_touching(G_GNUC_UNUSED const char *sha, G_GNUC_UNUSED TcRelease *release,
                          void *data, bool *keep, G_GNUC_UNUSED GError **error)
{
    Narrowing *narrowing = data;
    *keep = narrowing->touches[narrowing->next++];
    return true;
}

bool tc_changes_narrow(TcSource *source, GPtrArray *releases, TcScope scope, GError **error)
{
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    for (guint i = 0; i < releases->len; i++)
        g_ptr_array_extend(hashes, ((TcRelease *)releases->pdata[i])->commits, NULL, NULL);
    g_autofree bool *touches = g_new0(bool, hashes->len);
    Narrowing narrowing = {source, scope, hashes, touches, 0};
    return tc_jobs_run(NULL, hashes->len, source->config->jobs, look_at, &narrowing, error) &&
           sift(releases, keep_touching, &narrowing, error);
}

typedef struct {
    TcSource *source;
    GHashTable *links;       /* by hash */
    GHashTable *unread;      /* the links that have no page */
    GHashTable *paged;       /* the others, whose paths may show a fragment */
    GHashTable *lacks_forge; /* hashes */
} Gathering;

/* A page may list only the first of its paths. */
static bool may_bring_words(const TcEntry *page)
{
    for (const char *const *path = page->paths; *path; path++)
        if (tc_path_may_bring_words(*path))
            return true;
    return page->files > (int)g_strv_length((char **)page->paths);
}

static bool keep_tellable(const char *sha, TcRelease *release, void *data, bool *keep,
                          GError **error)
{
    const Gathering *gathering = data;
    const TcPublication *publication = gathering->source->publication;
    int delay = publication->config->source.delay;
    TcChainLink *link = g_hash_table_lookup(gathering->links, sha);
    if (link) {
        *keep = !link->withheld && (delay == 0 || link->day <= publication->today - delay);
        release->holds_back |= !*keep;
        const TcEntry *page = tc_catalog_find(publication->catalog, TC_PAGE_COMMIT, sha);
        if (*keep && (!page || may_bring_words(page)))
            g_hash_table_add(page ? gathering->paged : gathering->unread, link);
        return true;
    }
    g_autoptr(TcCommit) commit = NULL;
    bool withheld = false;
    if (!tc_side_facts(gathering->source, sha, tc_release_change(release, sha)->branch, &commit,
                       &withheld, error))
        return false;
    *keep = commit && (delay == 0 || commit->day <= publication->today - delay);
    release->holds_back |= withheld || (commit && !*keep);
    if (*keep)
        g_ptr_array_add(release->side_commits, g_steal_pointer(&commit));
    return true;
}

static bool keep_stories(const char *sha, TcRelease *release, void *data, bool *keep,
                         G_GNUC_UNUSED GError **error)
{
    const Gathering *gathering = data;
    const TcChainLink *link = g_hash_table_lookup(gathering->links, sha);
    *keep = !link || !(link->only_generated || link->withheld);
    release->holds_back |= link && link->withheld;
    if (link && *keep && g_hash_table_contains(gathering->unread, link)) {
        release->lacks_diff |= link->lacks_diff || link->cut;
        release->lacks_forge |= g_hash_table_contains(gathering->lacks_forge, sha);
    }
    return true;
}

static void enrich(const Gathering *gathering, const GPtrArray *links, bool ask_forge)
{
    g_autoptr(GArray) commits = g_array_new(false, false, sizeof(TcTrunkCommit));
    for (guint i = 0; i < links->len; i++) {
        const TcChainLink *link = links->pdata[i];
        TcTrunkCommit commit = {.time = link->time, .day = link->day, .lacks_forge = true};
        g_strlcpy(commit.sha, link->sha, sizeof commit.sha);
        g_array_append_val(commits, commit);
    }
    if (ask_forge && commits->len > 0)
        tc_source_enrich(gathering->source, commits, false);
    for (guint i = 0; i < commits->len; i++)
        if (g_array_index(commits, TcTrunkCommit, i).lacks_forge)
            g_hash_table_add(gathering->lacks_forge, ((TcChainLink *)links->pdata[i])->sha);
}

bool tc_changes_gather(TcSource *source, GPtrArray *releases, guint whole_diffs, bool ask_forge,
                       GError **error)
{
    g_autoptr(GHashTable) links = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unread = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) paged = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lacks_forge = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < source->chain->len; i++) {
        TcChainLink *link = tc_source_link(source, i);
        g_hash_table_insert(links, link->sha, link);
    }
    Gathering gathering = {source, links, unread, paged, lacks_forge};
    if (!sift(releases, keep_tellable, &gathering, error))
        return false;

    g_autoptr(GPtrArray) older = g_ptr_array_new();
    g_autoptr(GPtrArray) newest = g_ptr_array_new();
    TcDay since = source->publication->show.since;
    for (guint i = source->chain->len; i-- > 0;) {
        TcChainLink *link = tc_source_link(source, i);
        if (g_hash_table_contains(paged, link))
            g_ptr_array_insert(older, 0, link);
        if (!g_hash_table_contains(unread, link))
            continue;
        /* One of the publication's days is about to have a page, and so is not counted: the notes
         * must not depend on whether it has one yet. */
        bool gets_page = since != TC_NO_DAY && link->day >= since;
        bool is_whole = gets_page || whole_diffs > 0;
        whole_diffs -= is_whole && !gets_page;
        g_ptr_array_insert(is_whole ? newest : older, 0, link);
    }
    if (!tc_source_gather(source, newest, TC_DIFF_FULL, error) ||
        !tc_source_gather(source, older, TC_DIFF_PATHS, error))
        return false;
    enrich(&gathering, newest, ask_forge);
    return sift(releases, keep_stories, &gathering, error);
}
