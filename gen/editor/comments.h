/* The text that people read in a file's hunks, with blank lines between its passages. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Whether a file of this name is written in prose. */
bool tc_is_prose_file(const char *path);

/* Whether a line of the file, which ends at a line feed, holds a comment or nothing. */
bool tc_line_is_comment(const char *path, const char *line);

/* How many of the changed lines are no comment. */
int tc_patch_code_lines(const char *path, const char *patch);

/* The comments of source on the new side of `patch`, but for one that a hunk's edge may have cut.
 * Of prose, the paragraphs and items that have an added line, or with `only_whole` no other. The
 * caller frees it. */
char *tc_patch_words(const char *path, const char *patch, bool only_whole);
