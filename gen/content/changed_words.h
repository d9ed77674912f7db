/* Marks the words in which two versions of a line of code differ. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Appends each as HTML. If they are alike enough to be read as one line that was changed, the words
 * that differ are in <mark>, and the result is true. Time is linear in their length. */
bool tc_changed_words_html(const char *before, const char *after, GString *before_html,
                           GString *after_html);
