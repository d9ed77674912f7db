#include "writer/releases.h"
#include "base/forge.h"
#include "base/notice.h"
#include "base/text.h"
#include "plan/highlights.h"
#include "plan/notes.h"
#include "store/releases.h"
#include "writer/changelog.h"
#include "writer/retell_periods.h"
#include "writer/stories.h"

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

/* An unfolded merge's newcomers are those of the parts before it. A fork's numbers are not ours. */
static void credit_parts(const TcRelease *release, GHashTable *side, GPtrArray *stories)
{
    const TcStory *merge = NULL;
    for (guint i = stories->len; i-- > 0;) {
        TcStory *story = stories->pdata[i];
        const TcChange *change = tc_release_change(release, story->sha);
        if (change->foreign)
            story->pr = 0;
        if (change->unfolded)
            merge = story;
        else if (!g_hash_table_contains(side, story->sha))
            merge = NULL;
        else if (merge)
            g_ptr_array_extend(story->newcomers, merge->newcomers, copy_name, NULL);
    }
}

/* The stories that may be told, in their order. */
static GPtrArray *stories_of(TcWriter *writer, const TcRelease *release, GError **error)
{
    const GPtrArray *hashes = release->commits;
    g_autoptr(GHashTable) side = side_commits_of(release);
    g_autoptr(GPtrArray) trunk = g_ptr_array_new();
    for (guint i = 0; i < hashes->len; i++)
        if (!g_hash_table_contains(side, hashes->pdata[i]) &&
            tc_publication_may_tell(writer->publication, hashes->pdata[i]))
            g_ptr_array_add(trunk, hashes->pdata[i]);
    GPtrArray *stories = tc_writer_stories(writer, trunk, error);

    guint place = 0;
    for (guint i = 0; stories && i < hashes->len; i++) {
        if (!tc_publication_may_tell(writer->publication, hashes->pdata[i]))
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

TcReleaseDraft *tc_writer_draft_release(TcWriter *writer, const TcRelease *release,
                                        TcNotesStyle style, GError **error)
{
    GPtrArray *stories = stories_of(writer, release, error);
    if (!stories)
        return NULL;
    g_autoptr(GHashTable) edited = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < stories->len; i++) {
        char *sha = ((TcStory *)stories->pdata[i])->sha;
        const TcEntry *page = tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, sha);
        if (page && page->edited)
            g_hash_table_add(edited, sha);
    }
    TcReleaseDraft *draft = g_new(TcReleaseDraft, 1);
    *draft = (TcReleaseDraft){release, style, writer->plan_rules, stories,
                              tc_note_entries_new(release, stories, edited, style)};
    return draft;
}

void tc_release_draft_free(TcReleaseDraft *draft)
{
    if (!draft)
        return;
    tc_note_entries_free(draft->entries);
    g_ptr_array_unref(draft->stories);
    g_free(draft);
}

/* A project's notes may describe a commit that is held back. */
static const char *own_notes_of(const TcReleaseDraft *draft)
{
    return draft->stories->len == draft->release->commits->len ? draft->release->own_notes : NULL;
}

static void add_name(const TcWriter *writer, const TcRelease *release, cJSON *view)
{
    const TcForge *forge = &writer->publication->show.forge;
    TcDay day = tc_day_of(release->time, writer->publication->zone);
    tc_json_set_string(view, "tag", release->tag);
    tc_json_set_string(view, "version", release->version);
    tc_json_set_string(view, "package", release->package);
    tc_json_set_string(view, "end", release->end);
    tc_json_set_string(view, "previous", release->previous);
    tc_json_set(view, "date", tc_templates_date(writer->templates, day));
    tc_json_set_strings(view, "includes", release->includes);
    tc_json_set_bool(view, "partial", release->partial);
    tc_json_take_string(view, "compare_url",
                        release->previous ? tc_forge_link_range(forge, release->previous,
                                                                release->end, release->tag != NULL)
                                          : NULL);
    tc_json_take_string(view, "tag_url",
                        release->tag ? tc_forge_link(forge, TC_FORGE_TAG, release->tag) : NULL);
}

static cJSON *view_of(TcWriter *writer, const TcReleaseDraft *draft, TcLinker linker,
                      GError **error)
{
    const TcRelease *release = draft->release;
    cJSON *view = tc_notes_view(
        &(TcNotesSetting){release, draft->stories, draft->entries, own_notes_of(draft),
                          draft->style, tc_editor_areas(writer->editor), writer->plan_rules,
                          writer->publication->show.name, &linker});
    add_name(writer, release, view);
    if (draft->style.preset == TC_PRESET_NONE &&
        !tc_retell_release(writer->reteller,
                           tc_catalog_find_release(writer->publication->catalog, release->tag),
                           writer->plan_rules, draft->stories, view, error))
        g_clear_pointer(&view, cJSON_Delete);
    return view;
}

/* What was reverted before the release was never released: it is only among the `mentions`. */
static void add_commits(const TcReleaseDraft *draft, cJSON *front)
{
    tc_front_add_stories(front, draft->stories);
    g_autoptr(GHashTable) fates = tc_stories_fates(draft->stories);
    g_autoptr(GPtrArray) commits = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) mentions = tc_json_strings(front, "mentions");
    for (guint i = 0; i < draft->stories->len; i++) {
        const char *sha = ((const TcStory *)draft->stories->pdata[i])->sha;
        g_ptr_array_add(tc_fate_of(fates, sha) == TC_REVERTED ? mentions : commits, g_strdup(sha));
    }
    tc_json_set_strings(front, "commits", commits);
    if (mentions->len > 0)
        tc_json_set_strings(front, "mentions", mentions);

    g_autoptr(GPtrArray) chosen = tc_highlights_choose(draft->rules, draft->entries, true);
    cJSON *best = chosen->len > 0 ? tc_json_set(front, "stories", cJSON_CreateArray()) : NULL;
    for (guint i = 0; i < chosen->len; i++)
        cJSON_AddItemToArray(best,
                             cJSON_CreateString(((TcNoteEntry *)chosen->pdata[i])->story->sha));
}

cJSON *tc_release_front(const TcReleaseDraft *draft, GTimeZone *zone)
{
    const TcRelease *release = draft->release;
    cJSON *front = cJSON_CreateObject();
    tc_json_set_string(front, "type", "release");
    tc_json_set_string(front, "title", "");
    tc_json_set_string(front, "dek", "");
    tc_json_set_string(front, "tag", release->tag);
    tc_json_set_string(front, "previous", release->previous);
    tc_json_set_string(front, "date", tc_time_rfc3339(release->time, zone).text);
    tc_json_set_string(front, "day", tc_day_iso(tc_day_of(release->time, zone)).text);
    add_commits(draft, front);
    g_autoptr(TcAnnouncement) announcement =
        tc_announce(draft->rules, release, draft->entries, own_notes_of(draft));
    tc_announcement_to_front(announcement, front);
    return front;
}

/* Whether the page lacks a commit that was held back when it was written. A range that has grown
 * because the tag before it is gone does not count, unless that release was withdrawn. */
static bool misses_a_commit(const TcWriter *writer, const TcRelease *release, const TcEntry *entry)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *sha = entry->commits; *sha; sha++)
        g_hash_table_add(known, (char *)*sha);
    for (const char *const *sha = entry->mentions; *sha; sha++)
        g_hash_table_add(known, (char *)*sha);
    bool tells_more = false;
    for (guint i = 0; i < release->commits->len && !tells_more; i++)
        tells_more = !g_hash_table_contains(known, release->commits->pdata[i]) &&
                     tc_publication_may_tell(writer->publication, release->commits->pdata[i]);
    g_autoptr(TcPage) page =
        tells_more ? tc_catalog_read(writer->publication->catalog, entry, NULL) : NULL;
    /* One without `version` is from before notes listed what another line shipped first. */
    if (!page || (!tc_json_get(page->front, "version") && release->includes->len > 0))
        return false;
    const char *previous = tc_json_string(page->front, "previous", NULL);
    g_autoptr(GPtrArray) withdrawn = tc_store_withdrawn(writer->store);
    return g_strcmp0(previous, release->previous) == 0 ||
           (previous && tc_strings_contain(withdrawn, previous));
}

/* `taken` has the keys of the pages so far, in lower case. */
static char *claim_key(GHashTable *taken, const char *tag)
{
    g_autofree char *key = tc_release_key(tag);
    return g_hash_table_add(taken, g_ascii_strdown(key, -1)) ? g_steal_pointer(&key)
                                                             : tc_release_spare_key(tag);
}

static bool write_release(TcWriter *writer, const TcRelease *release, GHashTable *taken,
                          GError **error)
{
    TcLacks lacks = (release->partial ? TC_LACKS_DAYS : 0) |
                    tc_lacks_of_facts(release->lacks_diff, release->lacks_forge) |
                    tc_lacks_inherited(writer->publication->catalog, release->commits);
    const TcEntry *entry = tc_catalog_find_release(writer->publication->catalog, release->tag);
    if (!tc_writer_may_write(writer, entry, lacks) &&
        !(tc_entry_may_grow(entry, lacks) && misses_a_commit(writer, release, entry)))
        return true;

    GTimeZone *zone = writer->publication->zone;
    g_autoptr(TcReleaseDraft) draft =
        tc_writer_draft_release(writer, release, (TcNotesStyle){0}, error);
    g_autoptr(cJSON) view =
        draft ? view_of(writer, draft, tc_writer_relative_links(writer), error) : NULL;
    if (!view || !tc_writer_add_line(writer, view, "title", "text/release-title.txt", error) ||
        !tc_writer_add_line(writer, view, "dek", "text/release-dek.txt", error))
        return false;
    g_autoptr(TcPage) page = tc_page_new(tc_release_front(draft, zone), NULL);
    tc_front_set_lacks(page->front, lacks);
    tc_json_set_string(page->front, "title", tc_json_string(view, "title", ""));
    tc_json_set_string(page->front, "dek", tc_json_string(view, "dek", ""));
    tc_json_set_string(view, "h", "##");
    tc_json_set_string(view, "bullet", "-");
    g_autofree char *key = entry ? g_strdup(entry->key) : claim_key(taken, release->tag);
    page->body = tc_writer_render(writer, "text/release.md", view, error);
    return page->body && tc_retell_finish(writer->reteller, view, page, error) &&
           tc_writer_put(writer, TC_PAGE_RELEASE, key, tc_day_of(release->time, zone), page, error);
}

/* A page that a person edited is kept, off the site. */
static bool withdraw(TcWriter *writer, const char *tag, GError **error)
{
    const TcEntry *entry = tc_catalog_find_release(writer->publication->catalog, tag);
    if (!entry || entry->hidden)
        return true;
    tc_warn("The remote no longer has the tag %s, so that release leaves the site", tag);
    return entry->edited ? tc_writer_flag(writer, entry, "hidden", true, error)
                         : tc_writer_remove(writer, entry, error);
}

bool tc_write_releases(TcWriter *writer, GError **error)
{
    g_autoptr(GPtrArray) releases = tc_store_releases(writer->store);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) pages = tc_catalog_list(writer->publication->catalog, TC_PAGE_RELEASE);
    for (guint i = 0; i < pages->len; i++)
        g_hash_table_add(taken, g_ascii_strdown(((const TcEntry *)pages->pdata[i])->key, -1));
    /* The newest first, as a model's requests may run out. */
    for (guint i = releases->len; i-- > 0;)
        if (!write_release(writer, releases->pdata[i], taken, error))
            return false;
    g_autoptr(GPtrArray) withdrawn = tc_store_withdrawn(writer->store);
    for (guint i = 0; i < withdrawn->len; i++)
        if (!withdraw(writer, withdrawn->pdata[i], error))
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

cJSON *tc_writer_release(TcWriter *writer, const TcReleaseDraft *draft, bool use_page,
                         GError **error)
{
    g_autoptr(cJSON) view = view_of(writer, draft, tc_writer_absolute_links(writer), error);
    const TcEntry *entry =
        use_page ? tc_catalog_find_release(writer->publication->catalog, draft->release->tag)
                 : NULL;
    if (!view || (entry && entry->edited && tc_entry_is_listed(entry) &&
                  !add_edited_notes(writer, entry, view, error)))
        return NULL;
    bool has_stars =
        draft->style.preset == TC_PRESET_CONVENTIONAL || draft->style.preset == TC_PRESET_GITHUB;
    tc_json_set_string(view, "h", "###");
    tc_json_set_string(view, "bullet", has_stars ? "*" : "-");
    return g_steal_pointer(&view);
}
