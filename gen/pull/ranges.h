/* Which changes each release holds: all that its predecessor lacks. Ancestry decides, and never a
 * date. */
#pragma once
#include "pull/sides.h"
#include "pull/tags.h"
#include "record/release.h"

/* A TcRelease for each release of `series` that belongs with the trunk, ancestors first, and last
 * one that ends at `tip`. They know their ends, and not yet their commits. With `tip_is_final`, the
 * last one starts at a final version, and takes in the pre-releases since. */
GPtrArray *tc_ranges_outline(TcSides *sides, const TcSeries *series, const TcTag *tip,
                             bool tip_is_final, GError **error);

/* The same for any two commits. `start` may be NULL. */
TcRelease *tc_range_outline(const TcSeries *series, const TcTag *start, const TcTag *end);

/* The trunk's tip under the name `tag`, or if that is NULL under its branch's. */
TcTag *tc_ranges_tip(const TcSource *source, const char *tag);
