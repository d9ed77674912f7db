/* "Before you update": what a commit takes away from its users or changes under them, by its code
 * and by its author's words. A false alarm opens an episode, so a title's rule would rather miss.
 */
#pragma once
#include "editor/inventory.h"
#include "message/message.h"
#include "record/story.h"

/* Gives `story` its notices, and counts the other breaks. Of what is not its `own_work`, such as a
 * revert or a bump, only the code speaks, and only of what a release had. */
void tc_updates_find(const TcConventions *conventions, const TcCommit *commit,
                     const TcMessage *message, const TcInventory *inventory, bool own_work,
                     TcStory *story, GPtrArray *reasons);
