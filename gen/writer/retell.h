/* The optional model writer's part in the write stage: see docs/model.md. What a model once wrote
 * is kept in a page's front matter, under `model`, and is used again with or without a model. With
 * neither a model nor such text, these cost a look at the catalog. A model's failure is a warning,
 * and never theirs. */
#pragma once
#include "writer/writer.h"

/* An item of `lacks` that only the model writer adds and takes away. */
#define TC_LACKS_MODEL "model"

/* Called with a commit's finished page and the `view` that made it. Puts the model's text into
 * both, or sets `lacks: model`. Only with `reasons` does it ask; without, threads may call it. */
bool tc_retell_commit(TcWriter *writer, const TcCommit *commit, const TcDive *dive, cJSON *view,
                      TcPage *page, GPtrArray *reasons, GError **error);

/* Asks about the top commits of each day whose pages lack the model, and writes those again. It
 * runs after the commits' pages are written, and before the episodes. */
bool tc_retell_commits(TcWriter *writer, GError **error);

/* These two are called with a view before it is rendered. They put the model's text into it, under
 * `model` and in its stories or categories. `entry` is the old page's, or NULL. */
bool tc_retell_episode(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error);
bool tc_retell_report(TcWriter *writer, const TcEntry *entry, cJSON *view, GError **error);

/* Completes the page that was made from such a view: its record, its title and its evidence. */
bool tc_retell_finish(TcWriter *writer, const cJSON *view, TcPage *page, GError **error);

/* Whether a report lacks the model, and this run can ask one. */
bool tc_retell_is_due(const TcWriter *writer, const TcEntry *entry);
