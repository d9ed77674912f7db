/* A commit that left the trunk may live on there under another hash: its twin. */
#pragma once
#include "pull/source.h"

/* Fills the source's `twins`, and stores the TcDropped of `dropped`, which are TcEntries. */
bool tc_source_find_twins(TcSource *source, const GPtrArray *dropped, GError **error);
