/* The speak stage: from episode scripts into site/audio/. */
#pragma once
#include "content/publication.h"

typedef struct {
    size_t spoken, retired;
} TcSpeakSummary;

/* Lets the caller show the site as it stands: before anything is spoken, and again when the newest
 * episodes are, if others remain. */
typedef void (*TcSpeakPause)(TcPublication *publication, bool has_begun);

/* Speaks what is new or changed, the newest first. `pause` may be NULL. On failure every MP3 that
 * is there is still whole. It forks, so call it while no other thread is at work. In a build
 * without audio it says so and does nothing.
 */
bool tc_speak(TcPublication *publication, TcSpeakPause pause, TcSpeakSummary *summary,
              GError **error);

/* Deletes the audio of episodes that are hidden, gone or past `keep`. Call it after render, when
 * nothing links to them. */
bool tc_speak_retire(TcPublication *publication, TcSpeakSummary *summary, GError **error);

/* What the engine is given for each listed episode, oldest first: a line for each sentence, of
 * the episode's key, a tab, "host" or "quote", a tab and the words. The caller frees it. */
char *tc_speak_text(const TcPublication *publication, GError **error);
