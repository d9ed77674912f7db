/* What a release's notes list, and under which heading: what authors declared, joined with the net
 * difference between its two trees. */
#pragma once
#include "base/version.h"
#include "record/interface.h"
#include "record/release.h"
#include "record/story.h"

typedef enum {
    TC_PRESET_NONE,
    TC_PRESET_KEEPACHANGELOG,
    TC_PRESET_CONVENTIONAL, /* lists a break under its type too */
    TC_PRESET_GITHUB,
} TcPreset;

typedef struct {
    bool strict; /* only what is declared decides */
    TcPreset preset;
} TcNotesStyle;

/* One line of the notes. It borrows all that it points to, but its list. */
typedef struct {
    const TcStory *story;
    const TcDeclared *declared; /* or NULL */
    TcKind kind;
    const char *title;  /* in place of the story's, or NULL */
    GPtrArray *changes; /* TcInterfaceChange: the net ones that put it here */
    bool is_declared;   /* its author chose the heading */
    bool is_warning;    /* an undeclared break of binaries or behaviour */
    bool is_repeat;     /* the change has another entry, which is its first */
    bool leads;         /* a merge of a whole line that has a title of its own */
} TcNoteEntry;

typedef struct {
    GPtrArray *entries;    /* TcNoteEntry, oldest first */
    GPtrArray *unclaimed;  /* TcInterfaceChange: breaks and deprecations that no entry made */
    GPtrArray *undeclared; /* TcInterfaceChange: the breaks that decide no version */
    GHashTable *renamed;   /* a name that no release had, to the one that took its place */
    guint housekeeping, cancelled;
} TcNoteEntries;

/* `stories` are those of the release that may be told, oldest first. `edited` is the set of hashes
 * whose pages a person corrected, which outweighs all else. The result borrows from them. */
TcNoteEntries *tc_note_entries_new(const TcRelease *release, const GPtrArray *stories,
                                   GHashTable *edited, TcNotesStyle style);
void tc_note_entries_free(TcNoteEntries *entries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcNoteEntries, tc_note_entries_free)

/* The step in version that it calls for, from 1.0 on. */
TcVersionStep tc_note_entry_step(const TcNoteEntry *entry);

const char *tc_note_entry_title(const TcNoteEntry *entry);
/* Its author's breaking notes, where they belong under this heading; else NULL. */
const GPtrArray *tc_note_entry_notes(const TcNoteEntry *entry);

/* `text`, with each name that was changed before the release as it is now. The caller frees it. */
char *tc_with_final_names(const TcNoteEntries *entries, const char *text);

/* Whether `text`, which is about `story`, speaks of an addition by a name that the release lacks.
 */
bool tc_names_what_is_gone(const TcRelease *release, const TcStory *story, const char *text);
