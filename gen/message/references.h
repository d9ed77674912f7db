/* The other commits and the issues that a message names. */
#pragma once
#include "message/message.h"
#include "record/story.h"

/* Gives `story`, whose `pr` and `authors` are set, its links, its series, the issues that it closes
 * and a revert's reason. Returns who asked a bot for the revert, or NULL; the caller frees it. */
char *tc_references_read(const TcConventions *conventions, const TcMessage *message,
                         TcForgeKind forge, TcStory *story, GPtrArray *reasons);

/* Gives `story` the issue of a title such as "Reopen the journal (fixes #12)". Returns the word
 * before the number, or NULL; the caller frees it. */
char *tc_title_issues_read(const TcConventions *conventions, const char *message, TcForgeKind forge,
                           TcStory *story);
