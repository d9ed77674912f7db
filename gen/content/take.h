/* The files that speak leaves in site/audio/ for one episode. KEY.json describes the others, so
 * what was spoken is known without the cache. It is written first and deleted last, which is how a
 * run that was killed still knows its own files. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define TC_AUDIO_FOLDER "audio"
#define TC_AUDIO_SIDECAR ".json"
#define TC_AUDIO_MP3 ".mp3"
#define TC_AUDIO_TRANSCRIPT ".vtt"
#define TC_AUDIO_CHAPTERS ".chapters.json"
/* All four, the sidecar first, and then NULL. */
extern const char *const tc_audio_endings[];

/* Stands near the start of each MP3, followed by its take's `stamp`. */
#define TC_TAKE_MARK "trunkcast take "

typedef struct {
    gint64 start_ms, end_ms;
} TcTimeSpan;

typedef struct {
    char *script; /* tc_script_hash */
    char *sound;  /* a hash of the spoken words and the voices: equal sounds need no engine */
    char *stamp;  /* a hash of all that is in the MP3 */
    char *inputs; /* a hash of the script and settings: while it holds, there is nothing to do */
    char *title;  /* as the MP3's tag has it */
    gint64 bytes, tag_bytes, duration_ms;
    GArray *cues;   /* TcTimeSpan, one for each sentence */
    GArray *blocks; /* TcTimeSpan, one for each TcScriptBlock */
} TcTake;

TcTake *tc_take_new(void);
void tc_take_free(TcTake *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcTake, tc_take_free)

/* The path of the episode's file with this `ending`. The caller frees it. */
char *tc_take_path(const char *site_folder, const char *key, const char *ending);

/* NULL unless KEY.json is there and KEY.mp3 is the whole file that it describes. */
TcTake *tc_take_load(const char *site_folder, const char *key);
bool tc_take_save(const TcTake *take, const char *site_folder, const char *key, GError **error);

/* Whether trunkcast wrote the files of `key`, whole or not. */
bool tc_take_is_ours(const char *site_folder, const char *key);
bool tc_take_remove(const char *site_folder, const char *key, GError **error);

/* The keys whose files are ours. The caller unrefs the array. */
GPtrArray *tc_takes_list(const char *site_folder, GError **error);

/* Deletes the staged files that a killed run left. */
bool tc_takes_unstage(const char *site_folder, GError **error);
