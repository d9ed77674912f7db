/* The text that people read in a file's hunks, with blank lines between its passages. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Whether a file of this name is written in prose. */
bool tc_is_prose_file(const char *path);

/* Whether a line of the file, which ends at a line feed, holds a comment or nothing. */
bool tc_line_is_comment(const char *path, const char *line);

/* The comments of source, or the prose of a manual, in `patch` as it was (`sign` is '-') or is
 * ('+'). A comment that a hunk's edge may have cut is left out. The caller frees it. */
char *tc_patch_words(const char *path, const char *patch, char sign);
