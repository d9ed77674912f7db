/* The speak stage of `make AUDIO=0`. Audio that another build made is still linked and retired. */
#include "base/error.h"
#include "base/notice.h"
#include "content/recording.h"
#include "voice/speak.h"

#define NO_AUDIO "this trunkcast was built with AUDIO=0, so it cannot speak"

bool tc_speak(TcPublication *publication, TcSpeakPause pause, TcSpeakSummary *summary,
              GError **error)
{
    (void)pause, (void)summary, (void)error;
    if (publication->config->podcast.enabled)
        tc_info(NO_AUDIO);
    return true;
}

bool tc_speak_retire(TcPublication *publication, TcSpeakSummary *summary, GError **error)
{
    return tc_recordings_retire(publication, &summary->retired, error);
}

char *tc_speak_text(const TcPublication *publication, GError **error)
{
    (void)publication;
    tc_fail(error, NO_AUDIO "; build it again without AUDIO=0");
    return NULL;
}
