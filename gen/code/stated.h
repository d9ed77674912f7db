/* Fetches the files in which a project states what it requires and offers, for offers.c. */
#pragma once
#include "code/snapshot.h"

/* Appends how those among `paths` differ between the trees. */
void tc_stated_compare(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths,
                       GPtrArray *changes);
