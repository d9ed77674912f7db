/* The plan of a release's notes. */
#pragma once
#include "classify/areas.h"
#include "plan/entries.h"
#include "plan/mention.h"
#include "plan/rules.h"

typedef struct {
    const TcRelease *release;
    const GPtrArray *stories; /* TcStory: those that may be told, oldest first */
    const TcNoteEntries *entries;
    const char *own_notes; /* the release's, if they may be told */
    TcNotesStyle style;
    const TcAreas *areas;
    const TcPlanRules *rules;
    const char *project;
    const TcLinker *linker;
} TcNotesSetting;

/* The view of text/release.md, but for the release's name and date. */
cJSON *tc_notes_view(const TcNotesSetting *notes);
