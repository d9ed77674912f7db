/* The editor: facts in, judgements out, and no I/O. Threads may share it. */
#pragma once
#include "classify/areas.h"
#include "message/conventions.h"
#include "profile/glossary.h"
#include "record/story.h"

typedef struct TcEditor TcEditor;

/* `recorded_areas` is content/areas.json, or NULL. */
TcEditor *tc_editor_new(const TcProfile *profile, const cJSON *recorded_areas, GError **error);
void tc_editor_free(TcEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcEditor, tc_editor_free)

/* Tags that only repeat the project's name, as in "[Name][parser]", are then no scope. The `forge`
 * decides which numbers are pull requests'. Call it before threads share the editor. */
void tc_editor_name_project(TcEditor *editor, const char *name, TcForgeKind forge);

TcAreas *tc_editor_areas(const TcEditor *editor);
const TcGlossary *tc_editor_glossary(const TcEditor *editor);
const TcConventions *tc_editor_conventions(const TcEditor *editor);

/* A commit's story and the matter of its deep dive. editor/dive.h opens it. */
typedef struct TcDive TcDive;

/* Borrows `commit`, which may lack patches, counts or files. `reasons` (see base/reasons.h) may be
 * NULL. The story's links hold only what the message gives (a hash that may be short, a number, a
 * title): the caller completes them before asking for the view. */
TcDive *tc_editor_read(const TcEditor *editor, const TcCommit *commit, GPtrArray *reasons);
void tc_dive_free(TcDive *dive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcDive, tc_dive_free)

TcStory *tc_dive_story(const TcDive *dive);

/* Only the story, as cheaply as it can be had. The caller frees it. */
TcStory *tc_editor_story(const TcEditor *editor, const TcCommit *commit);

/* Only the story's title, without reading the diff. The caller frees it. */
char *tc_editor_title(const TcEditor *editor, const TcCommit *commit);
