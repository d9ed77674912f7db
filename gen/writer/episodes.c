#include "writer/episodes.h"
#include "base/jobs.h"
#include "base/text.h"
#include "plan/episode_view.h"
#include "writer/retell_periods.h"
#include "writer/schedule.h"
#include "writer/shipments.h"
#include "writer/stories.h"

enum {
    MEMORY_DAYS = 7, /* within which no term is explained twice, and a late tag is still news */
    TITLE_CHARS = 80,
    MAX_TITLE_CHARS = 140,
    BATCH_COMMITS = 1000, /* whose stories are in memory at once */
};

/* An episode on its way from the schedule to its file. */
typedef struct {
    const TcSlot *slot;
    guint index;  /* among the slots */
    guint number; /* of earlier episodes */
    TcCadence cadence;
    TcDay previous;
    TcDay recorded_previous;
    GPtrArray *stories;
    TcEpisode *plan;
    TcRetelling retelling;
} Work;

typedef struct {
    TcWriter *writer;
    const GPtrArray *slots;
    GArray *batch;     /* Work */
    GHashTable *said;  /* a day to the Said of its episode */
    guint first_asked; /* the first slot that the model is asked about */
} Studio;

/* What no episode near this one says again. */
typedef struct {
    GPtrArray *terms, *tags;
} Said;

static Said *said_in(const cJSON *front)
{
    Said *said = g_new(Said, 1);
    *said = (Said){tc_json_strings(front, "terms"), tc_json_strings(front, "releases")};
    return said;
}

static void free_said(void *data)
{
    Said *said = data;
    g_ptr_array_unref(said->terms);
    g_ptr_array_unref(said->tags);
    g_free(said);
}

static void clear_work(void *data)
{
    Work *work = data;
    tc_retelling_clear(&work->retelling);
    g_clear_pointer(&work->plan, tc_episode_free);
    g_clear_pointer(&work->stories, g_ptr_array_unref);
}

static bool is_closed(const TcSlot *slot)
{
    return slot->entry && !slot->entry->draft;
}

/* A closed episode keeps its cadence, whatever the setting is now. A shallow clone cannot say that
 * the days since the previous episode were quiet, but the old page may have known. */
static bool recall(const TcWriter *writer, Work *work, GError **error)
{
    const TcSlot *slot = work->slot;
    g_autoptr(TcPage) old =
        slot->entry ? tc_catalog_read(writer->publication->catalog, slot->entry, error) : NULL;
    if (slot->entry && !old)
        return false;
    const cJSON *front = old ? old->front : NULL;
    work->cadence = writer->publication->config->podcast.every;
    if (is_closed(slot))
        work->cadence = tc_json_bool(front, "weekly")    ? TC_EVERY_WEEK
                        : tc_json_bool(front, "gathers") ? TC_EVERY_NEWS
                                                         : TC_EVERY_DAY;
    else if (work->cadence == TC_EVERY_WEEK && slot->day != tc_day_monday(slot->day) + 6)
        work->cadence = TC_EVERY_DAY;
    if (work->previous != TC_NO_DAY && tc_store_whole_since(writer->store) > work->previous + 1 &&
        !g_str_equal(tc_json_string(front, "previous", ""), tc_day_iso(work->previous).text))
        work->previous = TC_NO_DAY;
    /* An episode that holds emptied has no file. This one keeps its place, for when they end. */
    TcDay before = TC_NO_DAY;
    if (work->previous != TC_NO_DAY && is_closed(slot))
        tc_day_parse(tc_json_string(front, "previous", ""), &before, NULL);
    work->recorded_previous = MAX(work->previous, before);
    return true;
}

static bool plan(size_t index, int worker G_GNUC_UNUSED, void *data, GError **error)
{
    Studio *studio = data;
    Work *work = &g_array_index(studio->batch, Work, index);
    if (!recall(studio->writer, work, error))
        return false;
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    for (guint i = 0; i < work->slot->commits->len; i++)
        g_ptr_array_add(hashes, ((TcTrunkCommit *)work->slot->commits->pdata[i])->sha);
    if (!(work->stories = tc_writer_stories(studio->writer, hashes, error)))
        return false;
    work->plan =
        tc_episode_plan(studio->writer->plan_rules, work->stories, work->cadence == TC_EVERY_WEEK);
    return true;
}

/* Adds to `near` what the episodes around this one say. Later ones count too, when an earlier one
 * is written among them. */
static bool recall_near(Studio *studio, const Work *work, Said *near, GError **error)
{
    guint from = work->index - MIN(work->index, MEMORY_DAYS);
    for (guint i = from; i < MIN(studio->slots->len, work->index + MEMORY_DAYS + 1); i++) {
        const TcSlot *slot = studio->slots->pdata[i];
        Said *said = g_hash_table_lookup(studio->said, GINT_TO_POINTER(slot->day));
        if (!said && !slot->writable) {
            g_autoptr(TcPage) page =
                tc_catalog_read(studio->writer->publication->catalog, slot->entry, error);
            if (!page)
                return false;
            said = said_in(page->front);
            g_hash_table_insert(studio->said, GINT_TO_POINTER(slot->day), said);
        }
        if (said)
            g_ptr_array_extend(near->tags, said->tags, NULL, NULL);
        if (said && ABS(slot->day - work->slot->day) <= MEMORY_DAYS)
            g_ptr_array_extend(near->terms, said->terms, NULL, NULL);
    }
    return true;
}

/* Those since the episode before, and any of the last week whose tag came too late for that one. */
static GPtrArray *releases_of(TcWriter *writer, const Work *work, const GPtrArray *announced,
                              GError **error)
{
    TcDay day = work->slot->day, since = day - MEMORY_DAYS + 1;
    if (work->previous != TC_NO_DAY)
        since = MIN(since, work->previous + 1);
    GPtrArray *releases = tc_shipments_published(writer->publication, since, day, error);
    for (guint i = releases ? releases->len : 0; i-- > 0;)
        if (tc_strings_contain(announced, ((const TcShipped *)releases->pdata[i])->tag))
            g_ptr_array_remove_index(releases, i);
    return releases;
}

static GPtrArray *hashes_of(const GPtrArray *stories)
{
    GPtrArray *hashes = g_ptr_array_sized_new(stories->len);
    for (guint i = 0; i < stories->len; i++)
        g_ptr_array_add(hashes, ((const TcStory *)stories->pdata[i])->sha);
    return hashes;
}

/* That of its last commit: never in the future, where a player would hide the episode. */
static gint64 time_of(const TcWriter *writer, const Work *work, TcDay first)
{
    if (is_closed(work->slot))
        return work->slot->entry->time;
    gint64 time = work->cadence == TC_EVERY_NEWS && work->slot->day > writer->closed_through
                      ? 0
                      : tc_day_start(first, writer->publication->zone);
    for (guint i = 0; i < work->stories->len; i++)
        time = MAX(time, ((const TcStory *)work->stories->pdata[i])->time);
    return time;
}

static void add_record(const TcWriter *writer, const Work *work, const TcEpisodeSetting *setting,
                       cJSON *front)
{
    const TcPublication *publication = writer->publication;
    const TcSlot *slot = work->slot;
    TcDateText day = tc_day_iso(slot->day);
    tc_json_set_string(
        front, "date",
        tc_time_rfc3339(time_of(writer, work, setting->first), publication->zone).text);
    tc_json_set_string(front, "day", day.text);
    if (work->cadence != TC_EVERY_DAY)
        tc_json_set_bool(front, work->cadence == TC_EVERY_WEEK ? "weekly" : "gathers", true);
    tc_json_set_string(
        front, "previous",
        work->recorded_previous == TC_NO_DAY ? NULL : tc_day_iso(work->recorded_previous).text);
    tc_json_take_string(front, "guid",
                        slot->entry && slot->entry->guid
                            ? g_strdup(slot->entry->guid)
                            : g_strconcat(publication->show.id, ":", day.text, NULL));
    tc_json_set_bool(front, "draft", !is_closed(slot) && slot->day > writer->closed_through);
    tc_json_set_string(front, "lead", work->plan->lead->sha);
    g_autoptr(GPtrArray) told = hashes_of(work->plan->told);
    g_autoptr(GPtrArray) covered = hashes_of(work->stories);
    tc_json_set_strings(front, "stories", told);
    tc_json_set_strings(front, "commits", covered);
    g_autoptr(GArray) ranked = tc_news_ranked(writer->plan_rules, work->plan->told);
    cJSON *needed = cJSON_AddArrayToObject(front, "must_know");
    for (guint i = 0; i < ranked->len; i++) {
        const TcNews *news = &g_array_index(ranked, TcNews, i);
        if (news->need != TC_NEED_NONE)
            cJSON_AddItemToArray(needed, cJSON_CreateString(news->story->sha));
    }
    cJSON *tags = setting->releases->len ? cJSON_AddArrayToObject(front, "releases") : NULL;
    for (guint i = 0; i < setting->releases->len; i++)
        cJSON_AddItemToArray(
            tags, cJSON_CreateString(((const TcShipped *)setting->releases->pdata[i])->tag));
}

/* Whose words the title holds, so that they can be redacted. */
static void add_topics(cJSON *front, const cJSON *view)
{
    cJSON *list = cJSON_AddArrayToObject(front, "topics");
    const cJSON *topic = NULL;
    cJSON_ArrayForEach (topic, tc_json_get(view, "topics")) {
        if (!tc_json_string(topic, "words", NULL))
            continue;
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "sha", tc_json_string(topic, "sha", NULL));
        tc_json_set_string(item, "words", tc_json_string(topic, "words", NULL));
    }
}

static char *title_of(const TcWriter *writer, const cJSON *view, guint turn, GError **error)
{
    g_autofree char *title =
        tc_wordings_say(writer->wordings, "long-title", view, writer->globals, turn, error);
    if (title && g_utf8_strlen(title, -1) > TITLE_CHARS) {
        g_free(title);
        title = tc_wordings_say(writer->wordings, "title", view, writer->globals, turn, error);
    }
    return title ? tc_text_shorten(title, MAX_TITLE_CHARS) : NULL;
}

static bool write_episode(Studio *studio, const Work *work, GError **error)
{
    TcWriter *writer = studio->writer;
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    g_autoptr(GPtrArray) releases = recall_near(studio, work, &(Said){terms, tags}, error)
                                        ? releases_of(writer, work, tags, error)
                                        : NULL;
    if (!releases)
        return false;
    TcDay day = work->slot->day;
    bool weekly = work->cadence == TC_EVERY_WEEK;
    TcEpisodeSetting setting = {.first = weekly ? day - 6 : day,
                                .last = day,
                                .previous = work->previous,
                                .weekly = weekly,
                                .gathers = work->cadence == TC_EVERY_NEWS,
                                .releases = releases,
                                .recent_terms = terms};
    g_autoptr(cJSON) view =
        tc_episode_view(work->plan, &setting, writer->editor, writer->templates);
    if (!tc_retell_episode(writer->reteller, &work->retelling, view, error))
        return false;
    g_autofree char *title = title_of(writer, view, work->number, error);
    g_autofree char *dek =
        title ? tc_wordings_say(writer->wordings, "dek", view, writer->globals, work->number, error)
              : NULL;
    char *body =
        dek ? tc_wordings_script(writer->wordings, view, writer->globals, work->number, error)
            : NULL;
    if (!body)
        return false;

    g_autoptr(TcPage) page = tc_page_new(cJSON_CreateObject(), body);
    tc_json_set_string(page->front, "type", "episode");
    tc_json_set_string(page->front, "title", title);
    tc_json_set_string(page->front, "dek", dek);
    add_record(writer, work, &setting, page->front);
    add_topics(page->front, view);
    tc_json_set(page->front, "mentions", cJSON_DetachItemFromObjectCaseSensitive(view, "mentions"));
    tc_json_set(page->front, "terms", cJSON_DetachItemFromObjectCaseSensitive(view, "terms"));
    g_hash_table_insert(studio->said, GINT_TO_POINTER(day), said_in(page->front));
    return tc_retell_finish(writer->reteller, view, page, error) &&
           tc_writer_put(writer, TC_PAGE_EPISODE, tc_day_iso(day).text, day, page, error);
}

static bool ask(size_t index, int worker G_GNUC_UNUSED, void *data, GError **error)
{
    Studio *studio = data;
    Work *work = &g_array_index(studio->batch, Work, index);
    return tc_retell_ask_episode(studio->writer->reteller, work->slot->entry, work->plan,
                                 work->index >= studio->first_asked, &work->retelling, error);
}

/* The newest episodes get the model, with up to two thirds of the requests that are left. */
static guint first_to_ask(const TcWriter *writer, const GPtrArray *slots)
{
    int left = (tc_retell_capacity(writer->reteller) * 2 + 2) / 3;
    guint first = slots->len;
    while (first > 0 && left > 0)
        left -= ((const TcSlot *)slots->pdata[--first])->writable;
    return first;
}

/* Plans side by side, but words in order: an episode avoids the terms of those before it. */
static bool write_batch(Studio *studio, GError **error)
{
    if (!tc_jobs_run(NULL, studio->batch->len, studio->writer->publication->config->jobs, plan,
                     studio, error))
        return false;
    if (!tc_jobs_run(NULL, studio->batch->len, tc_retell_jobs(studio->writer->reteller), ask,
                     studio, error))
        return false;
    for (guint i = 0; i < studio->batch->len; i++)
        if (!write_episode(studio, &g_array_index(studio->batch, Work, i), error))
            return false;
    g_array_set_size(studio->batch, 0);
    return true;
}

static bool is_empty(const TcSlot *slot)
{
    return slot->writable && !slot->commits->len;
}

static bool write_slots(Studio *studio, GError **error)
{
    guint number = 0, commits = 0;
    TcDay previous = TC_NO_DAY;
    for (guint i = 0; i < studio->slots->len; i++) {
        const TcSlot *slot = studio->slots->pdata[i];
        if (is_empty(slot))
            continue;
        if (slot->writable) {
            Work work = {.slot = slot, .index = i, .number = number, .previous = previous};
            g_array_append_val(studio->batch, work);
            commits += slot->commits->len;
        }
        if (commits >= BATCH_COMMITS) {
            commits = 0;
            if (!write_batch(studio, error))
                return false;
        }
        number++;
        previous = slot->day;
    }
    return write_batch(studio, error);
}

bool tc_write_episodes(TcWriter *writer, GError **error)
{
    g_autoptr(GArray) listed = tc_writer_listed(writer);
    g_autoptr(GPtrArray) slots = tc_schedule_episodes(writer, listed, error);
    g_autoptr(GArray) batch = g_array_new(false, false, sizeof(Work));
    g_array_set_clear_func(batch, clear_work);
    g_autoptr(GHashTable) said = g_hash_table_new_full(NULL, NULL, NULL, free_said);
    Studio studio = {writer, slots, batch, said, slots ? first_to_ask(writer, slots) : 0};
    if (!slots || !write_slots(&studio, error))
        return false;
    for (guint i = 0; i < slots->len; i++) {
        const TcSlot *slot = slots->pdata[i];
        if (is_empty(slot) && !tc_writer_remove(writer, slot->entry, error))
            return false;
        bool closes_as_edited =
            !slot->writable && slot->entry->draft && slot->day <= writer->closed_through;
        if (closes_as_edited && !tc_writer_flag(writer, slot->entry, "draft", false, error))
            return false;
    }
    return true;
}
