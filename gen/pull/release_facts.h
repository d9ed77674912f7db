/* Reads all that the notes of some releases are made from. */
#pragma once
#include "pull/sides.h"
#include "pull/tags.h"
#include "record/release.h"

typedef struct {
    const char *const *paths; /* only changes to these; NULL for the series' folder, or for all */
    guint whole_diffs;        /* as tc_changes_gather takes them */
    guint compared;           /* the newest this many releases get their net difference */
    bool ask_forge;
    bool finds_own_notes;
    bool is_brief; /* of a whole changelog: releases are compared only while they are small */
} TcReleaseDetail;

/* Fills these TcReleases of `series`, which know their ends. */
bool tc_releases_read(TcSides *sides, const TcSeries *series, GPtrArray *releases,
                      TcReleaseDetail detail, GError **error);
