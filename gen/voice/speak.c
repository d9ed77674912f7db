#include "voice/speak.h"
#include "content/recording.h"
#include "voice/children.h"
#include "voice/studio.h"

typedef struct {
    TcStudio *studio;
    GPtrArray *episodes; /* TcEntry */
} Queue;

static bool blame(const TcEntry *episode, GError **error)
{
    g_prefix_error(error, "cannot speak content/%s: ", episode->path);
    return false;
}

static bool record(size_t index, int worker, void *data, GError **error)
{
    (void)worker;
    const Queue *queue = data;
    const TcEntry *episode = queue->episodes->pdata[index];
    return tc_studio_record(queue->studio, episode, error) || blame(episode, error);
}

/* An episode that fails does not hold up the others. The error is the first. */
static bool fill(Queue *queue, const GPtrArray *episodes, GError **error)
{
    bool sound = true;
    for (guint i = 0; i < episodes->len; i++) {
        GError **first_error = sound ? error : NULL;
        bool unspoken = false;
        if (!tc_studio_refresh(queue->studio, episodes->pdata[i], &unspoken, first_error))
            sound = blame(episodes->pdata[i], first_error);
        else if (unspoken)
            g_ptr_array_add(queue->episodes, episodes->pdata[i]);
    }
    return sound;
}

/* One episode for each job, between two pauses. They leave the queue. */
static bool speak_newest(TcPublication *publication, Queue *queue, TcSpeakPause pause,
                         size_t *spoken, GError **error)
{
    int jobs = publication->config->jobs;
    pause(publication, false);
    if (queue->episodes->len <= (guint)jobs)
        return true;
    bool sound = tc_children_run(NULL, (size_t)jobs, jobs, record, queue, spoken, error);
    g_ptr_array_remove_range(queue->episodes, 0, (guint)jobs);
    pause(publication, true);
    return sound;
}

bool tc_speak(TcPublication *publication, TcSpeakPause pause, TcSpeakSummary *summary,
              GError **error)
{
    g_autoptr(GPtrArray) episodes = tc_recording_episodes(publication);
    if (episodes->len == 0)
        return true;
    g_autoptr(TcStudio) studio = tc_studio_new(publication, error);
    if (!studio || !tc_publication_claim_site(publication, error) ||
        !tc_recordings_tidy(publication->config, error))
        return false;

    g_autoptr(GPtrArray) unspoken = g_ptr_array_new();
    Queue queue = {studio, unspoken};
    bool sound = fill(&queue, episodes, error);
    if (pause && unspoken->len > 0)
        sound &= speak_newest(publication, &queue, pause, &summary->spoken, sound ? error : NULL);
    sound &= tc_children_run("Speaking episodes", unspoken->len, publication->config->jobs, record,
                             &queue, &summary->spoken, sound ? error : NULL);
    return tc_recordings_tidy(publication->config, sound ? error : NULL) && sound;
}

bool tc_speak_retire(TcPublication *publication, TcSpeakSummary *summary, GError **error)
{
    return tc_recordings_retire(publication, &summary->retired, error);
}

char *tc_speak_text(const TcPublication *publication, GError **error)
{
    g_autoptr(TcStudio) studio = tc_studio_new(publication, error);
    if (!studio)
        return NULL;
    g_autoptr(GPtrArray) episodes = tc_catalog_list(publication->catalog, TC_PAGE_EPISODE);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < episodes->len; i++) {
        const TcEntry *episode = episodes->pdata[i];
        if (tc_entry_is_listed(episode) && !tc_studio_print(studio, episode, text, error)) {
            blame(episode, error);
            return NULL;
        }
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}
