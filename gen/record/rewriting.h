/* Is it written again? A file of the record is written once, but for the cases here. `entry` is
 * NULL for a page that has no file. */
#pragma once
#include "base/config.h"
#include "record/entry.h"

/* Whether --rewrite asks for this page. */
bool tc_rewrite_is_asked(const TcEntry *entry, const TcConfig *config);

/* Whether the page is unedited, and would lose nothing by being written with `still_lacks`. */
bool tc_entry_may_grow(const TcEntry *entry, TcLacks still_lacks);

/* Whether the page is to be written now, given what it would then lack. It is if it is absent, or
 * is unedited and a draft or barred; or if it may grow, and lacks more than that, is outdated or
 * is asked for. Says which pages --rewrite spares, so ask once for each. */
bool tc_entry_is_written(const TcEntry *entry, const TcConfig *config, TcLacks still_lacks);

/* Whether fuller facts could still reach the page, and so are worth asking for. */
bool tc_entry_is_open(const TcEntry *entry, const TcConfig *config);
