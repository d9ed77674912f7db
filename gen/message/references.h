/* The other commits and the issues that a message names. */
#pragma once
#include "message/message.h"
#include "record/story.h"

/* Gives `story`, whose `pr` and `authors` are set, its links, its series, the issues that it closes
 * and a revert's reason. Returns who asked a bot for the revert, or NULL; the caller frees it. */
char *tc_references_read(const TcConventions *conventions, const TcMessage *message,
                         const char *title_line, TcForgeKind forge, TcStory *story,
                         GPtrArray *reasons);
