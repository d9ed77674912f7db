#include "base/jobs.h"
#include "base/notice.h"

typedef struct {
    const char *task;
    size_t count;
    TcJob job;
    void *data;

    GMutex lock;
    int working; /* threads */
    size_t next, done, failed_index;
    GError *error;
} Loop;

typedef struct {
    Loop *loop;
    int number;
    GThread *thread;
} Worker;

/* The threads at work in all loops, less the first. A loop inside another gets only the cores that
 * are free: it would otherwise wait for threads that have nowhere to run. */
static int helpers;

static bool hire_helper(Loop *loop, int jobs)
{
    if (g_atomic_int_add(&helpers, 1) >= jobs - 1) {
        g_atomic_int_add(&helpers, -1);
        return false;
    }
    g_atomic_int_inc(&loop->working);
    return true;
}

/* The last to stop hands its core back to the loop's caller. */
static void stop_working(Loop *loop)
{
    if (!g_atomic_int_dec_and_test(&loop->working))
        g_atomic_int_add(&helpers, -1);
}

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

static void *work(void *data)
{
    Worker *worker = data;
    Loop *loop = worker->loop;
    size_t index = 0;
    while (take(loop, &index)) {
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
    if (count == 0)
        return true;
    Loop loop = {.task = task, .count = count, .job = job, .data = data, .working = 1};
    g_mutex_init(&loop.lock);
    int worker_count = (int)MIN((size_t)MAX(jobs, 1), count);
    g_autofree Worker *workers = g_new0(Worker, worker_count);
    /* The caller is worker 0, so the loop ends even if no thread can be had. */
    workers[0].loop = &loop;
    for (int i = 1; i < worker_count && hire_helper(&loop, jobs); i++) {
        workers[i] = (Worker){.loop = &loop, .number = i};
        workers[i].thread = g_thread_try_new("worker", work, &workers[i], NULL);
        if (!workers[i].thread)
            stop_working(&loop);
    }
    work(&workers[0]);
    for (int i = 1; i < worker_count; i++) {
        if (workers[i].thread)
            g_thread_join(workers[i].thread);
    }
    g_mutex_clear(&loop.lock);
    if (loop.error)
        g_propagate_error(error, loop.error);
    return !loop.error;
}
