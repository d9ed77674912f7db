/* Holds a model's sentence to the evidence that it cites. It compares words, and understands
 * nothing: docs/model.md says what gets past it. */
#pragma once
#include "model/english.h"

#define TC_MAX_SENTENCE_BYTES 400

/* Why `sentence` must be dropped, or NULL if it may stand. `evidence` is the pieces that it cites,
 * one to a line. Both are clean text. The name `project` needs no evidence. The caller frees the
 * result. */
char *tc_check_sentence(const TcEnglish *english, const char *project, const char *sentence,
                        const char *evidence);

/* The phrase with which `text` gives a model orders, or NULL. The caller frees it. */
char *tc_check_orders(const TcEnglish *english, const char *text);

/* Whether `sentence` opens with a word such as "it", which stands for something said before. */
bool tc_check_points_back(const TcEnglish *english, const char *sentence);

/* Why `sentence` is no fit retelling of a commit's title, or NULL. The caller frees it. */
char *tc_check_against_title(const TcEnglish *english, const char *sentence, const char *title);

/* Whether `sentence` says nothing that `earlier` has not said. */
bool tc_check_repeats(const TcEnglish *english, const char *sentence, const char *earlier);
