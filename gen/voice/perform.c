#include "voice/perform.h"
#include "base/error.h"
#include "base/file.h"
#include "content/recording.h"
#include "voice/mp3.h"

#define CLOSING_PAUSE_MS 800

/* What one of the two voices said. */
typedef struct {
    GPtrArray *clips;
    guint next;
    float gain;
} Part;

static bool run_engine(const TcEngine *engine, TcEngineJob *job, GPtrArray *clips, GError **error)
{
    g_autofree char *parent = tc_recording_scratch(job->config);
    g_autofree char *scratch = g_build_filename(parent, "XXXXXX", NULL);
    if (g_mkdir_with_parents(parent, 0777) != 0 || !g_mkdtemp(scratch))
        return tc_fail_errno(error, "make a folder in", parent);
    job->scratch = scratch;
    bool spoke = engine->speak(job, clips, error);
    return tc_file_remove_tree(scratch, spoke ? error : NULL) && spoke;
}

/* `*hertz` is 0 until the first clip has set it. */
static bool trim_clips(const GPtrArray *clips, int *hertz, GError **error)
{
    bool heard = false;
    for (guint i = 0; i < clips->len; i++) {
        TcClip *clip = clips->pdata[i];
        if (*hertz != 0 && clip->rate != *hertz)
            return tc_fail(error, "it gave WAVs of %d and of %d Hz; choose voices of one rate",
                           *hertz, clip->rate);
        *hertz = clip->rate;
        tc_clip_trim(clip);
        heard |= clip->samples->len > 0;
    }
    return heard || tc_fail(error, "it gave only silence");
}

static bool speak_part(Part *part, bool quoted, const GPtrArray *cues, const TcEngine *engine,
                       const TcConfig *config, int *hertz, GError **error)
{
    g_autoptr(GPtrArray) said = g_ptr_array_new();
    for (guint i = 0; i < cues->len; i++) {
        const TcCue *cue = cues->pdata[i];
        if (cue->quoted == quoted)
            g_ptr_array_add(said, cue->said);
    }
    if (said->len == 0)
        return true;
    TcEngineJob job = {
        .config = config, .voice = engine->voices[quoted], .rate = engine->rate, .said = said};
    if (!run_engine(engine, &job, part->clips, error) || !trim_clips(part->clips, hertz, error)) {
        g_prefix_error(error, "engine %s: ", engine->name);
        return false;
    }
    part->gain = (float)tc_loudness_match(part->clips);
    return true;
}

static void add_pause(GArray *samples, int pause_ms, int hertz)
{
    g_array_set_size(samples, samples->len + (guint)(pause_ms * hertz / 1000));
}

static GArray *join(Part parts[2], const GPtrArray *cues, int hertz, TcTake *take)
{
    GArray *samples = g_array_new(FALSE, TRUE, sizeof(float));
    for (guint i = 0; i < cues->len; i++) {
        const TcCue *cue = cues->pdata[i];
        Part *part = &parts[cue->quoted];
        const GArray *clip = ((const TcClip *)part->clips->pdata[part->next++])->samples;
        add_pause(samples, cue->pause_ms, hertz);
        guint start = samples->len;
        g_array_set_size(samples, start + clip->len);
        for (guint j = 0; j < clip->len; j++)
            g_array_index(samples, float, start + j) =
                part->gain * (float)g_array_index(clip, gint16, j);
        /* A cue must end after it starts, even if the engine passed over its words. */
        TcTimeSpan span = {(gint64)start * 1000 / hertz, (gint64)samples->len * 1000 / hertz + 1};
        g_array_append_val(take->cues, span);
    }
    add_pause(samples, CLOSING_PAUSE_MS, hertz);
    take->duration_ms = (gint64)samples->len * 1000 / hertz;
    return samples;
}

static GArray *record(const GPtrArray *cues, const TcEngine *engine, const TcConfig *config,
                      int *hertz, TcTake *take, GError **error)
{
    g_autoptr(GPtrArray) host = g_ptr_array_new_with_free_func((GDestroyNotify)tc_clip_free);
    g_autoptr(GPtrArray) quotes = g_ptr_array_new_with_free_func((GDestroyNotify)tc_clip_free);
    Part parts[2] = {{.clips = host}, {.clips = quotes}};
    if (!speak_part(&parts[0], false, cues, engine, config, hertz, error) ||
        !speak_part(&parts[1], true, cues, engine, config, hertz, error))
        return NULL;
    return join(parts, cues, *hertz, take);
}

GBytes *tc_perform(const GPtrArray *cues, const TcEngine *engine, const TcConfig *config,
                   TcTake *take, GError **error)
{
    int hertz = 0;
    g_autoptr(GArray) samples = record(cues, engine, config, &hertz, take, error);
    if (!samples)
        return NULL;
    TcTrack track = {hertz, samples->len, (float *)samples->data};
    return tc_mp3_encode(&track, error);
}
