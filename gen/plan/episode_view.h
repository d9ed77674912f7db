/* A planned episode as the view of text/episode.md. docs/episodes.md lists its names. */
#pragma once
#include "editor/editor.h"
#include "plan/episode.h"
#include "template/templates.h"

/* Where an episode stands among the others. */
typedef struct {
    TcDay first, last; /* the days that it is for */
    TcDay previous;    /* that of the episode before it, or TC_NO_DAY if unknown */
    bool weekly;
    const GPtrArray *recent_terms; /* char: explained within a week of it */
} TcEpisodeSetting;

/* Its lists `terms` and `mentions` belong in the front matter too. The caller owns it. */
cJSON *tc_episode_view(const TcEpisode *episode, const TcEpisodeSetting *setting,
                       const TcEditor *editor, const TcTemplates *templates);
