/* The pull requests that a report may name. */
#pragma once
#include "plan/activity.h"
#include "writer/writer.h"

/* TcActivePulls for the TcPullRequests of `pulls`, less those whose commits may not be told.
 * `stories` are those of the report. The result borrows both, and the caller unrefs it. */
GArray *tc_writer_active_pulls(TcWriter *writer, const GPtrArray *pulls, const GPtrArray *stories);
