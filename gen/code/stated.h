/* Fetches the files in which a project states what it requires and offers, for offers.c. */
#pragma once
#include "code/snapshot.h"

/* Those of `paths`, borrowed, that state different things in the two trees. Above one job, all
 * workers must be idle. */
GPtrArray *tc_stated_find_differing(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths,
                                    int jobs);

/* Appends how what `paths` state differs between the trees. */
void tc_stated_compare(TcSnapshot *old, TcSnapshot *new, const GPtrArray *paths,
                       GPtrArray *changes);
