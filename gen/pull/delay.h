/* `[source] delay`: a commit waits for so many days from the run that first saw it. */
#pragma once
#include "pull/source.h"

/* Puts each commit that is new to the record on hold, and ends the delays that have served. */
bool tc_source_delay(TcSource *source, GError **error);
