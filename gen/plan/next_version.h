/* The version that follows a series' last. */
#pragma once
#include "base/version.h"
#include "plan/entries.h"

typedef struct {
    char *tag;
    bool is_new;        /* else nothing has changed, and `tag` is the last */
    GPtrArray *reasons; /* char: how it came about, a sentence each */
} TcNextVersion;

/* `entries` has the TcNoteEntries of each of the series' releases, of which the last is what is not
 * released. `pre` (such as "beta", or NULL) asks for a pre-release. */
TcNextVersion *tc_next_version(const TcSeriesReleases *series, const GPtrArray *entries,
                               const char *pre, GTimeZone *zone, GError **error);
void tc_next_version_free(TcNextVersion *next);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcNextVersion, tc_next_version_free)

/* The tag that has this version, or NULL. */
const char *tc_series_find_taken(const TcSeriesReleases *series, const TcVersion *version);
