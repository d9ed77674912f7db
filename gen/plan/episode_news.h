/* What a story is to the show, and to the other stories of its day. */
#pragma once
#include "record/story.h"

/* Housekeeping, or a bot's upkeep: counted, and never told. */
bool tc_story_is_routine(const TcStory *story);
/* Breaking, or about security. */
bool tc_story_is_urgent(const TcStory *story);
/* Whether its author calls it breaking. */
bool tc_story_declares_break(const TcStory *story);
/* Whether it is about security, and its own words name a published vulnerability. */
bool tc_story_names_advisory(const TcStory *story);
/* A revert, but not of a revert. */
bool tc_story_takes_back(const TcStory *story);

/* Its area, or NULL if that is only where the rest goes. */
const char *tc_story_area(const TcStory *story);
/* How much its author explains. */
size_t tc_story_run_words(const TcStory *story);

/* Shared words never make a thread: only a series, a stated follow-up or the very same title. */
bool tc_stories_share_thread(const TcStory *one, const TcStory *other);

/* A key that is the same for one author's stories under one scope or, with none, in one area. NULL
 * if it has no author or place. The caller frees it. */
char *tc_story_neighbourhood(const TcStory *story);
