/* Finds the commits that are held back, and brings the publication's holds up to date with them. */
#pragma once
#include "pull/source.h"

/* Ends the holds that are over, adds those that the settings, the record and commits' messages ask
 * for, and sets each link's `withheld`. It may fetch more, and so renumber the chain. A listed hash
 * that cannot be followed is an error. */
bool tc_source_hold(TcSource *source, GError **error);

/* As tc_source_read_facts, for those of `links` that may be told. A link that turns out to be the
 * twin, a pick or a revert of a held change is `withheld` too afterwards. */
bool tc_source_gather(TcSource *source, const GPtrArray *links, TcDiffDetail detail,
                      GError **error);

/* Says what is held back among these links, and how it comes to be told. */
void tc_source_mention_held(const TcSource *source, const GPtrArray *links);
