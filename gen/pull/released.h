/* Which commits of the trunk some release has, itself or as a pick on its own branch. */
#pragma once
#include "pull/source.h"

/* Sets each link's `released`, in the store too. */
bool tc_source_find_released(TcSource *source, GError **error);

/* The same, also where the clone lacks the tag of a release that the record has. */
bool tc_source_is_released(const TcSource *source, const TcChainLink *link);
