/* A range's interface changes as Markdown, through text/api.md. */
#pragma once
#include "code/code.h"
#include "content/publication.h"

/* `from` may be NULL. The caller frees the text. */
char *tc_write_api(const TcPublication *publication, const TcComparison *comparison,
                   const char *from, const char *to, GError **error);
