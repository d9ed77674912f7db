#include "writer/releases.h"
#include "base/error.h"
#include "base/forge.h"
#include "base/notice.h"
#include "plan/notes.h"
#include "store/releases.h"
#include "writer/changelog.h"
#include "writer/retell_periods.h"
#include "writer/stories.h"

#define FIRST_VERSION "v0.1.0"

static GHashTable *side_commits_of(const TcRelease *release)
{
    GHashTable *side = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < release->side_commits->len; i++) {
        TcCommit *commit = release->side_commits->pdata[i];
        g_hash_table_insert(side, commit->sha, commit);
    }
    return side;
}

static void *copy_name(const void *name, G_GNUC_UNUSED void *data)
{
    return g_strdup(name);
}

/* An unfolded merge is mere housekeeping, and its newcomers are those of the parts before it. */
static void credit_parts(const TcRelease *release, GHashTable *side, GPtrArray *stories)
{
    g_autoptr(GHashTable) unfolded = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < release->unfolded->len; i++)
        g_hash_table_add(unfolded, release->unfolded->pdata[i]);
    const TcStory *merge = NULL;
    for (guint i = stories->len; i-- > 0;) {
        TcStory *story = stories->pdata[i];
        if (g_hash_table_contains(unfolded, story->sha)) {
            merge = story;
            story->housekeeping = true;
            story->kind = TC_KIND_CHORE;
            story->kind_is_guess = false;
        } else if (!g_hash_table_contains(side, story->sha)) {
            merge = NULL;
        } else if (merge) {
            g_ptr_array_extend(story->newcomers, merge->newcomers, copy_name, NULL);
        }
    }
}

/* The stories of those of `hashes` that may be told, in their order. */
static GPtrArray *stories_of(TcWriter *writer, const TcRelease *release, const GPtrArray *hashes,
                             GError **error)
{
    g_autoptr(GHashTable) side = side_commits_of(release);
    g_autoptr(GPtrArray) trunk = g_ptr_array_new();
    for (guint i = 0; i < hashes->len; i++)
        if (!g_hash_table_contains(side, hashes->pdata[i]) &&
            tc_writer_may_tell(writer, hashes->pdata[i]))
            g_ptr_array_add(trunk, hashes->pdata[i]);
    GPtrArray *stories = tc_writer_stories(writer, trunk, error);

    guint place = 0;
    for (guint i = 0; stories && i < hashes->len; i++) {
        if (!tc_writer_may_tell(writer, hashes->pdata[i]))
            continue;
        const TcCommit *commit = g_hash_table_lookup(side, hashes->pdata[i]);
        if (commit)
            g_ptr_array_insert(stories, (gint)place, tc_editor_story(writer->editor, commit));
        place++;
    }
    if (stories)
        credit_parts(release, side, stories);
    return stories;
}

static void add_name(const TcWriter *writer, const TcRelease *release, cJSON *view)
{
    const char *forge = writer->publication->show.forge;
    TcDay day = tc_day_of(release->time, writer->publication->zone);
    g_autofree char *range = g_strconcat(release->previous, "...", release->end, NULL);
    tc_json_set_string(view, "tag", release->tag);
    tc_json_set_string(view, "version", release->version);
    tc_json_set_string(view, "end", release->end);
    tc_json_set_string(view, "previous", release->previous);
    tc_json_set(view, "date", tc_templates_date(writer->templates, day));
    tc_json_set_strings(view, "includes", release->includes);
    tc_json_set_bool(view, "partial", release->partial);
    tc_json_take_string(view, "compare_url",
                        range ? tc_forge_link(forge, TC_FORGE_COMPARE, range) : NULL);
    tc_json_take_string(view, "tag_url",
                        release->tag ? tc_forge_link(forge, TC_FORGE_TAG, release->tag) : NULL);
}

static const TcEntry *page_of(const TcWriter *writer, const TcRelease *release)
{
    g_autofree char *key = tc_release_key(release->tag);
    return tc_catalog_find(writer->publication->catalog, TC_PAGE_RELEASE, key);
}

/* `front`, which may be NULL, receives the release's commits. */
static cJSON *view_of(TcWriter *writer, const TcRelease *release, TcLinker linker, cJSON *front,
                      GError **error)
{
    g_autoptr(GPtrArray) stories = stories_of(writer, release, release->commits, error);
    g_autoptr(GPtrArray) backports =
        stories ? stories_of(writer, release, release->backports, error) : NULL;
    if (!backports)
        return NULL;
    cJSON *view = tc_notes_view(stories, backports, tc_editor_areas(writer->editor),
                                writer->publication->show.name, &linker);
    add_name(writer, release, view);
    if (front)
        tc_front_add_stories(front, stories, backports);
    if (!tc_retell_release(writer->reteller, release->tag ? page_of(writer, release) : NULL,
                           stories, view, error))
        g_clear_pointer(&view, cJSON_Delete);
    return view;
}

static bool tells_more(const TcWriter *writer, const GPtrArray *hashes, const char *const *told)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *told; told++)
        g_hash_table_add(known, (char *)*told);
    for (guint i = 0; i < hashes->len; i++)
        if (!g_hash_table_contains(known, hashes->pdata[i]) &&
            tc_writer_may_tell(writer, hashes->pdata[i]))
            return true;
    return false;
}

/* Whether the page lacks a commit that was held back when it was written. A range that has grown
 * because the tag before it is gone does not count. */
static bool misses_a_commit(const TcWriter *writer, const TcRelease *release, const TcEntry *entry)
{
    if (!tells_more(writer, release->commits, entry->commits) &&
        !tells_more(writer, release->backports, entry->mentions))
        return false;
    g_autoptr(TcPage) page = tc_catalog_read(writer->publication->catalog, entry, NULL);
    return page && g_strcmp0(tc_json_string(page->front, "previous", NULL), release->previous) == 0;
}

static bool write_release(TcWriter *writer, const TcRelease *release, GError **error)
{
    TcLacks lacks = (release->partial ? TC_LACKS_DAYS : 0) |
                    tc_lacks_of_facts(release->lacks_diff, release->lacks_github) |
                    tc_lacks_inherited(writer->publication->catalog, release->commits);
    const TcEntry *entry = page_of(writer, release);
    if (!tc_writer_may_write(writer, entry, lacks) &&
        !(tc_entry_may_grow(entry, lacks) && misses_a_commit(writer, release, entry)))
        return true;

    GTimeZone *zone = writer->publication->zone;
    TcDay day = tc_day_of(release->time, zone);
    g_autoptr(TcPage) page = tc_page_new(cJSON_CreateObject(), NULL);
    tc_json_set_string(page->front, "type", "release");
    tc_json_set_string(page->front, "title", "");
    tc_json_set_string(page->front, "dek", "");
    tc_json_set_string(page->front, "tag", release->tag);
    tc_json_set_string(page->front, "previous", release->previous);
    tc_json_set_string(page->front, "date", tc_time_rfc3339(release->time, zone).text);
    tc_json_set_string(page->front, "day", tc_day_iso(day).text);
    tc_front_set_lacks(page->front, lacks);

    g_autoptr(cJSON) view =
        view_of(writer, release, tc_writer_relative_links(writer), page->front, error);
    if (!view || !tc_writer_add_line(writer, view, "title", "text/release-title.txt", error) ||
        !tc_writer_add_line(writer, view, "dek", "text/release-dek.txt", error))
        return false;
    tc_json_set_string(page->front, "title", tc_json_string(view, "title", ""));
    tc_json_set_string(page->front, "dek", tc_json_string(view, "dek", ""));
    tc_json_set_string(view, "h", "##");
    g_autofree char *key = tc_release_key(release->tag);
    page->body = tc_writer_render(writer, "text/release.md", view, error);
    return page->body && tc_retell_finish(writer->reteller, view, page, error) &&
           tc_writer_put(writer, TC_PAGE_RELEASE, key, day, page, error);
}

bool tc_write_releases(TcWriter *writer, GError **error)
{
    g_autoptr(GPtrArray) releases = tc_store_releases(writer->store);
    /* The newest first, as a model's requests may run out. */
    for (guint i = releases->len; i-- > 0;)
        if (!write_release(writer, releases->pdata[i], error))
            return false;
    return true;
}

static bool add_edited_notes(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error)
{
    g_autoptr(TcPage) page = tc_catalog_read(writer->publication->catalog, entry, error);
    if (!page)
        return false;
    TcLinker linker = tc_writer_absolute_links(writer);
    tc_json_take_string(view, "edited", tc_changelog_adopt(page->body, &linker));
    return true;
}

cJSON *tc_writer_release(TcWriter *writer, const TcRelease *release, bool use_page, GError **error)
{
    g_autoptr(cJSON) view = view_of(writer, release, tc_writer_absolute_links(writer), NULL, error);
    const TcEntry *entry = use_page && release->tag ? page_of(writer, release) : NULL;
    if (!view ||
        (entry && entry->edited && !entry->hidden && !add_edited_notes(writer, entry, view, error)))
        return NULL;
    tc_json_set_string(view, "h", "###");
    return g_steal_pointer(&view);
}

char *tc_writer_next_version(TcWriter *writer, const TcRelease *unreleased, GError **error)
{
    if (!unreleased->previous)
        return g_strdup(FIRST_VERSION);
    g_autoptr(TcVersion) version = tc_version_parse(unreleased->previous);
    if (!version) {
        tc_fail(error, "no version can follow \"%s\", which spells none", unreleased->previous);
        return NULL;
    }
    g_autoptr(GPtrArray) stories = stories_of(writer, unreleased, unreleased->commits, error);
    if (!stories)
        return NULL;
    TcVersionStep step = TC_STEP_PATCH;
    if (tc_notes_step(stories, &step) || version->pre_release)
        return tc_version_next(version, step);
    tc_warn("Nothing has changed since %s", unreleased->previous);
    return g_strdup(unreleased->previous);
}
