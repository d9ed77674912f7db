/* Plain text: making it safe to keep, measuring and shortening it. Results are the caller's. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Valid UTF-8 with LF line ends and no BOM, terminal escape sequence, control character (but tab
 * and LF) or non-character. `length` is -1 for a string. All outside text passes through here. */
char *tc_text_clean(const char *bytes, gssize length);

/* The same for text that is valid UTF-8 already. Returns `text`. */
char *tc_text_clean_in_place(char *text);

/* Removes, in place, the marks that would reorder the text around it. Returns `text`. */
char *tc_text_drop_reordering(char *text);

/* `text` with tokens, private keys and passwords masked, and without e-mail addresses or marks that
 * reorder. Linear time. */
char *tc_text_mask(const char *text);

/* Outside text cleaned, masked and squeezed into one line. `length` is -1 for a string. */
char *tc_text_safe_line(const char *bytes, gssize length);

/* `text` if it has at most `max_chars` characters, else cut at a word and ended with "…". */
char *tc_text_shorten(const char *text, size_t max_chars);

/* `text` trimmed, with each run of white space made one space. */
char *tc_text_squeeze(const char *text);

size_t tc_text_count_words(const char *text);
/* Whether a backtick lacks its partner. */
bool tc_text_has_open_code(const char *text);

/* The start of the line after `line`, or the NUL that ends the text. */
const char *tc_text_next_line(const char *line);

/* Whether Windows keeps this file name for a device, as it does aux and con.html. */
bool tc_is_device_name(const char *name);

/* A name for a file, URL or anchor: lower-case ASCII, at most 80 bytes. It depends on `name` alone,
 * and distinct names get distinct slugs: a short hash follows unless `name` is its own slug. */
char *tc_text_slug(const char *name);

/* Whether `text` is NULL or "". */
static inline bool tc_text_is_empty(const char *text)
{
    return !text || !*text;
}

/* Whether they differ at most in letter case, spacing or how accents are encoded. `b` may be NULL.
 */
bool tc_text_same_name(const char *a, const char *b);

/* For sorting a GPtrArray of strings in byte order. */
int tc_text_compare_indirect(gconstpointer a, gconstpointer b);

/* Whether `strings` (an array of them, or NULL) holds `text`. */
bool tc_strings_contain(const GPtrArray *strings, const char *text);
