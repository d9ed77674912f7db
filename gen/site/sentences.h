/* Finds in a transcript's HTML where each spoken sentence begins. */
#pragma once
#include "content/recording.h"

/* `html`, one block, with each of the TcSentenceTimes that is spoken during `time` in a
 * <span class="sentence" data-start="SECONDS">. The caller frees it. */
char *tc_sentences_mark(const char *html, const GArray *sentences, const TcBlockTime *time);
