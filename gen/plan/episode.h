/* Plans an episode: which of its stories are told, where, and in which of their authors' words.
 * Every story is told once or else counted. */
#pragma once
#include "plan/news.h"
#include "plan/passage.h"
#include "record/reverts.h"

/* Further reverts are told by their titles alone. */
#define TC_EXPLAINED_REVERTS 3

/* A story as it is told. */
typedef struct {
    TcStory *story;
    TcNeed need;
    char *name;             /* of the work that it shares with its companions, or NULL */
    GPtrArray *companions;  /* TcStory, best first: the rest of that work, or what it reverts */
    TcPassage passage;      /* at most a sentence for a story that is told in one line */
    TcPassage second;       /* of the first companion, if users must know of that too */
    const TcRevert *revert; /* in `reverts` only */
} TcSegment;

typedef struct {
    const TcPlanRules *rules;
    const GPtrArray *stories; /* all of them, oldest first */
    TcStory *lead;
    /* TcSegments, in the order of the show. The lead opens the first that is not empty, unless all
     * is routine. */
    GPtrArray *warnings; /* before you update */
    GPtrArray *features; /* a chapter each */
    GPtrArray *briefs;
    GPtrArray *backstage;  /* explained work that users will not notice */
    GPtrArray *shout_outs; /* first commits */
    GPtrArray *reverts;
    GPtrArray *told;      /* TcStory, in the order of the show */
    GPtrArray *remainder; /* TcStory, best first */
    GPtrArray *undoings;  /* TcRevert: every one, told or not */
    size_t words;         /* roughly, of the segments */
} TcEpisode;

/* Borrows `stories`, of which there is at least one. A weekly show is longer. */
TcEpisode *tc_episode_plan(const TcPlanRules *rules, const GPtrArray *stories, bool weekly);
void tc_episode_free(TcEpisode *episode);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcEpisode, tc_episode_free)

/* Whether it has something that users must know, or about three minutes to tell. */
bool tc_episode_is_worth_airing(const TcEpisode *episode);
