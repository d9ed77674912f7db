/* How the interface differs between two revisions, for `trunkcast api`. */
#pragma once
#include "code/code.h"
#include "pull/held_code.h"
#include "pull/scope.h"
#include "pull/source.h"
#include "record/release.h"

typedef struct {
    /* "A..B", "A..", "A...B" (from where they parted) or a release's tag; NULL for what is not
     * released yet. */
    const char *range;
    char **paths; /* only these files and folders; may be NULL */
    bool only_breaking;
} TcApiQuery;

typedef struct {
    char *from, *to;          /* as users know them; `from` is NULL at the start of history */
    TcComparison *comparison; /* masked, and with each change's commit */
    GPtrArray *held;          /* TcInterfaceChange: those of commits that are held back */
} TcApi;

/* It writes no file, and fills the publication's `show` in memory only. */
TcApi *tc_pull_api(TcPublication *publication, TcStore *store, const TcApiQuery *query,
                   GError **error);
void tc_api_free(TcApi *api);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcApi, tc_api_free)

/* Sets the `interface` and `unread` of a release that has a predecessor. Only breaks and
 * deprecations get their commits. */
bool tc_release_compare(TcSource *source, const TcHeldCode *held_code, TcScope scope,
                        TcRelease *release, GError **error);
