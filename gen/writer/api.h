/* A range's interface changes as Markdown, through text/api.md. */
#pragma once
#include "code/code.h"
#include "content/publication.h"

/* `from` may be NULL; `only_breaking` says that the rest was left out. The caller frees the text.
 */
char *tc_write_api(const TcPublication *publication, const TcComparison *comparison,
                   const char *from, const char *to, bool only_breaking, GError **error);
