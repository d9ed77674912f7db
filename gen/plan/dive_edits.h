/* The part of a deep dive's view that sets old lines beside new ones. */
#pragma once
#include "editor/edits.h"
#include "plan/dive_markup.h"

/* Returns whether there was anything to tell. Details are told only where the author wrote nothing,
 * in the message or (`has_quotes`) in the diff. */
bool tc_view_add_edits(const TcDivePage *page, const TcEdits *edits, bool has_quotes);

/* Whether the diff puts the name of `added` where that of `removed` stood. */
bool tc_edits_rename(const TcEdits *edits, const TcSymbol *removed, const TcSymbol *added);
