/* Which pairs of neighbouring words a diff brings and which it takes away. Pairs survive a move, a
 * new indent and new line ends, so they tell new text from text that only looks new. */
#pragma once
#include <glib.h>

typedef struct TcWordPairs TcWordPairs;

TcWordPairs *tc_word_pairs_new(void);
void tc_word_pairs_free(TcWordPairs *pairs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcWordPairs, tc_word_pairs_free)

/* Borrows `patch`, and reads it only once a share is asked for. */
void tc_word_pairs_add(TcWordPairs *pairs, const char *patch);

/* The share, from 0 to 1, of the pairs in `text` that only the new side has.
 * Appends the words that stand between two such pairs to `words`, if given. */
double tc_word_pairs_share(TcWordPairs *pairs, const char *text, GString *words);
