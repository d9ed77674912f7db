/* The tables of a message, and the measurements in them. */
#pragma once
#include "message/prose.h"
#include "record/story.h"

/* The cells of a row. A bar in a code span, or after a backslash, parts none. */
GPtrArray *tc_row_cells(const char *row);

/* Whether a row has a name, and another measure after than before; if so, in which columns. */
bool tc_row_compares(const TcConventions *conventions, const GPtrArray *headings,
                     const GPtrArray *cells, guint *old, guint *new);

/* Fills `measure` from the first table of the prose that opens with such a row, if one does. */
void tc_prose_measure(const TcConventions *conventions, const TcProse *prose, TcMeasure *measure);
