/* What to know before upgrading, as views: the items of a release, or of commits. */
#pragma once
#include "site/site.h"

/* Which reader an item is for. A release's notes are net, so they lack what came and went within
 * it, which matters to those who follow the trunk. */
typedef enum { TC_FOR_RELEASES, TC_FOR_RELEASES_AND_DAYS } TcUpgradeReaders;

/* The view of one step: `release`, or else what no release has yet. `commits` are the cards of its
 * listed commits. It has `previous_tag`, `sections` and `undoes`; docs/variables.md
 * lists their keys. */
cJSON *tc_upgrade_step(const TcSite *site, TcTarget *target, const TcCard *release,
                       const GPtrArray *commits, TcUpgradeReaders readers, GError **error);
