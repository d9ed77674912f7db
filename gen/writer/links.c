#include "writer/links.h"
#include "base/jobs.h"
#include "base/reasons.h"
#include "base/text.h"
#include "record/reference.h"
#include "record/reverts.h"
#include <string.h>

enum { SERIES_DAYS = 30, UNDONE_COMMITS = 200 };

typedef struct {
    TcSha sha;
    gint64 time;
    TcDay day;
    int pr, part;
    bool recorded; /* read from a page, and not from this run */
} Part;

struct TcLinks {
    const TcPublication *publication;
    TcStore *store;
    const TcTrunk *trunk;
    const TcEditor *editor;
    GHashTable *expected; /* of hashes */
    /* The TcEntries of commits that a shallow clone no longer holds. */
    GHashTable *by_short_hash, *by_pr;
    GHashTable *series; /* name to GArray of Part */
    GMutex series_lock;
};

static void add_part(TcLinks *links, const char *series, const char *sha, Part part)
{
    GArray *parts = g_hash_table_lookup(links->series, series);
    if (!parts) {
        parts = g_array_new(false, false, sizeof(Part));
        g_hash_table_insert(links->series, g_strdup(series), parts);
    }
    g_strlcpy(part.sha, sha, sizeof part.sha);
    g_array_append_val(parts, part);
}

static void enter_page(TcLinks *links, const TcEntry *entry)
{
    const TcTrunkCommit *commit = tc_trunk_find(links->trunk, entry->key);
    if (!tc_entry_is_listed(entry))
        return;
    if (!commit) {
        g_hash_table_insert(links->by_short_hash, g_strndup(entry->key, TC_SHORT_HASH_DIGITS),
                            (void *)entry);
        if (entry->pr)
            g_hash_table_insert(links->by_pr, GINT_TO_POINTER(entry->pr), (void *)entry);
    }
    if (entry->series) {
        Part part = {.time = entry->time,
                     .day = entry->day,
                     .pr = entry->pr,
                     .part = entry->part,
                     .recorded = true};
        add_part(links, entry->series, entry->key, part);
    }
}

TcLinks *tc_links_new(const TcPublication *publication, TcStore *store, const TcTrunk *trunk,
                      const TcEditor *editor)
{
    TcLinks *links = g_new(TcLinks, 1);
    *links = (TcLinks){
        .publication = publication,
        .store = store,
        .trunk = trunk,
        .editor = editor,
        .expected = g_hash_table_new(g_str_hash, g_str_equal),
        .by_short_hash = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_pr = g_hash_table_new(NULL, NULL),
        .series =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
    };
    g_mutex_init(&links->series_lock);
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++)
        enter_page(links, entries->pdata[i]);
    return links;
}

void tc_links_free(TcLinks *links)
{
    g_hash_table_unref(links->expected);
    g_hash_table_unref(links->by_short_hash);
    g_hash_table_unref(links->by_pr);
    g_hash_table_unref(links->series);
    g_mutex_clear(&links->series_lock);
    g_free(links);
}

void tc_links_expect(TcLinks *links, const char *sha)
{
    g_hash_table_add(links->expected, (void *)sha);
}

void tc_links_join_series(TcLinks *links, const TcStory *story)
{
    Part part = {.time = story->time, .day = story->day, .pr = story->pr, .part = story->part};
    TC_HOLD(&links->series_lock);
    add_part(links, story->series, story->sha, part);
}

/* The page of `sha`, unless this run writes it. */
static const TcEntry *settled_page(const TcLinks *links, const char *sha)
{
    if (g_hash_table_contains(links->expected, sha))
        return NULL;
    return tc_catalog_find(links->publication->catalog, TC_PAGE_COMMIT, sha);
}

/* The headline that the commit's page has, or would have. `subject` may be NULL. */
static char *title_of(const TcLinks *links, const char *sha, const char *subject)
{
    const TcEntry *entry = settled_page(links, sha);
    if (entry)
        return g_strdup(entry->title);
    g_autoptr(TcCommit) commit =
        tc_trunk_find(links->trunk, sha) ? tc_store_commit(links->store, sha, NULL) : NULL;
    if (!commit) {
        commit = tc_commit_new();
        commit->sha = g_strdup(sha);
        commit->message = g_strdup(subject ? subject : "");
    }
    return tc_editor_title(links->editor, commit);
}

static int files_of(const TcLinks *links, const char *sha)
{
    const TcEntry *entry = settled_page(links, sha);
    g_autoptr(TcCommit) commit =
        !entry && tc_trunk_find(links->trunk, sha) ? tc_store_files(links->store, sha, NULL) : NULL;
    return entry ? entry->files : commit ? commit->file_count : TC_UNKNOWN;
}

static bool find_in_record(const TcLinks *links, const TcStory *story, const TcStoryLink *link,
                           TcAncestor *found)
{
    const TcEntry *entry = NULL;
    if (link->sha) {
        g_autofree char *start = g_strndup(link->sha, TC_SHORT_HASH_DIGITS);
        entry = g_hash_table_lookup(links->by_short_hash, start);
        if (entry && !g_str_has_prefix(entry->key, link->sha))
            entry = NULL;
    }
    if (!entry)
        entry = g_hash_table_lookup(links->by_pr, GINT_TO_POINTER(link->pr));
    if (!entry || entry->time > story->time || g_str_equal(entry->key, story->sha))
        return false;
    *found = (TcAncestor){.day = entry->day, .pr = entry->pr};
    g_strlcpy(found->sha, entry->key, sizeof found->sha);
    return true;
}

static bool is_concealed(const TcLinks *links, const char *sha)
{
    return !tc_may_tell(links->publication->holds, sha, settled_page(links, sha));
}

static void resolve(const TcLinks *links, const TcStory *story, TcStoryLink *link,
                    GPtrArray *reasons)
{
    TcAncestor found = {0};
    bool known = tc_store_find_ancestor(links->store, story->sha, link->sha, link->pr, link->title,
                                        &found) ||
                 find_in_record(links, story, link, &found);
    g_autofree char *subject = found.subject;
    g_autofree char *given = g_steal_pointer(&link->sha);
    if (!known || is_concealed(links, found.sha)) {
        tc_reasons_add(reasons, tc_relation_name(link->relation), given ? given : link->title,
                       "no earlier commit of the trunk has that hash, number or subject");
        return;
    }
    link->sha = g_strdup(found.sha);
    link->day = found.day;
    link->pr = found.pr;
    g_free(link->title);
    link->title = title_of(links, found.sha, subject);
    link->is_partial =
        link->relation == TC_REVERTS && tc_revert_is_partial(story, files_of(links, found.sha));
    tc_reasons_add(reasons, tc_relation_name(link->relation), link->sha,
                   "the latest earlier commit with that hash, number or subject");
}

static bool precedes(const TcLinks *links, const char *sha, gint64 time, const char *other_sha,
                     gint64 other_time)
{
    const TcTrunkCommit *one = tc_trunk_find(links->trunk, sha);
    const TcTrunkCommit *other = tc_trunk_find(links->trunk, other_sha);
    return one && other ? one < other : time < other_time;
}

static const Part *previous_part(const TcLinks *links, const TcStory *story)
{
    const GArray *parts = g_hash_table_lookup(links->series, story->series);
    const Part *latest = NULL;
    for (guint i = 0; parts && i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (story->day - part->day > SERIES_DAYS || (story->part && part->part >= story->part) ||
            (part->recorded && g_hash_table_contains(links->expected, part->sha)) ||
            !precedes(links, part->sha, part->time, story->sha, story->time))
            continue;
        if (!latest || precedes(links, latest->sha, latest->time, part->sha, part->time))
            latest = part;
    }
    return latest;
}

/* Whether one of the story's first `count` links leads to `sha`. */
static bool is_linked(const TcStory *story, guint count, const char *sha)
{
    for (guint i = 0; i < count; i++)
        if (g_strcmp0(((const TcStoryLink *)story->links->pdata[i])->sha, sha) == 0)
            return true;
    return false;
}

static void link_series(const TcLinks *links, TcStory *story, GPtrArray *reasons)
{
    const Part *part = previous_part(links, story);
    if (!part || is_linked(story, story->links->len, part->sha))
        return;
    TcStoryLink *link = tc_story_add_link(story, TC_FOLLOWS);
    link->sha = g_strdup(part->sha);
    link->title = title_of(links, part->sha, NULL);
    link->pr = part->pr;
    link->day = part->day;
    tc_reasons_add(reasons, "follows", link->sha, "the previous part of its series, within %d days",
                   SERIES_DAYS);
}

static const TcFileChange *change_of(const TcCommit *commit, const char *path)
{
    for (guint i = 0; commit && i < commit->files->len; i++)
        if (g_str_equal(((const TcFileChange *)commit->files->pdata[i])->path, path))
            return commit->files->pdata[i];
    return NULL;
}

/* Whether `later` removes lines with words, and only such as `earlier` added. */
static bool takes_back(const TcFileChange *later, const TcFileChange *earlier)
{
    if (!earlier || !earlier->patch || !later->patch || later->patch_cut)
        return false;
    bool has_words = false;
    for (const char *line = later->patch; *line; line = tc_text_next_line(line)) {
        g_autofree char *added =
            *line == '-' ? g_strdup_printf("\n+%.*s\n", (int)strcspn(line + 1, "\n"), line + 1)
                         : NULL;
        if (added && !strstr(earlier->patch, added))
            return false;
        has_words |= added && strpbrk(added, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    }
    return has_words;
}

/* A title that says "Revert" and names no commit means the one whose lines it takes back. That one
 * would count as gone, so the two must mirror each other, or this be plainly a part. */
static void link_undone(const TcLinks *links, TcStory *story)
{
    if (g_ascii_strncasecmp(story->subject, "Revert ", strlen("Revert ")) != 0 ||
        tc_story_first_link(story, TC_REVERTS))
        return;
    const TcTrunkCommit *at = tc_trunk_find(links->trunk, story->sha);
    g_autoptr(TcCommit) own = at ? tc_store_commit(links->store, story->sha, NULL) : NULL;
    const TcFileChange *change = story->paths->len ? change_of(own, story->paths->pdata[0]) : NULL;
    const TcTrunkCommit *first = (const TcTrunkCommit *)links->trunk->commits->data;
    for (int tried = 0; change && tried < UNDONE_COMMITS && at > first; tried++) {
        at--;
        g_autoptr(TcCommit) files = tc_store_files(links->store, at->sha, NULL);
        g_autoptr(TcCommit) other =
            change_of(files, change->path) ? tc_store_commit(links->store, at->sha, NULL) : NULL;
        if (!other || !takes_back(change, change_of(other, change->path)))
            continue;
        if (tc_revert_is_partial(story, other->file_count) ||
            (other->added == own->deleted && other->deleted == own->added))
            tc_story_add_link(story, TC_REVERTS)->sha = g_strdup(at->sha);
        return;
    }
}

void tc_links_complete(const TcLinks *links, TcStory *story, GPtrArray *reasons)
{
    link_undone(links, story);
    for (guint i = 0; i < story->links->len;) {
        TcStoryLink *link = story->links->pdata[i];
        resolve(links, story, link, reasons);
        /* A revert is one even when its target is not to be found. */
        bool tells =
            link->pr || link->title || link->relation == TC_REVERTS || link->relation == TC_RELANDS;
        if (link->sha ? is_linked(story, i, link->sha) : !tells)
            g_ptr_array_remove_index(story->links, i);
        else
            i++;
    }
    if (story->series)
        link_series(links, story, reasons);
}
