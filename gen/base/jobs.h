/* Runs a loop on several threads. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* `worker` is below the number of jobs, and no two calls with the same one overlap, so it can index
 * per-thread state. */
typedef bool (*TcJob)(size_t index, int worker, void *data, GError **error);

/* Calls `job` for each index below `count`, handing them out in order. After a failure no more are
 * started, and the error is that of the lowest index. Shows progress as `task` unless it is NULL.
 * `jobs` bounds the threads of all loops together, so one inside another takes only free cores. */
bool tc_jobs_run(const char *task, size_t count, int jobs, TcJob job, void *data, GError **error);

/* Holds `mutex` until the end of the block. */
#define TC_HOLD(mutex) G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(mutex)
