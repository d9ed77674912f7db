#include "content/recording.h"
#include "base/file.h"
#include "content/markdown.h"
#include "content/script.h"

#define VERSION_CHARS 8

const char *tc_podcast_title(const TcPublication *publication)
{
    const char *title = publication->config->podcast.title;
    return title ? title : tc_publication_title(publication);
}

const char *tc_podcast_author(const TcPublication *publication)
{
    const char *author = publication->config->podcast.author;
    return author ? author : tc_publication_title(publication);
}

GPtrArray *tc_recording_episodes(const TcPublication *publication)
{
    const TcConfig *config = publication->config;
    g_autoptr(GPtrArray) all = tc_catalog_list(publication->catalog, TC_PAGE_EPISODE);
    GPtrArray *episodes = g_ptr_array_new();
    int room = config->podcast.enabled ? config->podcast.keep : 0;
    for (guint i = all->len; i > 0 && room > 0; i--) {
        TcEntry *entry = all->pdata[i - 1];
        if (!tc_entry_is_listed(entry))
            continue;
        g_ptr_array_add(episodes, entry);
        /* A draft is in no feed, so it must not push an episode out of one. */
        if (!entry->draft)
            room--;
    }
    return episodes;
}

static void clear_chapter(void *data)
{
    TcChapterTime *chapter = data;
    g_free(chapter->title);
    g_free(chapter->sha);
}

static void clear_sentence(void *data)
{
    g_free(((TcSentenceTime *)data)->caption);
}

static bool add_chapter(TcRecording *recording, const TcScriptChapter *chapter, const TcTake *take)
{
    guint first = recording->blocks->len;
    if (first + chapter->blocks->len > take->blocks->len)
        return false;
    const TcTimeSpan *spans = &g_array_index(take->blocks, TcTimeSpan, first);
    bool heard = false;
    for (guint i = 0; i < chapter->blocks->len; i++) {
        const TcScriptBlock *block = chapter->blocks->pdata[i];
        TcBlockTime time = {block->line, spans[i].start_ms, spans[i].end_ms};
        g_array_append_val(recording->blocks, time);
        if (heard || time.start_ms == time.end_ms)
            continue;
        heard = true;
        TcChapterTime start = {g_strdup(chapter->title), g_strdup(chapter->sha),
                               recording->chapters->len > 0 ? time.start_ms : 0};
        g_array_append_val(recording->chapters, start);
    }
    return true;
}

TcRecording *tc_recording_new(const char *key, const TcTake *take, const GPtrArray *script)
{
    g_autoptr(TcRecording) recording = g_new0(TcRecording, 1);
    recording->key = g_strdup(key);
    recording->fingerprint = g_strdup(take->stamp);
    recording->version = g_strndup(take->script, VERSION_CHARS);
    recording->bytes = take->bytes;
    recording->duration_ms = take->duration_ms;
    recording->blocks = g_array_new(FALSE, FALSE, sizeof(TcBlockTime));
    recording->chapters = g_array_new(FALSE, FALSE, sizeof(TcChapterTime));
    g_array_set_clear_func(recording->chapters, clear_chapter);
    recording->sentences = g_array_new(FALSE, FALSE, sizeof(TcSentenceTime));
    g_array_set_clear_func(recording->sentences, clear_sentence);
    for (guint i = 0; i < script->len; i++) {
        if (!add_chapter(recording, script->pdata[i], take))
            return NULL;
    }
    return g_steal_pointer(&recording);
}

void tc_recording_free(TcRecording *recording)
{
    if (!recording)
        return;
    g_free(recording->key);
    g_free(recording->fingerprint);
    g_free(recording->version);
    g_array_unref(recording->blocks);
    g_array_unref(recording->chapters);
    g_array_unref(recording->sentences);
    g_free(recording);
}

static bool may_be_linked(const TcPublication *publication, const char *key, TcTake *take,
                          const GPtrArray *script)
{
    g_autofree char *hash = tc_script_hash(script);
    g_autofree char *transcript =
        tc_take_path(publication->config->site_folder, key, TC_AUDIO_TRANSCRIPT);
    /* A title that was merely corrected may wait in the tag for the next speak; one that was
     * redacted may not. */
    return g_str_equal(hash, take->script) && g_file_test(transcript, G_FILE_TEST_IS_REGULAR) &&
           !tc_redactions_apply(publication->redactions, &take->title);
}

/* Each cue of the WebVTT file is a sentence: a line of times, then its words up to a blank line. */
static void read_sentences(TcRecording *recording, const char *site_folder)
{
    g_autofree char *path = tc_take_path(site_folder, recording->key, TC_AUDIO_TRANSCRIPT);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_auto(GStrv) cues = g_strsplit(text, "\n\n", -1);
    for (char **cue = cues; *cue; cue++) {
        static const gint64 unit_ms[] = {3600000, 60000, 1000, 1};
        TcSentenceTime sentence = {0};
        char *at = *cue;
        for (size_t i = 0; i < G_N_ELEMENTS(unit_ms) && g_ascii_isdigit(*at); i++) {
            sentence.start_ms += unit_ms[i] * (guint16)g_ascii_strtoull(at, &at, 10);
            at += *at != '\0';
        }
        if (!g_str_has_prefix(at, "--> ") || !strchr(at, '\n'))
            continue;
        sentence.caption = g_strdup(strchr(at, '\n'));
        g_array_append_val(recording->sentences, sentence);
    }
}

GHashTable *tc_recordings_load(const TcPublication *publication, GError **error)
{
    g_autoptr(GHashTable) recordings =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)tc_recording_free);
    g_autoptr(GPtrArray) episodes = tc_recording_episodes(publication);
    for (guint i = 0; i < episodes->len; i++) {
        const TcEntry *entry = episodes->pdata[i];
        g_autoptr(TcTake) take = tc_take_load(publication->config->site_folder, entry->key);
        if (!take)
            continue;
        g_autoptr(TcPage) page = tc_catalog_read(publication->catalog, entry, error);
        if (!page)
            return NULL;
        g_autoptr(GPtrArray) script = tc_script_parse(page->body);
        if (!may_be_linked(publication, entry->key, take, script))
            continue;
        TcRecording *recording = tc_recording_new(entry->key, take, script);
        if (!recording)
            continue;
        read_sentences(recording, publication->config->site_folder);
        g_hash_table_insert(recordings, recording->key, recording);
    }
    return g_steal_pointer(&recordings);
}

/* Players ignore an address that they have seen, so a correction needs a new one. */
static char *versioned_url(const TcRecording *recording, const char *root, const char *folder,
                           const char *ending)
{
    g_autofree char *name = g_uri_escape_string(recording->key, "/", FALSE);
    return g_strconcat(root, folder, name, ending, "?v=", recording->version, NULL);
}

char *tc_recording_url(const TcRecording *recording, const TcConfig *config, const char *root)
{
    if (config->podcast.audio_url)
        return versioned_url(recording, config->podcast.audio_url, "", TC_AUDIO_MP3);
    return tc_recording_file_url(recording, root, TC_AUDIO_MP3);
}

char *tc_recording_file_url(const TcRecording *recording, const char *root, const char *ending)
{
    return versioned_url(recording, root, TC_AUDIO_FOLDER "/", ending);
}

bool tc_recording_write_chapters(const TcRecording *recording, const TcPublication *publication,
                                 GError **error)
{
    const TcEntry *episode = tc_catalog_find(publication->catalog, TC_PAGE_EPISODE, recording->key);
    g_autoptr(cJSON) json = cJSON_CreateObject();
    tc_json_set_string(json, "version", "1.2.0");
    cJSON *list = cJSON_AddArrayToObject(json, "chapters");
    for (guint i = 0; i < recording->chapters->len; i++) {
        const TcChapterTime *chapter = &g_array_index(recording->chapters, TcChapterTime, i);
        cJSON *item = tc_json_append_object(list);
        tc_json_set_number(item, "startTime", (double)chapter->start_ms / 1000);
        tc_json_take_string(item, "title",
                            tc_title_plain(*chapter->title ? chapter->title : episode->title));
        if (!chapter->sha || !tc_entry_is_listed(tc_catalog_find(publication->catalog,
                                                                 TC_PAGE_COMMIT, chapter->sha)))
            continue;
        g_autofree char *page = tc_site_path(TC_PAGE_COMMIT, chapter->sha);
        tc_json_take_string(item, "url",
                            g_strconcat(tc_publication_base_url(publication), page, NULL));
    }
    g_autofree char *text = tc_json_print_pretty(json);
    g_autofree char *path =
        tc_take_path(publication->config->site_folder, recording->key, TC_AUDIO_CHAPTERS);
    return tc_file_write(path, text, -1, NULL, error);
}

char *tc_recording_scratch(const TcConfig *config)
{
    return g_build_filename(config->cache_folder, "speak", NULL);
}

bool tc_recordings_tidy(const TcConfig *config, GError **error)
{
    g_autofree char *scratch = tc_recording_scratch(config);
    return tc_takes_unstage(config->site_folder, error) && tc_file_remove_tree(scratch, error);
}

bool tc_recordings_retire(const TcPublication *publication, size_t *retired, GError **error)
{
    const char *site_folder = publication->config->site_folder;
    g_autoptr(GHashTable) linked = tc_recordings_load(publication, error);
    g_autoptr(GPtrArray) keys = linked ? tc_takes_list(site_folder, error) : NULL;
    if (!keys)
        return false;
    for (guint i = 0; i < keys->len; i++) {
        const TcRecording *recording = g_hash_table_lookup(linked, keys->pdata[i]);
        if (recording ? !tc_recording_write_chapters(recording, publication, error)
                      : !tc_take_remove(site_folder, keys->pdata[i], error))
            return false;
        *retired += !recording;
    }
    return tc_recordings_tidy(publication->config, error);
}
