/* Takes what is redacted out of content/, whether a file is closed, edited or a person's own. */
#pragma once
#include "content/publication.h"

typedef struct TcScrub TcScrub;

/* Removes the names and strings of the publication's rules, and the redacted commits that still
 * have a page. */
TcScrub *tc_scrub_new(TcPublication *publication, GError **error);
void tc_scrub_free(TcScrub *scrub);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcScrub, tc_scrub_free)

/* Adds the rules for a commit to the publication's, and has the scrub remove its page and each
 * passage that names or quotes it. Call it while the commit still has its page. */
bool tc_scrub_add_commit(TcScrub *scrub, const char *sha, GError **error);

/* An unedited page stays unedited. */
bool tc_scrub_run(TcScrub *scrub, GError **error);

/* Whether any page holds a name or string of `rules`. */
bool tc_scrub_would_find(TcPublication *publication, const TcRedactions *rules);
