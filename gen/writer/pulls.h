/* The pull requests that a report may name. */
#pragma once
#include "plan/activity.h"
#include "writer/writer.h"

/* TcActivePulls for the TcPullRequests of `pulls`, less those whose commits may not be told.
 * `stories` are those of the report. The result borrows both, and the caller unrefs it. */
GArray *tc_active_pulls(const TcPublication *repository, TcStore *store, const GPtrArray *pulls,
                        const GPtrArray *stories);

/* The open pull requests of every repository, as a report's front matter keeps them. For one whose
 * forge did not answer, they are those of `old_front`, which may be NULL. */
cJSON *tc_pulls_in_progress(TcWriter *writer, TcDay since, TcDay until, const GPtrArray *stories,
                            const cJSON *old_front, GError **error);
/* The same with their addresses. */
cJSON *tc_pulls_in_progress_view(const TcPublication *publication, const cJSON *pulls);
