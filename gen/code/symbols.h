/* Which functions, types and tests a file's hunks are in. Only what lies around a hunk is parsed.
 */
#pragma once
#include "code/code.h"
#include "record/code_facts.h"
#include "record/texts.h"

typedef struct {
    TcCode *code;
    const TcFileTexts *file;
    const char *patch; /* its hunks */
    bool patch_is_cut;
    bool only_tests; /* and of those, only new ones */
    guint most;      /* places to parse, on each side */
} TcSymbolQuery;

/* A TcSymbol for each definition in which the hunks change code, or NULL for a language in which
 * none can be seen. They have no path, and their text is clean but not masked. `is_all` says
 * whether none was passed over. */
GPtrArray *tc_symbols_find(const TcSymbolQuery *query, bool *is_all);

/* Whether the hunks add (`sign` is '+') or delete ('-') a line with the last part of `name`. */
bool tc_patch_names(const char *patch, char sign, const char *name);
