/* Release pages, and the same notes for a changelog. */
#pragma once
#include "plan/entries.h"
#include "writer/writer.h"

/* Writes a page for each release that pull stored, and takes away those that were withdrawn. Call
 * it after the commits' pages. */
bool tc_write_releases(TcWriter *writer, GError **error);

/* A release with its stories read and sorted. It borrows the release. */
typedef struct {
    const TcRelease *release;
    TcNotesStyle style;
    const TcPlanRules *rules;
    GPtrArray *stories; /* TcStory: those that may be told */
    TcNoteEntries *entries;
} TcReleaseDraft;

TcReleaseDraft *tc_writer_draft_release(TcWriter *writer, const TcRelease *release,
                                        TcNotesStyle style, GError **error);
void tc_release_draft_free(TcReleaseDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcReleaseDraft, tc_release_draft_free)

/* The front matter that its page has, or would have, less title and dek. */
cJSON *tc_release_front(const TcReleaseDraft *draft, GTimeZone *zone);

/* The view of text/changelog-release.md, with absolute links. With `use_page`, what a person wrote
 * on the release's page stands for the notes. */
cJSON *tc_writer_release(TcWriter *writer, const TcReleaseDraft *draft, bool use_page,
                         GError **error);
