/* Definitions that open with a keyword and end where their indentation does: all that is seen of a
 * language without a parser, and where to point the parser in Python. */
#pragma once
#include "record/texts.h"
#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;                  /* after those of the types that hold it */
    guint first_line, last_line; /* from 1 */
    const char *start, *end;     /* of those lines */
    size_t indent;
    bool is_type;
} TcHead;

/* Whether the file is in such a language. */
bool tc_heads_can_read(const char *path);

/* The TcHeads of a file, in order. None stands in a comment, a string or a function. */
GArray *tc_heads_find(const char *path, TcText text);

/* Whether the line that starts at `line` is outside every comment and string of `text`. */
bool tc_line_is_code(const char *path, TcText text, const char *line);
