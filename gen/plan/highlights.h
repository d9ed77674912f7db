/* What users would choose from a release, and what others tell of it. */
#pragma once
#include "plan/entries.h"
#include "plan/rules.h"
#include "record/announcement.h"

/* The TcNoteEntries (borrowed) that open the notes. A short list is its own summary and has none,
 * unless they are wanted `anyway`. */
GPtrArray *tc_highlights_choose(const TcPlanRules *rules, const TcNoteEntries *entries,
                                bool anyway);

/* `own_notes` may be NULL. */
TcAnnouncement *tc_announce(const TcPlanRules *rules, const TcRelease *release,
                            const TcNoteEntries *entries, const char *own_notes);
