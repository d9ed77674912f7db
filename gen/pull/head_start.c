#include "pull/head_start.h"

#define WORKER 1

struct TcHeadStart {
    TcHistory *history;
    gint64 since, until;
    TcBatch *batch;
    GThread *thread;
    int stopping;
};

/* Anything out of the ordinary, failures included, is left for the real reading. */
static void add_newest(TcHeadStart *head_start)
{
    TcSha sha;
    g_strlcpy(sha, tc_history_origin(head_start->history)->tip, sizeof sha);
    for (guint age = 0; age < TC_BATCH_COMMITS && !g_atomic_int_get(&head_start->stopping);) {
        g_autoptr(TcNode) node = tc_history_node(head_start->history, WORKER, sha, NULL);
        if (!node || node->time < head_start->since || node->parent_count == 0 || node->cut)
            return;
        if (node->time < head_start->until)
            tc_batch_add(head_start->batch, WORKER, node, age++);
        g_strlcpy(sha, node->parents[0], sizeof sha);
    }
}

static void *run(void *data)
{
    TcHeadStart *head_start = data;
    tc_history_set_apart(head_start->history, WORKER);
    add_newest(head_start);
    while (!g_atomic_int_get(&head_start->stopping) &&
           tc_batch_measure_next(head_start->batch, WORKER))
        continue;
    tc_history_release(head_start->history, WORKER);
    return NULL;
}

TcHeadStart *tc_head_start_begin(TcHistory *history, gint64 since, gint64 until)
{
    TcHeadStart *head_start = g_new(TcHeadStart, 1);
    *head_start = (TcHeadStart){history, since, until, .batch = tc_batch_new(history)};
    head_start->thread = g_thread_try_new("head start", run, head_start, NULL);
    return head_start;
}

TcBatch *tc_head_start_end(TcHeadStart *head_start)
{
    g_atomic_int_set(&head_start->stopping, true);
    g_clear_pointer(&head_start->thread, g_thread_join);
    TcBatch *batch = head_start->batch;
    g_free(head_start);
    return batch;
}
