/* Stories as reports, digests and release notes name them. docs/variables.md lists the views. */
#pragma once
#include "base/forge.h"
#include "record/reverts.h"
#include "record/story.h"

/* Where a mention leads: to the commit's deep dive if there is one, else to the forge. */
typedef struct {
    const TcForge *forge;
    const char *site; /* what precedes "commit/": "../", an address, or NULL for no deep dives */
    bool (*has_page)(const char *sha, void *data);
    void *data;
    const char *mark; /* of the repository whose own names it is given, or NULL */
    TcHome (*home_of)(const char *reference, void *data); /* NULL unless there are several */
} TcLinker;

/* The repository of a reference. Its forge is never NULL unless the linker's is. */
TcHome tc_linker_home(const TcLinker *linker, const char *reference);

/* {"sha", "short", "pr", "url"}: enough to cite a commit. The caller owns views. */
cJSON *tc_citation(const char *sha, int pr, const TcLinker *linker);

/* Sets `repo` and `pr_sign`, where there are several repositories. */
void tc_view_set_home(cJSON *view, TcHome home);
/* The citation, with the story's words and people. */
cJSON *tc_mention(const TcStory *story, const TcLinker *linker);

/* Whether the subject is the first sentence of the run, cut short. */
bool tc_story_subject_is_cut(const TcStory *story);
/* A mention with that whole sentence for its title. */
cJSON *tc_mention_in_full(const TcStory *story, const TcLinker *linker);

/* The first `most` TcUpdateNotices, each as text/update-notice.md takes it. */
cJSON *tc_notices_view(const GPtrArray *notices, guint most);

/* Makes `authors` the people whom a mention credits. */
void tc_mention_credit(cJSON *view, const GPtrArray *authors);

/* Whether `subject` opens with a word in small letters that names neither the project nor a file of
 * the change. */
bool tc_subject_takes_capital(const TcStory *story, const char *subject, const char *project);

/* Takes the scope out of a mention if `heading` (which may be NULL) already says as much. */
void tc_mention_under(cJSON *view, const char *heading);

/* {"count", "one"}, so that a template can choose the plural. */
cJSON *tc_count_view(guint count);

/* Sets such a count, or false for none. */
void tc_view_set_count(cJSON *view, const char *key, guint count);
/* Sets {"name": true}, since a template can test a name but not compare a value. */
void tc_view_set_choice(cJSON *view, const char *key, const char *name);

/* A TcGroupNamer: the kind of a TcStory, unless that is a guess. */
const char *tc_kind_group_of(const void *story, const void *unused);
/* A count for each of the `most` commonest kinds and one for the others, each with `is`. With a
 * `linker`, each has its mentions in `items`. */
cJSON *tc_kinds_view(const GPtrArray *stories, guint most, const TcLinker *linker);

/* Its merge note's first sentence, or else its title. The caller frees it. */
char *tc_story_summary(const TcStory *story);
/* Whether two say the same, as do the merges of one branch into two lines. */
bool tc_story_repeats(const TcStory *one, const TcStory *other);

/* Whether people must know of it before they update. */
bool tc_story_needs_notice(const TcStory *story);

/* The author's opening sentences but for the title's, whole, as far as they fit; or NULL. The
 * caller frees it. */
char *tc_story_opening(const TcStory *story, size_t max_words);
/* Likewise the words that best stand beside the title: why it matters, or else the opening. */
char *tc_story_blurb(const TcStory *story);

/* The best story first, for g_ptr_array_sort. */
int tc_story_compare_rank(gconstpointer a, gconstpointer b);

/* `stories` (borrowed) with the best first. The caller unrefs the array. */
GPtrArray *tc_stories_ranked(const GPtrArray *stories);

/* The distinct authors (borrowed) of `stories`, in alphabetical order. */
GPtrArray *tc_stories_people(const GPtrArray *stories);
/* The same, in the order of `stories`. */
GPtrArray *tc_stories_credited(const GPtrArray *stories);

/* A list of mentions, each with its `newcomer`: one for every first-time author in `stories`. */
cJSON *tc_newcomers_view(const GPtrArray *stories, const TcLinker *linker);

/* The revert's mention, with its `reason`, `targets` and `reland`. */
cJSON *tc_reverted_view(const TcRevert *taken, const TcLinker *linker);
