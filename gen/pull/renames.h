/* People whom the mailmap has renamed since their commits were published. */
#pragma once
#include "pull/source.h"

/* Adds them to the show's `former_names`. */
void tc_source_find_renames(TcSource *source);
