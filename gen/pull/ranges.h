/* Which changes each release holds. Ancestry decides, and never a date: a release takes the trunk's
 * commits that it is the first to reach, and those of its own branch. */
#pragma once
#include "pull/tags.h"
#include "record/release.h"

/* A TcRelease for each of the TcTags that shares history with the trunk, ancestors first, and last
 * one for what is not released. Only their hashes are known so far, and no merge is unfolded in
 * those from before the time `since`. */
GPtrArray *tc_ranges_of_tags(TcSource *source, const GPtrArray *tags, gint64 since, GError **error);

/* What `end` holds and `start` (which may be NULL) does not. A TcTag here may be any commit. */
TcRelease *tc_range_between(TcSource *source, const TcTag *start, const TcTag *end, GError **error);
