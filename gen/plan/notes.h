/* The plan of a release's notes. */
#pragma once
#include "base/version.h"
#include "classify/areas.h"
#include "plan/mention.h"

/* The view of text/release.md, but for the release's name and date. Both lists are of TcStories,
 * oldest first; `backports` were announced by another release. */
cJSON *tc_notes_view(const GPtrArray *stories, const GPtrArray *backports, const TcAreas *areas,
                     const char *project, const TcLinker *linker);

/* The step in version that these changes call for. False if they change nothing. */
bool tc_notes_step(const GPtrArray *stories, TcVersionStep *step);
