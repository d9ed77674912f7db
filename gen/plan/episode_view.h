/* A planned episode as the view of text/episode.md. docs/variables.md lists its names. */
#pragma once
#include "plan/episode_segment.h"

/* Its lists `terms` and `mentions` belong in the front matter too. The caller owns it. */
cJSON *tc_episode_view(const TcEpisode *episode, const TcEpisodeSetting *setting,
                       const TcEditor *editor, const TcTemplates *templates);
