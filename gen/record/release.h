/* What pull learns of a release, or of any range of history. Lists are never NULL. */
#pragma once
#include "record/facts.h"

typedef struct {
    char *tag;      /* NULL for what is not released yet */
    char *version;  /* as a heading gives it: "8.17.0" for curl-8_17_0 */
    char *end;      /* where it ends, as the forge knows it: the tag, a branch or a hash */
    char *previous; /* likewise where it starts; NULL at the start of history */
    gint64 time;    /* the tag's, or its commit's */
    bool partial;   /* a shallow clone ends inside it */
    /* The hashes of its changes, oldest first. A cherry-pick is known by its original's. */
    GPtrArray *commits;
    GPtrArray *backports; /* the same for changes that a higher version announced first */
    GPtrArray *unfolded;  /* the merges among `commits` that are told by their parts, before them */
    GPtrArray *side_commits; /* TcCommit: the facts of those that are not on the trunk */
    GPtrArray *includes;     /* the tags of lower releases that its own branch merges */
    bool lacks_diff, lacks_github;
} TcRelease;

TcRelease *tc_release_new(void);
void tc_release_free(TcRelease *release);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcRelease, tc_release_free)

/* An empty array that owns its TcReleases. */
GPtrArray *tc_releases_new(void);
