/* Turns a query's marks into definitions: what holds what, their text, their docs and numbers, and
 * which of them an error has touched. */
#pragma once
#include "code/marks.h"

/* Fills an empty outline, whose `top` exists. `deprecated` has an offset (guint) in each definition
 * that is, besides those that the marks show. */
void tc_outline_build(TcOutline *outline, const GString *text, const GArray *marks,
                      const GArray *deprecated, bool with_docs);
