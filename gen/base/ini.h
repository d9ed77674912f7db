/* INI text, as trunkcast.ini and profiles are written. Comments take a whole line; `#`, `;`, quotes
 * and backslashes in a value are literal. `:` ends a key as `=` does, so patterns go in values. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Returns false, with `error` set, to stop. `section` is "" before the first one. */
typedef bool (*TcIniVisitor)(const char *section, const char *key, const char *value, void *data,
                             GError **error);

/* Visits each key of `text` in order. Any error becomes a TC_ERROR_USAGE that begins
 * "NAME:LINE: ". */
bool tc_ini_parse(const char *text, const char *name, TcIniVisitor visit, void *data,
                  GError **error);

/* Whether libinih may have cut this name short: it stops at the first "]", or after 49 bytes. */
bool tc_ini_section_is_cut(const char *section);
/* For a key that is the user's own word, with a value of words: fails if `value` holds the rest of
 * a key that had a `:` or `=` in it. */
bool tc_ini_check_key(const char *key, const char *value, GError **error);

/* Values, for visitors. People put quotes around them and comments after them, which is understood
 * wherever neither could be meant. The caller frees what is returned. */

/* `value` without those. A comment starts at a lone `#` or `;`, or at one after two spaces. */
char *tc_ini_bare(const char *value);
/* A flag is true, yes, on or 1, or an opposite, in any letter case. */
bool tc_ini_flag(const char *value, bool *flag, GError **error);
bool tc_ini_int(const char *value, int min, int max, int *number, GError **error);
/* The trimmed, non-empty items of a comma-separated value. */
GStrv tc_ini_list(const char *value);
/* The same where a lone `#` is a word, so that a comment must follow two spaces. */
GStrv tc_ini_phrases(const char *value);
/* A regular expression could mean its quotes or its `#`, so one that has them is refused. */
GRegex *tc_ini_pattern(const char *value, GRegexCompileFlags flags, GError **error);
