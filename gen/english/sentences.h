/* Where sentences end. Time is linear in the length of the text. */
#pragma once
#include "english/phrases.h"

/* The end of the first sentence of `text`, which is one line. Code spans and asides in brackets
 * end none. Text as people type it needs their `abbreviations` ("e.g."), and its next sentence must
 * open with a capital or a name. Without them, as for a script, short forms are known by their
 * shape, and anything but a small letter opens a sentence. */
const char *tc_sentence_end(const TcPhrases *abbreviations, const char *text);
