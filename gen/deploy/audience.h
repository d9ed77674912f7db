/* Who could read the site, as against who can read its repository. */
#pragma once
#include "content/publication.h"

/* Fails if the repository is private and the Pages of `remote` are not known to be, unless
 * `[deploy] public` allows that. When the forge does not answer, only a site that `is_live` goes
 * on.
 */
bool tc_audience_check(const TcPublication *publication, const char *remote, bool is_live,
                       GError **error);
