/* Signs that a sentence may be false. Most show in faithful sentences too, so it is their weighted
 * sum that decides. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* The keys of [doubts], where checker.ini explains and weighs them. */
typedef enum {
    TC_SIGN_FEW_WORDS, /* first, so that any other replaces it as the reason */
    TC_SIGN_NEW_PHRASE,
    TC_SIGN_MOVED_EXTENT,
    TC_SIGN_ADDED_DENIAL,
    TC_SIGN_LOST_DENIAL,
    TC_SIGN_LOST_REMOVAL,
    TC_SIGN_MOVED_DENIAL,
    TC_SIGN_PREFIX,
    TC_SIGN_OPPOSITE,
    TC_SIGN_LOST_QUALIFIER,
    TC_SIGN_ROLE,
    TC_SIGN_REVERSAL,
    TC_SIGN_EXCHANGE,
    TC_SIGN_STAND_IN,
    TC_SIGN_RIVAL,
    TC_SIGN_GRAFT,
    TC_SIGN_SUBJECT,
    TC_SIGN_BLEND,
    TC_SIGN_STRANGERS,
    TC_SIGN_OMISSION,
    TC_SIGN_WRONG_CAUSE,
    TC_SIGN_LOOSE_CAUSE,
    TC_SIGN_COUNT
} TcSign;

typedef struct {
    int limit; /* a sum that reaches it drops the sentence */
    int of_sign[TC_SIGN_COUNT];
} TcDoubtWeights;

/* Takes one line of [doubts]. */
bool tc_weights_set(TcDoubtWeights *weights, const char *key, const char *value, GError **error);

/* The strongest showing of each sign in one sentence. Starts as {0}. */
typedef struct {
    double strengths[TC_SIGN_COUNT]; /* from 0 to 1 */
    char *reasons[TC_SIGN_COUNT];
} TcDoubts;

void tc_doubts_clear(TcDoubts *doubts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcDoubts, tc_doubts_clear)

/* Notes a sign and its reason, unless it has shown as strongly before. A `strength` above 1 is 1,
 * and one of 0 or less is no sign. */
G_GNUC_PRINTF(4, 5)
void tc_doubts_raise(TcDoubts *doubts, TcSign sign, double strength, const char *format, ...);

/* The reason of the heaviest sign if the sum reaches the limit, or NULL. The caller frees it. */
char *tc_doubts_weigh(const TcDoubts *doubts, const TcDoubtWeights *weights);
