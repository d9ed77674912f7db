/* The model's part in episodes and reports. */
#pragma once
#include "writer/writer.h"

/* These are called with a view before it is rendered. They put the model's text into it, under
 * `model` and in its stories or categories. `entry` is the old page's, or NULL. */
bool tc_retell_episode(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error);
bool tc_retell_report(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error);
