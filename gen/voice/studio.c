#include "voice/studio.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "content/markdown.h"
#include "content/script.h"
#include "cover/cover.h"
#include "voice/children.h"
#include "voice/id3.h"
#include "voice/perform.h"
#include <string.h>

/* About two hours of speech. */
#define MAX_SCRIPT_BYTES 100000
/* Every episode carries a copy. */
#define MAX_TAGGED_COVER_BYTES (1 << 20)

struct TcStudio {
    const TcPublication *publication;
    const char *site_folder;
    TcTemplates *templates;
    TcSpeech *speech;
    TcEngine *engine;
    TcCover *cover;
    GBytes *picture; /* NULL until a tag needs it */
};

/* An episode on its way to the disk. */
typedef struct {
    const TcEntry *entry;
    GPtrArray *script;
    GPtrArray *cues; /* NULL until read_cues */
    TcTake *take;
} Session;

static void free_session(Session *session)
{
    g_ptr_array_unref(session->script);
    g_clear_pointer(&session->cues, g_ptr_array_unref);
    tc_take_free(session->take);
    g_free(session);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, free_session)

TcStudio *tc_studio_new(const TcPublication *publication, GError **error)
{
    const TcConfig *config = publication->config;
    g_autoptr(TcStudio) studio = g_new0(TcStudio, 1);
    studio->publication = publication;
    studio->site_folder = config->site_folder;
    studio->engine = tc_engine_new(config);
    g_autoptr(TcProfile) profile =
        tc_profile_load(config->source.profile, config->templates_folder, error);
    if (!profile || !(studio->speech = tc_speech_load(profile, error)) ||
        !(studio->templates = tc_templates_load(config->templates_folder, error)) ||
        !(studio->cover = tc_cover_open(config, tc_podcast_title(publication), error)))
        return NULL;
    const char *voice = config->podcast.voice;
    if (g_ascii_strncasecmp(config->site.language, "en", 2) != 0 || (voice && !strstr(voice, "en")))
        tc_speech_allow_any_script(studio->speech);
    return g_steal_pointer(&studio);
}

void tc_studio_free(TcStudio *studio)
{
    if (!studio)
        return;
    g_clear_pointer(&studio->templates, tc_templates_free);
    tc_speech_free(studio->speech);
    tc_engine_free(studio->engine);
    tc_cover_free(studio->cover);
    g_clear_pointer(&studio->picture, g_bytes_unref);
    g_free(studio);
}

static bool draw_cover(size_t index, int worker, void *data, GError **error)
{
    (void)index, (void)worker;
    g_autoptr(GBytes) picture = tc_cover_picture(data, error);
    return picture != NULL;
}

/* Pango starts threads, which a process that forks must not have, so a child fills the cache. */
static bool load_picture(TcStudio *studio, GError **error)
{
    size_t drawn = 0;
    if (!studio->picture && tc_children_run(NULL, 1, 1, draw_cover, studio->cover, &drawn, error))
        studio->picture = tc_cover_picture(studio->cover, error);
    return studio->picture != NULL;
}

static char *hash_with_tag(const TcStudio *studio, const Session *session, const char *sound)
{
    g_autofree char *all =
        g_strjoin("\n", sound, session->take->script, session->take->title,
                  tc_day_iso(session->entry->day).text, tc_podcast_title(studio->publication),
                  tc_podcast_author(studio->publication), studio->cover->stamp, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static Session *open_session(const TcStudio *studio, const TcEntry *entry, GError **error)
{
    g_autoptr(TcPage) page = tc_catalog_read(studio->publication->catalog, entry, error);
    if (!page)
        return NULL;
    Session *session = g_new0(Session, 1);
    session->entry = entry;
    session->script = tc_script_parse(page->body);
    session->take = tc_take_new();
    session->take->script = tc_script_hash(session->script);
    session->take->title = tc_title_plain(entry->title);
    g_autofree char *makers =
        g_strjoin("\n", TC_VERSION, studio->engine->stamp, tc_speech_stamp(studio->speech),
                  tc_templates_stamp(studio->templates), NULL);
    session->take->inputs = hash_with_tag(studio, session, makers);
    return session;
}

static bool read_cues(const TcStudio *studio, Session *session, GError **error)
{
    size_t bytes = 0;
    for (guint i = 0; i < session->script->len; i++) {
        const GPtrArray *blocks = ((const TcScriptChapter *)session->script->pdata[i])->blocks;
        for (guint j = 0; j < blocks->len; j++)
            bytes += strlen(((const TcScriptBlock *)blocks->pdata[j])->text);
    }
    if (bytes > MAX_SCRIPT_BYTES)
        return tc_fail(error,
                       "its script has %zu bytes, and the most is %d; move some below the `---`",
                       bytes, MAX_SCRIPT_BYTES);
    session->cues = tc_cues_new(session->script, studio->speech);
    session->take->sound = tc_cues_hash(session->cues, studio->engine->stamp);
    session->take->stamp = hash_with_tag(studio, session, session->take->sound);
    return true;
}

static GByteArray *make_tag(const TcStudio *studio, const Session *session,
                            const TcRecording *recording)
{
    bool fits = g_bytes_get_size(studio->picture) <= MAX_TAGGED_COVER_BYTES;
    TcId3 tag = {.stamp = session->take->stamp,
                 .title = session->take->title,
                 .album = tc_podcast_title(studio->publication),
                 .artist = tc_podcast_author(studio->publication),
                 .day = session->entry->day,
                 .cover = fits ? studio->picture : NULL,
                 .cover_type = studio->cover->media_type,
                 .recording = recording};
    return tc_id3_write(&tag);
}

/* The MP3 goes last: until it is in place, the take describes no file and so counts as unspoken. */
static bool write_files(const TcStudio *studio, Session *session, GBytes *frames, GError **error)
{
    const char *key = session->entry->key;
    TcTake *take = session->take;
    tc_cues_time_blocks(session->cues, session->script, take);
    g_autoptr(TcRecording) recording = tc_recording_new(key, take, session->script);
    g_autoptr(GByteArray) mp3 = make_tag(studio, session, recording);
    take->tag_bytes = mp3->len;
    g_byte_array_append(mp3, g_bytes_get_data(frames, NULL), (guint)g_bytes_get_size(frames));
    take->bytes = mp3->len;

    g_autoptr(GString) transcript = g_string_new(NULL);
    g_autofree char *transcript_path = tc_take_path(studio->site_folder, key, TC_AUDIO_TRANSCRIPT);
    g_autofree char *mp3_path = tc_take_path(studio->site_folder, key, TC_AUDIO_MP3);
    return tc_cues_transcript(session->cues, take->cues, studio->templates, transcript, error) &&
           tc_take_save(take, studio->site_folder, key, error) &&
           tc_file_write(transcript_path, transcript->str, (gssize)transcript->len, NULL, error) &&
           tc_recording_write_chapters(recording, studio->publication, error) &&
           tc_file_write(mp3_path, mp3->data, mp3->len, NULL, error);
}

static bool reuse(const TcStudio *studio, Session *session, const TcTake *old, GError **error)
{
    g_autofree char *path = tc_take_path(studio->site_folder, session->entry->key, TC_AUDIO_MP3);
    g_autofree char *mp3 = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &mp3, &size, error))
        return false;
    gsize tag_bytes = MIN(size, (gsize)old->tag_bytes);
    g_autoptr(GBytes) frames = g_bytes_new_static(mp3 + tag_bytes, size - tag_bytes);
    g_array_append_vals(session->take->cues, old->cues->data, old->cues->len);
    session->take->duration_ms = old->duration_ms;
    return write_files(studio, session, frames, error);
}

static bool has_file(const TcStudio *studio, const TcEntry *episode, const char *ending)
{
    g_autofree char *path = tc_take_path(studio->site_folder, episode->key, ending);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool tc_studio_refresh(TcStudio *studio, const TcEntry *episode, bool *unspoken, GError **error)
{
    g_autoptr(Session) session = open_session(studio, episode, error);
    if (!session)
        return false;
    g_autoptr(TcTake) old = tc_take_load(studio->site_folder, episode->key);
    if (old && g_str_equal(old->inputs, session->take->inputs) &&
        has_file(studio, episode, TC_AUDIO_TRANSCRIPT) &&
        has_file(studio, episode, TC_AUDIO_CHAPTERS))
        return true;
    if (has_file(studio, episode, TC_AUDIO_MP3) &&
        !tc_take_is_ours(studio->site_folder, episode->key))
        return tc_fail(error, "trunkcast did not write site/audio/%s.mp3; move it out of the way",
                       episode->key);
    if (!read_cues(studio, session, error))
        return false;
    if (session->cues->len == 0) {
        tc_warn("content/%s has no words before its first `---`, so no audio", episode->path);
        return true;
    }
    *unspoken = !old || !g_str_equal(old->sound, session->take->sound) ||
                old->cues->len != session->cues->len;
    return load_picture(studio, error) && (*unspoken || reuse(studio, session, old, error));
}

bool tc_studio_record(TcStudio *studio, const TcEntry *episode, GError **error)
{
    g_autoptr(Session) session = open_session(studio, episode, error);
    if (!session || !read_cues(studio, session, error))
        return false;
    if (session->cues->len == 0)
        return tc_fail(error, "its script was emptied during the run");
    g_autoptr(GBytes) frames = tc_perform(session->cues, studio->engine,
                                          studio->publication->config, session->take, error);
    return frames && write_files(studio, session, frames, error);
}

bool tc_studio_print(const TcStudio *studio, const TcEntry *episode, GString *out, GError **error)
{
    g_autoptr(Session) session = open_session(studio, episode, error);
    if (!session || !read_cues(studio, session, error))
        return false;
    for (guint i = 0; i < session->cues->len; i++) {
        const TcCue *cue = session->cues->pdata[i];
        g_string_append_printf(out, "%s\t%s\t%s\n", episode->key, cue->quoted ? "quote" : "host",
                               cue->said);
    }
    return true;
}
