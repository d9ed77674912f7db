/* One story's part of an episode's view. The caller owns each view. */
#pragma once
#include "editor/editor.h"
#include "plan/episode.h"
#include "plan/shipped.h"
#include "template/templates.h"

/* Where an episode stands among the others. */
typedef struct {
    TcDay first, last; /* the days that it is for */
    TcDay previous;    /* that of the episode before it, or TC_NO_DAY if unknown */
    bool weekly;
    bool gathers;              /* it waited for news, and so is of all the days since the last */
    const GPtrArray *releases; /* TcShipped: those that it announces */
    const GPtrArray *recent_terms; /* char: explained within a week of it */
} TcEpisodeSetting;

/* An episode, and what its host has said so far. */
typedef struct {
    const TcEpisode *episode;
    const TcEpisodeSetting *setting;
    const TcEditor *editor;
    const TcTemplates *templates;
    GPtrArray *terms, *mentions, *welcomed; /* of borrowed text */
    const char *last_author, *last_scope;
    bool has_release;
} TcViewer;

/* The links of an episode, every one of whose commits has a page. */
extern const TcLinker tc_episode_links;

/* As the host names it. */
cJSON *tc_story_view(const TcViewer *viewer, const TcStory *story);

/* As the host tells it. Ask for these in the order of the show. */
cJSON *tc_line_view(TcViewer *viewer, const TcSegment *segment);
cJSON *tc_chapter_view(TcViewer *viewer, const TcSegment *segment);
cJSON *tc_revert_view(TcViewer *viewer, const TcSegment *segment);

/* A day as the host would place it, speaking of the episode's last day. */
cJSON *tc_when_view(const TcViewer *viewer, TcDay day);
