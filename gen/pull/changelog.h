/* The releases that `trunkcast changelog` is asked for. */
#pragma once
#include "content/publication.h"
#include "record/release.h"
#include "store/store.h"

typedef struct {
    const char *range;        /* "A..B", "A..", "..B" or a release's tag; NULL for every release */
    const char *const *paths; /* only changes to these; may be empty */
    const char *tag;          /* the name of what is not released yet, or NULL */
    bool every_series;
    bool for_next_version; /* what is not released starts at the last final version */
    bool finds_own_notes;
    /* Without `range`: removes from the releases (the unreleased is the last) those that are not
     * wanted, before their commits are read. */
    bool (*choose)(TcSeriesReleases *series, void *data, GError **error);
    void *data;
} TcChangelogQuery;

/* A TcSeriesReleases for each series that is meant. The facts of their commits are in the store. It
 * writes no file, and fills `show` in memory only. */
GPtrArray *tc_pull_changelog(TcPublication *publication, TcStore *store,
                             const TcChangelogQuery *query, GError **error);
