#include "writer/commits.h"
#include "base/jobs.h"
#include "base/text.h"
#include "plan/dive_view.h"
#include "store/releases.h"
#include "writer/retell.h"
#include "writer/stories.h"
#include "writer/top.h"

/* How many of a commit's hunks have a held commit's code. */
static int cut_hunks(const TcWriter *writer, const char *sha)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(writer->trunk->cut_hunks, sha));
}

static void add_record(const TcWriter *writer, const TcCommit *commit, const char *held_parent,
                       cJSON *front)
{
    tc_front_set_lacks(front, tc_lacks_of_facts(commit->lacks_diff, commit->lacks_forge));
    tc_json_take_string(front, "identity", tc_identity_print(&commit->identity));
    if (commit->abridged > 0)
        tc_json_set_number(front, "abridged", commit->abridged);
    if (held_parent &&
        tc_holds_reason(writer->publication->holds, held_parent) != TC_HELD_REDACTED) {
        g_autofree char *digest = tc_commit_digest(held_parent);
        cJSON_AddItemToArray(cJSON_AddArrayToObject(front, "held"), cJSON_CreateString(digest));
    }
}

static TcPage *compose(TcWriter *writer, const TcCommit *commit, TcDive *dive, TcModelTurn turn,
                       GPtrArray *reasons, GError **error)
{
    TcStory *story = tc_dive_story(dive);
    tc_links_complete(writer->links, story, reasons);
    g_autofree char *held_parent = tc_story_conceal(writer->publication, story);
    g_autoptr(cJSON) view = tc_dive_view(dive, &writer->publication->show.forge);
    if (!story->dek) {
        g_autofree char *dek = tc_writer_render(writer, "text/dek.txt", view, error);
        if (!dek)
            return NULL;
        story->dek = tc_text_squeeze(dek);
    }
    if (!tc_retell_commit(writer->reteller, commit, dive, turn, view, reasons, error))
        return NULL;
    char *body = tc_writer_render(writer, "text/deep-dive.md", view, error);
    if (!body)
        return NULL;

    cJSON *front = tc_story_to_front(story);
    add_record(writer, commit, held_parent, front);
    g_autoptr(TcPage) page = tc_page_new(front, body);
    return tc_retell_finish(writer->reteller, view, page, error) ? g_steal_pointer(&page) : NULL;
}

TcPage *tc_writer_compose_commit(TcWriter *writer, const char *sha, GPtrArray *reasons,
                                 GError **error)
{
    g_autoptr(TcCommit) commit = tc_store_commit(writer->store, sha, error);
    if (!commit)
        return NULL;
    commit->abridged = cut_hunks(writer, sha);
    g_autoptr(TcDive) dive = tc_editor_read(writer->editor, commit, reasons);
    return compose(writer, commit, dive, TC_MODEL_PREVIEWS, reasons, error);
}

/* A shallow clone cannot tell whose first commit this is, but the old page may. */
static bool keep_newcomers(TcWriter *writer, TcStory *story, GError **error)
{
    if (story->newcomers->len ||
        !tc_catalog_find(writer->publication->catalog, TC_PAGE_COMMIT, story->sha))
        return true;
    g_autoptr(TcStory) old = tc_writer_story(writer, story->sha, error);
    for (guint i = 0; old && i < old->newcomers->len; i++)
        if (tc_strings_contain(story->authors, old->newcomers->pdata[i]))
            g_ptr_array_add(story->newcomers, g_strdup(old->newcomers->pdata[i]));
    return old != NULL;
}

typedef struct {
    TcWriter *writer;
    const GPtrArray *shas;
    TcModelTurn turn;
    /* Of the first pass, which leaves some pages to later ones: a part of a series links the part
     * before it, so it waits until all have joined theirs, and a page that the model may be asked
     * about waits until its day's top is chosen. Else NULL. */
    bool *waits, *lacks_model;
    GHashTable *unwritten; /* of the pass that asks: the pages that are written in any case */
} Pass;

static bool write_page(size_t index, int worker G_GNUC_UNUSED, void *data, GError **error)
{
    Pass *pass = data;
    TcWriter *writer = pass->writer;
    g_autoptr(TcCommit) commit = tc_store_commit(writer->store, pass->shas->pdata[index], error);
    if (!commit)
        return false;
    commit->abridged = cut_hunks(writer, commit->sha);
    g_autoptr(TcDive) dive = tc_editor_read(writer->editor, commit, NULL);
    TcStory *story = tc_dive_story(dive);
    if (pass->waits) {
        if (story->series)
            tc_links_join_series(writer->links, story);
        pass->lacks_model[index] = tc_retell_awaits(writer->reteller, commit, dive);
        pass->waits[index] = story->series || pass->lacks_model[index];
        if (pass->waits[index])
            return true;
    }
    if (!keep_newcomers(writer, story, error))
        return false;
    g_autoptr(TcPage) page = compose(writer, commit, dive, pass->turn, NULL, error);
    if (page && pass->unwritten && !g_hash_table_contains(pass->unwritten, commit->sha) &&
        (tc_front_lacks(page->front) & TC_LACKS_MODEL))
        return true;
    return page && tc_writer_put(writer, TC_PAGE_COMMIT, commit->sha, commit->day, page, error);
}

/* A page that this run would not otherwise write keeps its text, and only stops waiting. */
static bool stop_waiting(TcWriter *writer, const char *sha, GError **error)
{
    TcCatalog *catalog = writer->publication->catalog;
    const TcEntry *entry = tc_catalog_find(catalog, TC_PAGE_COMMIT, sha);
    g_autoptr(TcPage) page = tc_catalog_read(catalog, entry, error);
    if (!page)
        return false;
    tc_front_set_lacks_model(page->front, false);
    return tc_writer_put(writer, TC_PAGE_COMMIT, sha, entry->day, page, error);
}

/* Writes what the first pass left: `unwritten` maps each hash to whether it lacks the model. */
static bool write_rest(TcWriter *writer, const GPtrArray *shas, GHashTable *unwritten,
                       GError **error)
{
    g_autoptr(TcTop) top = tc_top_choose(writer, unwritten, error);
    if (!top)
        return false;
    for (guint i = 0; i < top->passed_over->len; i++)
        if (!g_hash_table_contains(unwritten, top->passed_over->pdata[i]) &&
            !stop_waiting(writer, top->passed_over->pdata[i], error))
            return false;
    const TcModelTurn turns[] = {TC_MODEL_WAITS, TC_MODEL_PASSES};
    for (size_t t = 0; t < G_N_ELEMENTS(turns); t++) {
        g_autoptr(GPtrArray) chosen = g_ptr_array_new();
        for (guint i = 0; i < shas->len; i++)
            if (g_hash_table_contains(unwritten, shas->pdata[i]) &&
                tc_top_turn(top, shas->pdata[i]) == turns[t])
                g_ptr_array_add(chosen, shas->pdata[i]);
        Pass pass = {writer, chosen, .turn = turns[t]};
        if (!tc_jobs_run(NULL, chosen->len, writer->publication->config->jobs, write_page, &pass,
                         error))
            return false;
    }
    Pass asking = {writer, top->asked, .turn = TC_MODEL_ASKS, .unwritten = unwritten};
    return tc_jobs_run("Asking the model", top->asked->len, tc_retell_jobs(writer->reteller),
                       write_page, &asking, error);
}

/* The hashes of the releases that have no page yet. */
static GHashTable *newly_released(const TcWriter *writer)
{
    GHashTable *hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) releases = tc_store_releases(writer->store);
    for (guint i = 0; i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        if (tc_catalog_find_release(writer->publication->catalog, release->tag))
            continue;
        for (guint j = 0; j < release->commits->len; j++)
            g_hash_table_add(hashes, g_strdup(release->commits->pdata[j]));
    }
    return hashes;
}

/* A security fix is told as a plain one until its release. No key says so, which would be to tell.
 */
static bool was_a_quiet_fix(TcWriter *writer, const TcEntry *entry)
{
    g_autoptr(TcCommit) commit =
        entry->kind == TC_KIND_FIX ? tc_store_commit(writer->store, entry->key, NULL) : NULL;
    g_autoptr(TcStory) story = commit ? tc_editor_story(writer->editor, commit) : NULL;
    return story && story->kind == TC_KIND_SECURITY;
}

static bool is_written(TcWriter *writer, const TcTrunkCommit *commit, GHashTable *released)
{
    const TcPublication *publication = writer->publication;
    const TcEntry *entry = tc_catalog_find(publication->catalog, TC_PAGE_COMMIT, commit->sha);
    bool mends_only = publication->config->mends_only;
    if (!entry)
        return !mends_only && tc_may_tell(publication->holds, commit->sha, NULL);
    if (entry->held_back)
        return false;
    if (!entry->edited && (entry->barred || entry->abridged < cut_hunks(writer, entry->key)))
        return true;
    if (mends_only)
        return false;
    TcLacks lacks = tc_lacks_of_facts(commit->lacks_diff, commit->lacks_forge);
    return (entry->dropped && !entry->edited) || tc_writer_may_write(writer, entry, lacks) ||
           (tc_entry_may_grow(entry, lacks) &&
            (entry->abridged > cut_hunks(writer, entry->key) ||
             (g_hash_table_contains(released, entry->key) && was_a_quiet_fix(writer, entry))));
}

static GPtrArray *choose_pages(TcWriter *writer)
{
    GPtrArray *shas = g_ptr_array_new();
    g_autoptr(GHashTable) released = newly_released(writer);
    for (guint i = 0; i < writer->trunk->commits->len; i++) {
        TcTrunkCommit *commit = &g_array_index(writer->trunk->commits, TcTrunkCommit, i);
        if (!commit->withheld && is_written(writer, commit, released)) {
            g_ptr_array_add(shas, commit->sha);
            tc_links_expect(writer->links, commit->sha);
        }
    }
    return shas;
}

static bool admit_areas(TcWriter *writer, const GPtrArray *shas, GError **error)
{
    for (guint i = 0; i < shas->len; i++) {
        g_autoptr(TcCommit) commit = tc_store_files(writer->store, shas->pdata[i], error);
        if (!commit)
            return false;
        tc_areas_admit(tc_editor_areas(writer->editor), commit);
    }
    return true;
}

bool tc_write_commits(TcWriter *writer, GError **error)
{
    if (!writer->trunk->commits->len)
        return true;
    int jobs = writer->publication->config->jobs;
    g_autoptr(GPtrArray) shas = choose_pages(writer);
    g_autofree bool *waits = g_new0(bool, shas->len + 1);
    g_autofree bool *lacks_model = g_new0(bool, shas->len + 1);
    Pass first = {writer, shas, TC_MODEL_WAITS, waits, .lacks_model = lacks_model};
    if (!admit_areas(writer, shas, error) || !tc_writer_save_areas(writer, error) ||
        !tc_jobs_run("Writing deep dives", shas->len, jobs, write_page, &first, error))
        return false;

    g_autoptr(GHashTable) unwritten = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < shas->len; i++)
        if (waits[i])
            g_hash_table_insert(unwritten, shas->pdata[i], GINT_TO_POINTER(lacks_model[i]));
    return write_rest(writer, shas, unwritten, error);
}
