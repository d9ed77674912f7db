/* Lists the commits of a release. A merge is one entry, unless it brings in a whole line of
 * development: another release's branch, a `git pull` that swapped the parents, git-flow's develop,
 * a batch of backports. That is told by its parts. */
#pragma once
#include "pull/sides.h"
#include "pull/tags.h"
#include "record/release.h"

/* Fills the `commits`, `changes`, `includes` and `partial` of these TcReleases of `series`. */
bool tc_releases_unfold(TcSides *sides, const TcSeries *series, GPtrArray *releases,
                        GError **error);
