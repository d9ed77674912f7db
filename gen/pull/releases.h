/* Releases, for the record and for `trunkcast changelog`. */
#pragma once
#include "pull/days.h"
#include "record/release.h"

/* For a URL: fetches the release tags, and the history that the releases of `days` cover. Call it
 * before any facts are gathered, since it may index the trunk again. */
bool tc_source_reach_releases(TcSource *source, TcDays days, GError **error);

/* Stores the releases that were tagged in these days, with the facts of their whole ranges. Call it
 * once the trunk is stored. */
bool tc_source_releases(TcSource *source, TcDay since, TcDay until, GError **error);

typedef struct {
    const char *range;  /* "A..B", "A..", "..B" or a release's tag; NULL for every release */
    const char *folder; /* only changes below this path; may be NULL */
    /* Without `range`: removes from the TcReleases (ancestors first, the unreleased last) those
     * that are not wanted, before their commits are read. May be NULL. */
    void (*choose)(GPtrArray *releases, void *data);
    void *data;
} TcChangelogQuery;

/* The TcReleases asked for, ancestors first. The facts of their commits that have no page are in
 * the store. It writes no file, and fills `show` in memory only. */
GPtrArray *tc_pull_changelog(TcPublication *publication, TcStore *store,
                             const TcChangelogQuery *query, GError **error);
