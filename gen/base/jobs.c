#include "base/jobs.h"
#include "base/notice.h"

typedef struct Worker Worker;

typedef struct {
    const char *task;
    size_t count;
    TcJob job;
    void *data;
    int jobs;
    Worker *workers; /* the first is the caller, and it alone starts the others */
    int started;
    int working; /* atomic */

    GMutex lock;
    size_t next, done, failed_index;
    GError *error;
} Loop;

struct Worker {
    Loop *loop;
    int number;
    GThread *thread;
};

/* The threads at work in all loops, less the first. A loop inside another takes cores only as they
 * come free: it would otherwise wait for threads that have nowhere to run. */
static int busy_helpers;

static bool take(Loop *loop, size_t *index)
{
    TC_HOLD(&loop->lock);
    if (loop->error || loop->next == loop->count)
        return false;
    *index = loop->next++;
    return true;
}

static void finish(Loop *loop, size_t index, GError *error)
{
    TC_HOLD(&loop->lock);
    if (!error) {
        if (loop->task)
            tc_progress(loop->task, ++loop->done, loop->count);
    } else if (loop->error && loop->failed_index < index) {
        g_error_free(error);
    } else {
        g_clear_error(&loop->error);
        loop->error = error;
        loop->failed_index = index;
    }
}

/* The last to stop hands its core back to the loop's caller. */
static void stop_working(Loop *loop)
{
    if (!g_atomic_int_dec_and_test(&loop->working))
        g_atomic_int_add(&busy_helpers, -1);
}

static bool claim_core(int jobs)
{
    int busy = g_atomic_int_get(&busy_helpers);
    return busy < jobs - 1 && g_atomic_int_compare_and_exchange(&busy_helpers, busy, busy + 1);
}

static void *work(void *data);

static void start_helpers(Loop *loop, size_t indexes_left)
{
    while (loop->started < loop->jobs && (size_t)loop->started <= indexes_left &&
           claim_core(loop->jobs)) {
        Worker *worker = &loop->workers[loop->started];
        *worker = (Worker){.loop = loop, .number = loop->started++};
        g_atomic_int_inc(&loop->working);
        worker->thread = g_thread_try_new("worker", work, worker, NULL);
        if (!worker->thread)
            stop_working(loop);
    }
}

static void *work(void *data)
{
    Worker *worker = data;
    Loop *loop = worker->loop;
    size_t index = 0;
    while (take(loop, &index)) {
        if (worker->number == 0)
            start_helpers(loop, loop->count - index - 1);
        GError *error = NULL;
        bool succeeded = loop->job(index, worker->number, loop->data, &error);
        g_assert(succeeded == !error);
        finish(loop, index, error);
    }
    stop_working(loop);
    return NULL;
}

bool tc_jobs_run(const char *task, size_t count, int jobs, TcJob job, void *data, GError **error)
{
    g_autofree Worker *workers = g_new0(Worker, MAX(jobs, 1));
    Loop loop = {task, count, job, data, jobs, workers, .started = 1, .working = 1};
    g_mutex_init(&loop.lock);
    /* The caller works too, so the loop ends even if no thread can be had. */
    workers[0].loop = &loop;
    work(&workers[0]);
    for (int i = 1; i < loop.started; i++)
        g_clear_pointer(&workers[i].thread, g_thread_join);
    g_mutex_clear(&loop.lock);
    if (loop.error)
        g_propagate_error(error, loop.error);
    return !loop.error;
}
