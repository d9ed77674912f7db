/* Turns what is written for a reader into words to say, by the profile's speech.ini. */
#pragma once
#include "profile/profile.h"

typedef struct TcSpeech TcSpeech;

TcSpeech *tc_speech_load(const TcProfile *profile, GError **error);
void tc_speech_free(TcSpeech *speech);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSpeech, tc_speech_free)

/* For a voice that is not English: words in any script are then left to it. An English voice would
 * spell out their code points, so a sentence that has them is not spoken. */
void tc_speech_allow_any_script(TcSpeech *speech);

/* Changes whenever a rule or a word does. */
const char *tc_speech_stamp(const TcSpeech *speech);

/* One clean sentence as words, or "" if it has none or cannot be said truly. Whatever the profile
 * says, the result holds only letters, marks, digits, single spaces and .,;:?!'- and neither "http"
 * nor a hash, so no engine can take it for markup or a command. The caller frees it. */
char *tc_speech_say(const TcSpeech *speech, const char *sentence);
