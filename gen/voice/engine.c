#include "voice/engine.h"
#include <string.h>

/* The defaults were chosen by word error rate: see docs/quality.md. */
#define DEFAULT_RATE 150
#define ESPEAK_VOICE "en-gb-x-rp"
#define ESPEAK_QUOTE_VARIANT "f5"
#define ESPEAK_OTHER_VARIANT "m3"
#define PIPER_VOICE "en_US-ljspeech-medium"
#define PIPER_QUOTE_VOICE "en_US-john-medium"

/* The same language in another variant. */
static char *espeak_quote_voice(const char *voice)
{
    bool taken = g_str_has_suffix(voice, "+" ESPEAK_QUOTE_VARIANT);
    return g_strdup_printf("%.*s+%s", (int)strcspn(voice, "+"), voice,
                           taken ? ESPEAK_OTHER_VARIANT : ESPEAK_QUOTE_VARIANT);
}

TcEngine *tc_engine_new(const TcConfig *config)
{
    TcEngine *engine = g_new0(TcEngine, 1);
    const char *voice = config->podcast.voice;
    g_autofree char *quote_voice = NULL;
    engine->name = config->podcast.engine;
    if (g_str_equal(engine->name, "piper")) {
        engine->speak = tc_piper_speak;
        quote_voice = g_strdup(voice ? voice : PIPER_QUOTE_VOICE);
        voice = voice ? voice : PIPER_VOICE;
    } else if (g_str_equal(engine->name, "command")) {
        engine->speak = tc_program_speak;
        quote_voice = g_strdup(voice);
    } else {
        engine->speak = tc_espeak_speak;
        voice = voice ? voice : ESPEAK_VOICE;
        quote_voice = espeak_quote_voice(voice);
    }
    engine->rate = config->podcast.rate > 0 ? config->podcast.rate : DEFAULT_RATE;
    engine->voices[0] = g_strdup(voice);
    engine->voices[1] =
        g_strdup(config->podcast.quote_voice ? config->podcast.quote_voice : quote_voice);

    const char *command = engine->speak == tc_espeak_speak ? NULL : config->podcast.command;
    engine->stamp = g_strdup_printf("%s\n%s\n%s\n%s\n%d", engine->name, command ? command : "",
                                    voice ? voice : "", engine->voices[1] ? engine->voices[1] : "",
                                    engine->rate);
    return engine;
}

void tc_engine_free(TcEngine *engine)
{
    if (!engine)
        return;
    g_free(engine->voices[0]);
    g_free(engine->voices[1]);
    g_free(engine->stamp);
    g_free(engine);
}
