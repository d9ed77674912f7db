/* What pull learns of a release, or of any range of history. Lists are never NULL. */
#pragma once
#include "record/declared.h"
#include "record/facts.h"

/* What a release knows of one of its commits. */
typedef struct {
    bool unfolded; /* a merge that is told by its parts, which come before it */
    bool foreign;  /* merged from a fork, whose pull request numbers are not this repository's */
    GPtrArray *branch;    /* char: the hashes that it merged and the predecessor lacks; or NULL */
    TcDeclared *declared; /* or NULL */
} TcChange;

typedef struct {
    char *tag;      /* NULL for what is not released yet */
    char *version;  /* as a heading gives it: "8.17.0" for curl-8_17_0 */
    char *package;  /* NULL for the project's own */
    char *end;      /* where it ends, as the forge knows it: the tag, a branch or a hash */
    char *previous; /* likewise where it starts; NULL at the start of its series */
    char *end_sha, *previous_sha;
    gint64 time, previous_time; /* a tag's, or its commit's */
    bool partial;               /* a shallow clone ends inside it */
    bool holds_back;            /* it has commits that may not be told */
    /* The hashes of all that its predecessor lacks, oldest first. A cherry-pick is known by its
     * original's. */
    GPtrArray *commits;
    GHashTable *changes;     /* a hash to its TcChange, where there is something to know */
    GPtrArray *side_commits; /* TcCommit: the facts of those that are not on the trunk */
    GPtrArray *includes;     /* the tags of other releases that it merges */
    char *own_notes;         /* what the project itself wrote of it, or NULL */
    char *own_notes_path;    /* where; NULL for the tag's message */
    GPtrArray *interface;    /* TcInterfaceChange: the net difference; NULL if none was taken */
    GPtrArray *unread;       /* char: the languages that it leaves out */
    bool lacks_diff, lacks_forge;
} TcRelease;

TcRelease *tc_release_new(void);
void tc_release_free(TcRelease *release);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcRelease, tc_release_free)

/* Never NULL: it is empty if nothing is known. */
const TcChange *tc_release_change(const TcRelease *release, const char *sha);
/* The same, to be filled in. */
TcChange *tc_release_edit_change(TcRelease *release, const char *sha);

/* An empty array that owns its TcReleases. */
GPtrArray *tc_releases_new(void);

/* Some releases of one series of versions, and what decides its next. */
typedef struct {
    char *folder;    /* its package's, or NULL */
    char *first_tag; /* what it would start with */
    char *candidate; /* the highest pre-release that the trunk holds, or NULL */
    bool candidate_is_tip;
    bool counts_months;  /* its last versions were named for their year and month */
    GPtrArray *tags;     /* char: every version that is taken */
    bool is_crate;       /* Cargo takes 0.7 to 0.8 for a break */
    GPtrArray *releases; /* TcRelease, oldest first */
} TcSeriesReleases;

void tc_series_releases_free(TcSeriesReleases *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcSeriesReleases, tc_series_releases_free)
