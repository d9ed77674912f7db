/* The audio that a site may link. Render links these recordings and no others, and afterwards the
 * others are deleted, so no link is ever dead and no withdrawn word stays behind. */
#pragma once
#include "content/publication.h"
#include "content/take.h"

typedef struct {
    int line; /* of its TcScriptBlock */
    gint64 start_ms, end_ms;
} TcBlockTime;

typedef struct {
    char *title; /* plain text; "" before the first heading */
    char *sha;   /* or NULL */
    gint64 start_ms;
} TcChapterTime;

typedef struct {
    char *caption; /* as in the transcript's file, with its tags and escapes */
    gint64 start_ms;
} TcSentenceTime;

typedef struct {
    char *key;
    char *fingerprint; /* changes whenever the MP3 does */
    char *version;     /* short, and changes only when the script is corrected */
    gint64 bytes, duration_ms;
    GArray *blocks;    /* TcBlockTime */
    GArray *chapters;  /* TcChapterTime */
    GArray *sentences; /* TcSentenceTime; only tc_recordings_load fills it */
} TcRecording;

/* `[podcast] title` and `author`, else the site's title. */
const char *tc_podcast_title(const TcPublication *publication);
const char *tc_podcast_author(const TcPublication *publication);

/* The TcEntries of the episodes that should have audio, newest first: the listed ones within
 * `keep`, and a draft besides. The caller unrefs the array. */
GPtrArray *tc_recording_episodes(const TcPublication *publication);

/* `take` laid over the `script` that it was spoken from; NULL if they do not fit. */
TcRecording *tc_recording_new(const char *key, const TcTake *take, const GPtrArray *script);
void tc_recording_free(TcRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcRecording, tc_recording_free)

/* A table from key to TcRecording, of each of tc_recording_episodes whose files are whole and of
 * its present script. Threads may share it; the caller unrefs it. */
GHashTable *tc_recordings_load(const TcPublication *publication, GError **error);

/* The MP3's address, with its version: below `audio_url` if that is set, else `root` (the way to
 * the site's top, such as "../" or the base URL) and "audio/". The caller frees it. */
char *tc_recording_url(const TcRecording *recording, const TcConfig *config, const char *root);
/* The address of TC_AUDIO_TRANSCRIPT or TC_AUDIO_CHAPTERS, which the site always serves itself. */
char *tc_recording_file_url(const TcRecording *recording, const char *root, const char *ending);

/* Writes KEY.chapters.json, whose links follow the base URL and the pages that are listed. */
bool tc_recording_write_chapters(const TcRecording *recording, const TcPublication *publication,
                                 GError **error);

/* Deletes our audio that tc_recordings_load does not give, adding the episodes to `*retired`, and
 * brings the chapters of the rest up to date. */
bool tc_recordings_retire(const TcPublication *publication, size_t *retired, GError **error);

/* The folder in the cache where engines work. Nothing in it outlasts a run. The caller frees it. */
char *tc_recording_scratch(const TcConfig *config);
/* Deletes that folder and any staged file, which a killed process may have left. */
bool tc_recordings_tidy(const TcConfig *config, GError **error);
