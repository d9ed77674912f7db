/* The model's part in episodes, reports and release notes. `entry` is the old page's, or NULL. What
 * takes a view is called before that is rendered, and puts the model's text into it. */
#pragma once
#include "plan/episode.h"
#include "plan/report.h"
#include "writer/retelling.h"

/* An episode takes two steps, so that several can be asked for side by side. */
bool tc_retell_ask_episode(const TcReteller *reteller, const TcEntry *entry, const TcEpisode *plan,
                           bool may_ask, TcRetelling *retelling, GError **error);
bool tc_retell_episode(const TcReteller *reteller, const TcRetelling *retelling, cJSON *view,
                       GError **error);

bool tc_retell_report(const TcReteller *reteller, const TcEntry *entry, const TcReport *report,
                      cJSON *view, GError **error);
/* `stories` are all those of the release. */
bool tc_retell_release(const TcReteller *reteller, const TcEntry *entry, const TcPlanRules *rules,
                       const GPtrArray *stories, cJSON *view, GError **error);
