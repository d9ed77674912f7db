#include "history/batch.h"
#include "base/jobs.h"
#include "history/diff.h"
#include <string.h>

#define MAX_HELD_CHANGES 60000
#define MAX_HELD_PATCH_BYTES ((size_t)40 << 20)

typedef struct {
    TcDiff *diff; /* and its commit */
    guint age;
    guint tasks_left;
    size_t patch_bytes;
} Member;

/* One commit's change to one file. */
typedef struct {
    const char *path;
    Member *member;
    guint index;
} Task;

struct TcBatch {
    TcHistory *history;
    GMutex lock;         /* over all that follows */
    GHashTable *members; /* by hash */
    GQueue ready;        /* the hashes of those with no task left */
    guint held_changes;
    size_t held_patch_bytes;
    GArray *tasks; /* those not yet begun, the next last */
    bool is_sorted;
};

static void free_with_commit(TcDiff *diff)
{
    tc_commit_free(diff->commit);
    tc_diff_free(diff);
}

static void free_member(void *member)
{
    free_with_commit(((Member *)member)->diff);
    g_free(member);
}

TcBatch *tc_batch_new(TcHistory *history)
{
    TcBatch *batch = g_new0(TcBatch, 1);
    batch->history = history;
    g_mutex_init(&batch->lock);
    batch->members = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_member);
    batch->tasks = g_array_new(false, false, sizeof(Task));
    return batch;
}

void tc_batch_free(TcBatch *batch)
{
    g_queue_clear(&batch->ready);
    g_array_unref(batch->tasks);
    g_hash_table_unref(batch->members);
    g_mutex_clear(&batch->lock);
    g_free(batch);
}

static bool is_full(TcBatch *batch)
{
    TC_HOLD(&batch->lock);
    return batch->held_changes >= MAX_HELD_CHANGES;
}

static void hold(TcBatch *batch, TcDiff *diff, guint age)
{
    Member *member = g_new(Member, 1);
    *member = (Member){diff, age, .tasks_left = diff->commit->files->len};
    TC_HOLD(&batch->lock);
    g_hash_table_insert(batch->members, diff->sha, member);
    batch->held_changes += diff->changes->len;
    for (guint i = 0; i < diff->commit->files->len; i++) {
        Task task = {g_array_index(diff->changes, TcPathChange, i).path, member, i};
        g_array_append_val(batch->tasks, task);
    }
}

bool tc_batch_add(TcBatch *batch, int worker, const TcNode *node, guint age)
{
    TcReader *reader = is_full(batch) ? NULL : tc_history_reader(batch->history, worker, NULL);
    if (!reader)
        return false;
    TcDiff *diff = tc_diff_new(batch->history, reader, node, TC_DIFF_FULL, tc_commit_new());
    if (!diff->changes || diff->reading.error || *diff->reading.missing) {
        free_with_commit(diff);
        return false;
    }
    hold(batch, diff, age);
    return true;
}

static int compare_tasks(const void *one, const void *other)
{
    const Task *a = one, *b = other;
    int order = strcmp(a->path, b->path);
    return order != 0 ? order : (int)b->member->age - (int)a->member->age;
}

/* The tasks of one file, the newest last; or NULL. */
static GArray *claim_file(TcBatch *batch)
{
    TC_HOLD(&batch->lock);
    GArray *tasks = batch->tasks;
    if (tasks->len == 0 || batch->held_patch_bytes >= MAX_HELD_PATCH_BYTES)
        return NULL;
    if (!batch->is_sorted)
        g_array_sort(tasks, compare_tasks);
    batch->is_sorted = true;

    const Task *last = &g_array_index(tasks, Task, tasks->len - 1), *first = last;
    while (first > (Task *)(void *)tasks->data && g_str_equal(first[-1].path, last->path))
        first--;
    guint count = (guint)(last - first) + 1;
    GArray *claimed = g_array_append_vals(g_array_new(false, false, sizeof(Task)), first, count);
    g_array_set_size(tasks, tasks->len - count);
    return claimed;
}

/* Returns whether there is room for more. */
static bool finish_task(TcBatch *batch, const Task *task)
{
    Member *member = task->member;
    const TcFileChange *file = member->diff->commit->files->pdata[task->index];
    size_t patch_bytes = file->patch ? strlen(file->patch) : 0;
    TC_HOLD(&batch->lock);
    member->patch_bytes += patch_bytes;
    batch->held_patch_bytes += patch_bytes;
    if (--member->tasks_left == 0)
        g_queue_push_tail(&batch->ready, member->diff->sha);
    return batch->held_patch_bytes < MAX_HELD_PATCH_BYTES;
}

bool tc_batch_measure_next(TcBatch *batch, int worker)
{
    TcReader *reader = tc_history_reader(batch->history, worker, NULL);
    g_autoptr(GArray) tasks = reader ? claim_file(batch) : NULL;
    for (guint i = tasks ? tasks->len : 0; i-- > 0;) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (tc_diff_measure_early(task->member->diff, reader, task->index) &&
            !finish_task(batch, task))
            break;
    }
    return tasks != NULL;
}

bool tc_batch_pop_ready(TcBatch *batch, TcSha sha)
{
    TC_HOLD(&batch->lock);
    const char *ready = g_queue_pop_head(&batch->ready);
    return ready && g_strlcpy(sha, ready, sizeof(TcSha));
}

static TcDiff *release(TcBatch *batch, const char *sha)
{
    TC_HOLD(&batch->lock);
    g_autofree Member *member = g_hash_table_lookup(batch->members, sha);
    g_hash_table_steal(batch->members, sha);
    batch->held_patch_bytes -= member->patch_bytes;
    return member->diff;
}

TcCommit *tc_batch_take(TcBatch *batch, int worker, const char *sha, TcDiffNotes *notes,
                        GError **error)
{
    g_autoptr(TcDiff) diff = release(batch, sha);
    g_autoptr(TcCommit) commit = diff->commit;
    commit->sha = g_strdup(sha);
    TcReader *reader = tc_history_reader(batch->history, worker, error);
    return reader && tc_diff_finish(diff, reader, notes, error) ? g_steal_pointer(&commit) : NULL;
}
