/* "Before you update": what a commit takes away from its users or changes under them. A false
 * alarm opens an episode, so every rule would rather miss. */
#pragma once
#include "editor/inventory.h"
#include "message/message.h"
#include "record/story.h"

#define TC_MAX_NOTICES 12

/* Appends to `story`'s notices. */
void tc_updates_find(const TcConventions *conventions, const TcCommit *commit,
                     const TcMessage *message, const TcInventory *inventory, TcStory *story,
                     GPtrArray *reasons);
