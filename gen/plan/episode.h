/* Plans an episode: which of its stories are told, where, and in which of their authors' words.
 * Every story is told once or else counted. */
#pragma once
#include "plan/episode_news.h"
#include "plan/episode_passage.h"

/* Further reverts are told by their titles alone. */
#define TC_EXPLAINED_REVERTS 3

/* A story as it is told. */
typedef struct {
    TcStory *story;
    GPtrArray *companions; /* TcStory: the rest of its thread, or the work that it reverts */
    GPtrArray *neighbours; /* TcStory: more that its author did in the same place */
    TcPassage passage;
} TcSegment;

typedef struct {
    const TcPassageRules *rules;
    const GPtrArray *stories; /* all of them, oldest first */
    TcStory *lead;
    /* TcSegments, in the order of the show. The lead opens `warnings` or else `features`, unless
     * it is a revert or all is routine. */
    GPtrArray *warnings; /* before you update */
    GPtrArray *features; /* with a quotation, where there is one */
    GPtrArray *briefs;
    GPtrArray *backstage; /* explained work that users will not notice */
    GPtrArray *shout_outs, *reverts;
    GPtrArray *told;      /* TcStory, in the order of the show */
    GPtrArray *remainder; /* TcStory, best first */
} TcEpisode;

/* Borrows `stories`, of which there is at least one. A weekly show is longer. */
TcEpisode *tc_episode_plan(const TcPassageRules *rules, const GPtrArray *stories, bool weekly);
void tc_episode_free(TcEpisode *episode);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcEpisode, tc_episode_free)
