/* Is it reverted? What the reverts and relands among some commits do to the others. Lists are
 * oldest first, and the results borrow their items. */
#pragma once
#include "record/story.h"

/* A revert, and what became of the work. */
typedef struct {
    TcStory *revert;
    GPtrArray *targets; /* the TcStories of the list that it takes back whole */
    GPtrArray *trimmed; /* those that it takes back in part, and that still count as work */
    GPtrArray *earlier; /* its TcStoryLinks to work from before the list */
    TcStory *reland;    /* what undid the revert within the list, or NULL */
} TcRevert;

/* Whether `revert` takes back only a part of a commit that changed so many files. */
bool tc_revert_is_partial(const TcStory *revert, int target_files);

/* The TcReverts among `stories`. */
GPtrArray *tc_reverts_among(const GPtrArray *stories);

/* The stories that are left at the end: a change and its whole revert cancel, as do a revert and
 * its reland. A revert of earlier work, or of a part, is left. */
GPtrArray *tc_stories_standing(const GPtrArray *stories);

typedef enum { TC_STANDS, TC_PARTLY_REVERTED, TC_REVERTED } TcFate;

/* The fate of each of `stories` that does not stand, as a pointer, by hash. */
GHashTable *tc_stories_fates(const GPtrArray *stories);
/* The same for the TcEntries of commits. */
GHashTable *tc_entries_fates(const GPtrArray *entries);

static inline TcFate tc_fate_of(GHashTable *fates, const char *sha)
{
    return (TcFate)GPOINTER_TO_INT(g_hash_table_lookup(fates, sha));
}
