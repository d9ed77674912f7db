/* What the remote holds: the pages branch, our last commit on it, and the audio. */
#pragma once
#include "content/publication.h"
#include "deploy/workshop.h"

/* Marks a commit as ours. It names the tree too, so a commit that somebody amended is not. */
#define TC_SITE_TRAILER "Trunkcast-Site"
#define TC_RECORD_TRAILER "Trunkcast-Record" /* its record's standing */
#define TC_FOLDER_TRAILER "Trunkcast-Folder"
/* Where --audio-apart keeps the MP3s. It is no branch, so no clone fetches it. */
#define TC_AUDIO_REF "refs/trunkcast/audio"

typedef struct {
    char *name;          /* on the remote */
    const char *copy;    /* its name in the workshop */
    char *commit, *tree; /* NULL if the remote lacks it */
} TcLiveRef;

typedef struct {
    const char *branch;
    char *prefix; /* `[deploy] folder` and a "/", or "" */
    TcLiveRef pages, audio;
    const char *empty_tree;
    char *standing; /* of our last commit; "" if it states none, and NULL if there is none */
    char *parent;   /* for the next commit, or NULL */
} TcLive;

/* Fills a zeroed `live`. Fails if the site's place there holds someone else's work. */
bool tc_live_fetch(TcLive *live, TcWorkshop *git, const TcPublication *publication, GError **error);
void tc_live_clear(TcLive *live);

/* "TREE:PATH", as git names a file of the live site. The caller frees it. */
char *tc_live_file(const TcLive *live, const char *path);

/* Brings back the audio of episodes that have none in site/. Render judges whether it still fits.
 */
bool tc_live_recover_audio(const TcLive *live, const TcWorkshop *git,
                           const TcPublication *publication, GError **error);
