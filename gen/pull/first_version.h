/* Where a series with no tag starts. */
#pragma once
#include "pull/tags.h"

/* The tag of its first release: 0.1.0, or the higher version in its manifest. Fails where there are
 * signs of earlier releases, whose tags the clone lacks or trunkcast cannot read. The caller frees
 * it. */
char *tc_series_first_tag(const TcSource *source, const TcSeries *series, GError **error);
