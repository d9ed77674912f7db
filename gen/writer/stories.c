#include "writer/stories.h"
#include "base/jobs.h"
#include "base/text.h"
#include "content/parts.h"
#include "record/reverts.h"

enum { TOP_STORIES = 5, STORIES_WORTH_A_THREAD = 16 };

static const TcEntry *entry_of(const TcWriter *writer, const char *sha)
{
    return tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, sha);
}

GPtrArray *tc_listed_between(const GArray *listed, TcDay since, TcDay until)
{
    guint low = 0;
    for (guint high = listed->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(listed, TcTrunkCommit, middle).day < since)
            low = middle + 1;
        else
            high = middle;
    }
    GPtrArray *hashes = g_ptr_array_new();
    for (guint i = low; i < listed->len && g_array_index(listed, TcTrunkCommit, i).day <= until;
         i++)
        g_ptr_array_add(hashes, g_array_index(listed, TcTrunkCommit, i).sha);
    return hashes;
}

char *tc_story_conceal(const TcPublication *publication, TcStory *story)
{
    for (guint i = story->links->len; i-- > 0;)
        if (!tc_publication_may_tell(publication,
                                     ((const TcStoryLink *)story->links->pdata[i])->sha))
            g_ptr_array_remove_index(story->links, i);
    const TcEntry *parent = tc_catalog_find(publication->catalog, TC_PAGE_COMMIT, story->parent);
    return tc_hides_hash(publication->holds, story->parent, parent)
               ? g_steal_pointer(&story->parent)
               : NULL;
}

/* A page's links were completed when it was written, and their targets may have been corrected
 * since. */
static void heed_corrections(const TcWriter *writer, TcStory *story)
{
    for (guint i = story->links->len; i-- > 0;) {
        TcStoryLink *link = story->links->pdata[i];
        const TcEntry *target =
            link->sha ? tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, link->sha)
                      : NULL;
        if (!target || !target->edited)
            continue;
        g_free(link->title);
        link->title = g_strdup(target->title);
    }
}

static TcStory *story_from_store(TcWriter *writer, const char *sha, GError **error)
{
    g_autoptr(TcCommit) commit = tc_store_commit(writer->store, sha, error);
    if (!commit)
        return NULL;
    TcStory *story = tc_editor_story(writer->editor, commit);
    tc_links_complete(writer->links, story, NULL);
    return story;
}

static TcStory *story_from_part(TcWriter *whole, const char *reference, GError **error)
{
    g_autofree char *sha = tc_reference_name(reference);
    TcWriter *own = tc_writer_of(whole, tc_repository_of(whole->publication, reference));
    g_autoptr(TcStory) story = story_from_store(own ? own : whole, sha, error);
    g_autoptr(cJSON) front = story ? tc_story_to_front(story) : NULL;
    if (!front)
        return NULL;
    tc_front_refer(front, tc_reference_mark(reference));
    return tc_story_from_front(front);
}

/* `writer` is the TcWriter of the whole. */
static TcHome home_of(const char *reference, void *writer)
{
    const TcPublication *repository =
        tc_repository_of(((TcWriter *)writer)->publication, reference);
    return (TcHome){tc_repository_name(repository), &repository->show.forge};
}

/* For a page that shows a held commit's code, which other pages must not take from it. */
static void drop_what_files_said(cJSON *front)
{
    static const char *const keys[] = {"notices", "announcement", "background"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(tc_json_get(front, "story"), keys[i]);
    cJSON_DeleteItemFromObjectCaseSensitive(front, "interface");
    tc_json_set_string(front, "dek", "");
}

TcStory *tc_writer_story(TcWriter *writer, const char *sha, GError **error)
{
    TcCatalog *catalog = writer->publication->catalog;
    const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, sha);
    g_autoptr(TcPage) page = entry ? tc_catalog_read(catalog, entry, error) : NULL;
    if (page && entry->barred)
        tc_redactions_apply_to_front(writer->publication->holds->words, page->front);
    if (page && entry->shows_code)
        drop_what_files_said(page->front);
    TcStory *story = page ? tc_story_from_front(page->front) : NULL;
    if (!entry)
        story = (writer->parts ? story_from_part : story_from_store)(writer, sha, error);
    if (!story)
        return NULL;
    if (writer->parts)
        story->home = home_of(sha, writer);
    heed_corrections(writer, story);
    if (entry && entry->edited && story->area) {
        g_autofree char *typed = story->area;
        story->area = g_strdup(tc_areas_meant(tc_editor_areas(writer->editor), typed));
    }
    g_free(tc_story_conceal(writer->publication, story));
    return story;
}

typedef struct {
    TcWriter *writer;
    const GPtrArray *hashes;
    GPtrArray *stories;
} Reading;

static bool read_story(size_t index, G_GNUC_UNUSED int worker, void *data, GError **error)
{
    Reading *reading = data;
    TcStory *story = tc_writer_story(reading->writer, reading->hashes->pdata[index], error);
    reading->stories->pdata[index] = story;
    for (guint i = 0; story && i < story->links->len; i++) {
        TcStoryLink *link = story->links->pdata[i];
        const TcEntry *entry = link->sha ? entry_of(reading->writer, link->sha) : NULL;
        link->files = entry ? entry->files : 0;
    }
    return story != NULL;
}

GPtrArray *tc_writer_stories(TcWriter *writer, const GPtrArray *hashes, GError **error)
{
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func((GDestroyNotify)tc_story_free);
    g_ptr_array_set_size(stories, (gint)hashes->len);
    Reading reading = {writer, hashes, stories};
    int jobs = hashes->len < STORIES_WORTH_A_THREAD ? 1 : writer->publication->config->jobs;
    if (!tc_jobs_run(NULL, hashes->len, jobs, read_story, &reading, error))
        return NULL;
    return g_steal_pointer(&stories);
}

GPtrArray *tc_writer_stories_between(TcWriter *writer, const GArray *listed, TcDay since,
                                     TcDay until, GError **error)
{
    g_autoptr(GPtrArray) hashes = tc_listed_between(listed, since, until);
    return tc_writer_stories(writer, hashes, error);
}

static bool has_page(const char *sha, void *writer)
{
    return tc_entry_is_listed(entry_of(writer, sha));
}

TcLinker tc_writer_relative_links(TcWriter *writer)
{
    const TcPublication *publication = writer->publication;
    return (TcLinker){&publication->show.forge,
                      "../",
                      has_page,
                      writer,
                      publication->part.whole ? publication->part.mark : NULL,
                      publication->parts ? home_of : NULL};
}

TcLinker tc_writer_absolute_links(TcWriter *writer)
{
    TcLinker linker = tc_writer_relative_links(writer);
    linker.site = writer->publication->config->site.base_url;
    return linker;
}

void tc_writer_add_days(const TcWriter *writer, cJSON *view, TcDay since, TcDay until)
{
    GDate first = tc_day_date(since);
    GDate last = tc_day_date(until);
    tc_json_set(view, "since", tc_templates_date(writer->templates, since));
    tc_json_set(view, "until", tc_templates_date(writer->templates, until));
    tc_json_set_bool(view, "one_day", since == until);
    tc_json_set_bool(view, "whole_week", since == tc_day_monday(since) && until == since + 6);
    tc_json_set_bool(view, "same_year", g_date_get_year(&first) == g_date_get_year(&last));
}

bool tc_writer_add_line(const TcWriter *writer, cJSON *view, const char *key,
                        const char *template_name, GError **error)
{
    g_autofree char *text = tc_writer_render(writer, template_name, view, error);
    if (text)
        tc_json_take_string(view, key, tc_text_squeeze(text));
    return text != NULL;
}

static GPtrArray *hashes_of(const GPtrArray *stories, guint max)
{
    GPtrArray *hashes = g_ptr_array_new();
    for (guint i = 0; i < MIN(stories->len, max); i++)
        g_ptr_array_add(hashes, ((const TcStory *)stories->pdata[i])->sha);
    return hashes;
}

void tc_front_add_stories(cJSON *front, const GPtrArray *stories)
{
    g_autoptr(GPtrArray) standing = tc_stories_standing(stories);
    g_ptr_array_sort(standing, tc_story_compare_rank);
    g_autoptr(GPtrArray) best = hashes_of(standing, TOP_STORIES);
    g_autoptr(GPtrArray) all = hashes_of(stories, G_MAXUINT);
    tc_json_set_strings(front, "stories", best);
    tc_json_set_strings(front, "commits", all);

    g_autoptr(GPtrArray) undoings = tc_reverts_among(stories);
    g_autoptr(GPtrArray) mentions = g_ptr_array_new();
    for (guint i = 0; i < undoings->len; i++) {
        const GPtrArray *earlier = ((const TcRevert *)undoings->pdata[i])->earlier;
        for (guint j = 0; j < earlier->len; j++) {
            const TcStoryLink *link = earlier->pdata[j];
            if (link->sha)
                g_ptr_array_add(mentions, link->sha);
        }
    }
    if (mentions->len > 0)
        tc_json_set_strings(front, "mentions", mentions);
}

TcLacks tc_lacks_inherited(TcCatalog *catalog, const GPtrArray *hashes)
{
    TcLacks lacks = 0;
    for (guint i = 0; i < hashes->len; i++) {
        const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, hashes->pdata[i]);
        lacks |= entry && !entry->edited ? entry->lacks & TC_LACKS_FACTS : 0;
    }
    return lacks;
}
