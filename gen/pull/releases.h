/* The releases of a publication's days. */
#pragma once
#include "pull/days.h"
#include "record/release.h"

/* For a URL: fetches the release tags, and the history that the releases of `days` cover. Call it
 * before any facts are gathered, since it may index the trunk again. */
bool tc_source_reach_releases(TcSource *source, TcDays days, GError **error);

/* Stores the releases that were tagged in these days, with the facts of their whole ranges. Call it
 * once the trunk is stored. */
bool tc_source_releases(TcSource *source, TcDay since, TcDay until, GError **error);
