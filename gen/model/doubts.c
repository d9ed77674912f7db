#include "model/doubts.h"
#include "base/error.h"
#include "base/ini.h"

#define MAX_WEIGHT 1000

bool tc_weights_set(TcDoubtWeights *weights, const char *key, const char *value, GError **error)
{
    /* In the order of TcSign. */
    static const char *const keys[] = {"few_words",      "new_phrase",  "moved_extent",
                                       "added_denial",   "lost_denial", "lost_removal",
                                       "moved_denial",   "prefix",      "opposite",
                                       "lost_qualifier", "role",        "reversal",
                                       "exchange",       "stand_in",    "rival",
                                       "graft",          "subject",     "blend",
                                       "strangers",      "omission",    "wrong_cause",
                                       "loose_cause",    NULL};
    G_STATIC_ASSERT(G_N_ELEMENTS(keys) == TC_SIGN_COUNT + 1);
    if (g_ascii_strcasecmp(key, "limit") == 0)
        return tc_ini_int(value, 1, MAX_WEIGHT, &weights->limit, error);
    for (int sign = 0; sign < TC_SIGN_COUNT; sign++)
        if (g_ascii_strcasecmp(key, keys[sign]) == 0)
            return tc_ini_int(value, 0, MAX_WEIGHT, &weights->of_sign[sign], error);
    g_autofree char *known = g_strjoinv(", ", (char **)keys);
    return tc_fail_usage(error, "unknown key \"%s\": [doubts] has %s and limit", key, known);
}

void tc_doubts_clear(TcDoubts *doubts)
{
    for (int sign = 0; sign < TC_SIGN_COUNT; sign++)
        g_free(doubts->reasons[sign]);
}

void tc_doubts_raise(TcDoubts *doubts, TcSign sign, double strength, const char *format, ...)
{
    strength = MIN(strength, 1);
    if (strength <= doubts->strengths[sign])
        return;
    doubts->strengths[sign] = strength;
    g_free(doubts->reasons[sign]);
    va_list arguments;
    va_start(arguments, format);
    doubts->reasons[sign] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

char *tc_doubts_weigh(const TcDoubts *doubts, const TcDoubtWeights *weights)
{
    const char *reason = NULL;
    double heaviest = 0;
    double sum = 0;
    for (int sign = 0; sign < TC_SIGN_COUNT; sign++) {
        double weight = doubts->strengths[sign] * weights->of_sign[sign];
        sum += weight;
        if (weight > heaviest) {
            /* Every sentence shows this one, so any other is the better reason. */
            heaviest = sign == TC_SIGN_FEW_WORDS ? 0 : weight;
            reason = doubts->reasons[sign];
        }
    }
    return sum >= weights->limit ? g_strdup(reason) : NULL;
}
