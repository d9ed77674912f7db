/* A table of phrases, all found in one pass over a text's words, in time that does not grow with
 * their number. docs/triage-rules.md gives their syntax. Threads may share a table nobody adds to.
 */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct TcPhrasebook TcPhrasebook;

typedef struct {
    const char *start;
    guint length;
    guint id; /* in the table's vocabulary; 0 for a word that no phrase uses */
} TcWord;

/* The ids of the edge of a sentence, and of a version number. */
enum { TC_WORD_SENTENCE = 1, TC_WORD_VERSION };

TcPhrasebook *tc_phrasebook_new(void);
void tc_phrasebook_free(TcPhrasebook *phrases);

/* Adds `choices` ("a|b") to the list that phrases call $name. */
void tc_phrasebook_define(TcPhrasebook *phrases, const char *name, const char *choices);

/* `meaning` is borrowed, and is handed back with each match. */
bool tc_phrasebook_add(TcPhrasebook *phrases, const char *phrase, const void *meaning,
                       GError **error);

/* Appends the TcWords of one line, which they point into. The first and the last
 * are TC_WORD_SENTENCE. */
void tc_phrasebook_split(const TcPhrasebook *phrases, const char *start, const char *end,
                         GArray *words);

typedef struct {
    const void *meaning;
    const TcWord *end;           /* the word after its last */
    const TcWord *gap, *gap_end; /* the words that its last `*` stands for; both NULL without one */
} TcPhrasebookMatch;

/* Replaces `matches` with the TcPhrasebookMatches that begin at `word` and stop by `end`. */
void tc_phrasebook_match(const TcPhrasebook *phrases, const TcWord *word, const TcWord *end,
                         GArray *matches);
