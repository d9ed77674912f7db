/* One part of the search index. It is a script, since a page opened from file:// may load those and
 * may not fetch JSON. static/rows.js names the fields. */
#pragma once
#include "site/site.h"

/* A TcMaker: a row for each of the target's cards, newest first. */
bool tc_make_search_part(const TcSite *site, TcTarget *target, GString *out, GError **error);
