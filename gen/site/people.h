/* The one name under which the site lists each person. */
#pragma once
#include "site/card.h"

/* A table from each spelling among the authors of `commits` (TcCards) to that name. `former_names`
 * is the show's, and may be NULL. The caller unrefs the table, which borrows from both. */
GHashTable *tc_people_names(const GPtrArray *commits, const cJSON *former_names);
