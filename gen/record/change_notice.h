/* A change of the interface, as a line of "Before you update". */
#pragma once
#include "record/interface.h"
#include "record/story.h"

/* Of a long signature it keeps only the parameters that differ. The story owns the notice. */
TcUpdateNotice *tc_story_add_change(TcStory *story, const TcInterfaceChange *change);
