/* The rules that `redact --person` and `redact --text` add. */
#pragma once
#include "content/publication.h"

/* Each adds to the publication's rules, and to `unfound` a description of every new rule that
 * matches no page. */
bool tc_redact_person(TcPublication *publication, const char *name, GPtrArray *unfound,
                      GError **error);
/* The text comes on standard input, so that it stays out of the shell's history. */
bool tc_redact_input(TcPublication *publication, GPtrArray *unfound, GError **error);
