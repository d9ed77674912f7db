/* Turns a query's marks into definitions: what holds what, their text, their docs and numbers, and
 * which of them an error has touched. */
#pragma once
#include "code/marks.h"

/* Fills an empty outline, whose `top` exists. It sorts the TcTraitNotes. */
void tc_outline_build(TcOutline *outline, const GString *text, const GArray *marks, GArray *notes,
                      bool with_docs);
