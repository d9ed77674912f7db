/* A script as the sentences to speak, in order, and the transcript that shows them. */
#pragma once
#include "content/take.h"
#include "template/templates.h"
#include "voice/speech.h"

typedef struct {
    char *text; /* for the reader */
    char *said; /* for the engine; never empty */
    bool quoted;
    guint block;  /* counted through the whole script */
    int pause_ms; /* before it */
} TcCue;

/* The TcCues of a script. The caller unrefs the array. */
GPtrArray *tc_cues_new(const GPtrArray *script, const TcSpeech *speech);

/* A hash of all that is heard when `voices` (an engine's stamp) speak them. */
char *tc_cues_hash(const GPtrArray *cues, const char *voices);

/* Fills the take's `blocks` from its `cues`. A block without words takes no time. */
void tc_cues_time_blocks(const GPtrArray *cues, const GPtrArray *script, TcTake *take);

/* Appends the WebVTT file. `spans` has a TcTimeSpan for each cue. */
bool tc_cues_transcript(const GPtrArray *cues, const GArray *spans, const TcTemplates *templates,
                        GString *out, GError **error);
