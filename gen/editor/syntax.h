/* What one line of a patch is, as far as that can be told without its file. A line ends at a line
 * feed or a NUL. */
#pragma once
#include "english/phrases.h"

/* The label of the test that the line opens with one of `calls`, as a shell harness does, or with
 * `it "..." do`. The caller frees it. */
char *tc_line_test_label(const TcPhrases *calls, const char *line);

bool tc_line_is_import(const char *line);
/* Whether it opens with a keyword that no definition does. */
bool tc_line_is_statement(const char *line);
bool tc_line_is_licence(const char *line);
/* Whether the line is blank, a comment, a lone bracket or an import. */
bool tc_line_is_trivial(const char *line);

/* The line of the new side that opens the block in which `line` of the patch stands, by their
 * indents; the hunk's "@@" line if that is further up; or NULL. */
const char *tc_patch_line_around(const char *patch, const char *line);

/* Whether `text` holds `name` with no letter, digit or "_" on either side. */
bool tc_text_has_name(const char *text, const char *name);
/* The same of the lines of `patch` that open with `sign`. */
bool tc_patch_has(const char *patch, char sign, const char *name);
