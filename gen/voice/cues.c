#include "voice/cues.h"
#include "content/markdown.h"
#include "content/script.h"
#include "voice/sentences.h"
#include <string.h>

#define OPENING_PAUSE_MS 300
#define CLAUSE_PAUSE_MS 160
#define SENTENCE_PAUSE_MS 380
#define BLOCK_PAUSE_MS 600
#define CHAPTER_PAUSE_MS 1100
#define LINE_CHARS 65

static void free_cue(void *data)
{
    TcCue *cue = data;
    g_free(cue->text);
    g_free(cue->said);
    g_free(cue);
}

static int pause_after(const TcCue *cue)
{
    return strchr(",;:", cue->said[strlen(cue->said) - 1]) ? CLAUSE_PAUSE_MS : SENTENCE_PAUSE_MS;
}

static void add_block(GPtrArray *cues, const TcScriptBlock *block, guint number, int *pause_ms,
                      const TcSpeech *speech)
{
    g_autoptr(GPtrArray) sentences = tc_sentences_split(block->text);
    for (guint i = 0; i < sentences->len; i++) {
        g_autofree char *said = tc_speech_say(speech, sentences->pdata[i]);
        if (!*said)
            continue;
        TcCue *cue = g_new0(TcCue, 1);
        cue->text = tc_title_plain(sentences->pdata[i]);
        cue->said = g_steal_pointer(&said);
        cue->quoted = block->quoted;
        cue->block = number;
        cue->pause_ms = cues->len > 0 ? *pause_ms : OPENING_PAUSE_MS;
        g_ptr_array_add(cues, cue);
        *pause_ms = pause_after(cue);
    }
}

GPtrArray *tc_cues_new(const GPtrArray *script, const TcSpeech *speech)
{
    GPtrArray *cues = g_ptr_array_new_with_free_func(free_cue);
    guint number = 0;
    for (guint i = 0; i < script->len; i++) {
        const TcScriptChapter *chapter = script->pdata[i];
        int pause_ms = CHAPTER_PAUSE_MS;
        for (guint j = 0; j < chapter->blocks->len; j++) {
            pause_ms = MAX(pause_ms, BLOCK_PAUSE_MS);
            add_block(cues, chapter->blocks->pdata[j], number++, &pause_ms, speech);
        }
    }
    return cues;
}

char *tc_cues_hash(const GPtrArray *cues, const char *voices)
{
    g_autoptr(GString) all = g_string_new(voices);
    for (guint i = 0; i < cues->len; i++) {
        const TcCue *cue = cues->pdata[i];
        g_string_append_printf(all, "\n%d %d %s", cue->pause_ms, cue->quoted, cue->said);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, (gssize)all->len);
}

void tc_cues_time_blocks(const GPtrArray *cues, const GPtrArray *script, TcTake *take)
{
    guint count = 0;
    for (guint i = 0; i < script->len; i++)
        count += ((const TcScriptChapter *)script->pdata[i])->blocks->len;

    g_array_set_size(take->blocks, 0);
    TcTimeSpan span = {0};
    for (guint block = 0, next = 0; block < count; block++) {
        span.start_ms = span.end_ms;
        for (guint first = next; next < cues->len; next++) {
            if (((const TcCue *)cues->pdata[next])->block != block)
                break;
            span.start_ms = g_array_index(take->cues, TcTimeSpan, first).start_ms;
            span.end_ms = g_array_index(take->cues, TcTimeSpan, next).end_ms;
        }
        g_array_append_val(take->blocks, span);
    }
}

static char *clock_time(gint64 time_ms)
{
    int seconds = (int)(time_ms / 1000);
    return g_strdup_printf("%02d:%02d:%02d.%03d", seconds / 3600, seconds / 60 % 60, seconds % 60,
                           (int)(time_ms % 1000));
}

/* Escaping ">" also keeps an arrow in the text from being read as a cue's times. */
static char *caption(const char *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    glong column = 0;
    for (size_t i = 0; words[i]; i++) {
        glong width = g_utf8_strlen(words[i], -1);
        if (width == 0)
            continue;
        bool wraps = column + 1 + width > LINE_CHARS;
        if (column > 0)
            g_string_append_c(out, wraps ? '\n' : ' ');
        column = width + (wraps || column == 0 ? 0 : column + 1);
        g_string_append(out, words[i]);
    }
    g_string_replace(out, "&", "&amp;", 0);
    g_string_replace(out, "<", "&lt;", 0);
    g_string_replace(out, ">", "&gt;", 0);
    return g_strdup(out->str);
}

bool tc_cues_transcript(const GPtrArray *cues, const GArray *spans, const TcTemplates *templates,
                        GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(view, "cues");
    for (guint i = 0; i < cues->len; i++) {
        const TcCue *cue = cues->pdata[i];
        cJSON *item = tc_json_append_object(list);
        tc_json_take_string(item, "start",
                            clock_time(g_array_index(spans, TcTimeSpan, i).start_ms));
        tc_json_take_string(item, "end", clock_time(g_array_index(spans, TcTimeSpan, i).end_ms));
        tc_json_take_string(item, "text", caption(cue->text));
        tc_json_set_bool(item, "quoted", cue->quoted);
    }
    return tc_templates_render(templates, "feeds/transcript.txt", view, NULL, out, error);
}
