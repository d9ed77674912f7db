/* Reading the facts of many commits, on every core. */
#include "base/jobs.h"
#include "base/notice.h"
#include "history/batch.h"
#include "pull/held_code.h"
#include "pull/inspection.h"
#include "store/held_code.h"
#include <string.h>

/* Neighbours share trees, so each worker takes a run of them. */
#define RUN_LENGTH 16
#define MAX_BRANCH_BYTES (256 << 10)

typedef struct {
    TcSource *source;
    TcDiffDetail detail;
    const TcHeldCode *held_code;
    const TcInspection *inspection; /* NULL if only paths are wanted */
    GMutex lock;
    size_t done, total;
    /* The batch in hand. */
    TcChainLink **links; /* newest first */
    guint count;
    GHashTable *by_hash;
    TcBatch *batch; /* NULL if only paths are wanted */
} Gathering;

static TcStoredDiff stored_as(TcDiffDetail detail)
{
    return detail == TC_DIFF_FULL ? TC_STORED_DIFF : TC_STORED_PATHS;
}

static bool read_branch(TcSource *source, int worker, const TcNode *merge, int position,
                        TcCommit *commit, GError **error)
{
    g_autoptr(GPtrArray) hashes = tc_store_branch(source->store, position);
    commit->branch_count = (int)hashes->len;
    size_t bytes = 0;
    for (guint i = hashes->len;
         i-- > 0 && commit->branch->len < TC_MAX_BRANCH_COMMITS && bytes < MAX_BRANCH_BYTES;) {
        g_autoptr(TcNode) node = tc_history_node(source->history, worker, hashes->pdata[i], error);
        if (!node)
            return false;
        TcBranchCommit *merged = g_new0(TcBranchCommit, 1);
        for (int parent = 1; parent < merge->parent_count; parent++)
            merged->is_tip |= g_str_equal(merge->parents[parent], node->sha);
        merged->sha = g_strdup(node->sha);
        merged->author = g_strdup(tc_node_author(node));
        merged->message = tc_history_publishable(source->history, node->message);
        bytes += strlen(merged->message);
        g_ptr_array_insert(commit->branch, 0, merged);
    }
    return true;
}

static bool gather_message(TcSource *source, int worker, const TcNode *node, TcChainLink *link,
                           GError **error)
{
    g_autoptr(TcCommit) commit = tc_commit_new();
    commit->parent = node->parent_count > 0 ? g_strdup(node->parents[0]) : NULL;
    commit->parent_count = node->parent_count;
    commit->message = tc_history_publishable(source->history, node->message);
    if (node->parent_count > 1 && !read_branch(source, worker, node, link->position, commit, error))
        return false;
    tc_store_put_message(source->store, link->position, commit);
    TcIdentity identity = tc_node_identity(node);
    tc_store_put_identity(source->store, link->sha, &identity);
    link->has_message = true;
    return true;
}

static bool store_diff(Gathering *gathering, int worker, TcChainLink *link, TcCommit *commit,
                       const TcDiffNotes *notes, GError **error)
{
    if (gathering->inspection && !notes->only_generated &&
        !tc_inspect(gathering->inspection, worker, commit, error))
        return false;
    TcStore *store = gathering->source->store;
    tc_identity_set_patch(&commit->identity, commit->files);
    tc_store_put_identity(store, link->sha, &commit->identity);
    int cut_hunks = tc_held_code_apply(gathering->held_code, link->position, commit);
    link->diff = stored_as(gathering->detail);
    link->lacks_diff = commit->lacks_diff;
    link->only_generated = notes->only_generated;
    tc_store_put_diff(store, commit, link->diff, notes->only_generated, notes->missing);
    tc_store_put_cut_hunks(store, link->sha, cut_hunks);
    TC_HOLD(&gathering->lock);
    if (gathering->detail == TC_DIFF_FULL)
        tc_progress("Reading commits", ++gathering->done, gathering->total);
    return true;
}

static bool diff_alone(Gathering *gathering, int worker, const TcNode *node, TcChainLink *link,
                       GError **error)
{
    g_autoptr(TcCommit) commit = tc_commit_new();
    commit->sha = g_strdup(link->sha);
    TcDiffNotes notes;
    if (!tc_history_diff(gathering->source->history, worker, node, gathering->detail, commit,
                         &notes, error))
        return false;
    return store_diff(gathering, worker, link, commit, &notes, error);
}

static bool lacks_diff(const Gathering *gathering, const TcChainLink *link)
{
    return link->diff < stored_as(gathering->detail);
}

/* Stores the message, and leaves the diff to the batch if that takes it. */
static bool open_link(Gathering *gathering, int worker, guint age, GError **error)
{
    TcSource *source = gathering->source;
    TcChainLink *link = gathering->links[age];
    TcBatch *batch = gathering->batch;
    g_autoptr(TcNode) node = tc_history_node(source->history, worker, link->sha, error);
    if (!node || (!link->has_message && !gather_message(source, worker, node, link, error)))
        return false;
    return !lacks_diff(gathering, link) || (batch && tc_batch_add(batch, worker, node, age)) ||
           diff_alone(gathering, worker, node, link, error);
}

static bool open_run(size_t run, int worker, void *data, GError **error)
{
    Gathering *gathering = data;
    for (guint i = run * RUN_LENGTH; i < MIN((run + 1) * RUN_LENGTH, gathering->count); i++)
        if (!open_link(gathering, worker, i, error))
            return false;
    return tc_store_check(gathering->source->store, error);
}

static bool take_from_batch(Gathering *gathering, int worker, TcChainLink *link, GError **error)
{
    if (!lacks_diff(gathering, link))
        return true;
    TcDiffNotes notes;
    g_autoptr(TcCommit) commit = tc_batch_take(gathering->batch, worker, link->sha, &notes, error);
    return commit && store_diff(gathering, worker, link, commit, &notes, error) &&
           tc_store_check(gathering->source->store, error);
}

/* The store takes one commit at a time, so each goes to it as soon as it can. */
static bool measure_files(G_GNUC_UNUSED size_t index, int worker, void *data, GError **error)
{
    Gathering *gathering = data;
    do {
        for (TcSha sha; tc_batch_pop_ready(gathering->batch, sha);)
            if (!take_from_batch(gathering, worker, g_hash_table_lookup(gathering->by_hash, sha),
                                 error))
                return false;
    } while (tc_batch_measure_next(gathering->batch, worker));
    return true;
}

static bool close_link(size_t age, int worker, void *data, GError **error)
{
    Gathering *gathering = data;
    return take_from_batch(gathering, worker, gathering->links[age], error);
}

static bool gather_batch(Gathering *gathering, GError **error)
{
    TcSource *source = gathering->source;
    g_autoptr(TcBatch) batch =
        gathering->detail == TC_DIFF_FULL ? tc_batch_new(source->history) : NULL;
    g_autoptr(GHashTable) by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < gathering->count; i++)
        g_hash_table_insert(by_hash, gathering->links[i]->sha, gathering->links[i]);
    gathering->batch = batch;
    gathering->by_hash = by_hash;
    int jobs = source->config->jobs;
    size_t runs = (gathering->count + RUN_LENGTH - 1) / RUN_LENGTH;
    if (!tc_jobs_run(NULL, runs, jobs, open_run, gathering, error))
        return false;
    return !batch || (tc_jobs_run(NULL, (size_t)jobs, jobs, measure_files, gathering, error) &&
                      tc_jobs_run(NULL, gathering->count, jobs, close_link, gathering, error));
}

bool tc_source_read_facts(TcSource *source, const GPtrArray *links, TcDiffDetail detail,
                          GError **error)
{
    /* Newest first, since packs store old versions as changes to newer ones. */
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    for (guint i = links->len; i-- > 0;) {
        TcChainLink *link = links->pdata[i];
        if (!link->has_message || link->diff < stored_as(detail))
            g_ptr_array_add(unread, link);
    }
    bool reads_hunks = unread->len > 0 && detail == TC_DIFF_FULL;
    int newest = reads_hunks ? ((const TcChainLink *)unread->pdata[0])->position : 0;
    g_autoptr(TcHeldCode) held_code = tc_held_code_new(source, newest, error);
    if (!held_code)
        return false;
    g_autoptr(TcInspection) inspection = reads_hunks ? tc_inspection_new(source, error) : NULL;
    if (reads_hunks && !inspection)
        return false;
    Gathering gathering = {
        .source = source, .detail = detail, .held_code = held_code, .inspection = inspection};
    for (guint i = 0; i < unread->len; i++)
        gathering.total += lacks_diff(&gathering, unread->pdata[i]);
    g_mutex_init(&gathering.lock);
    bool gathered = true;
    for (guint first = 0; gathered && first < unread->len; first += TC_BATCH_COMMITS) {
        gathering.links = (TcChainLink **)unread->pdata + first;
        gathering.count = MIN(unread->len - first, TC_BATCH_COMMITS);
        gathered = gather_batch(&gathering, error);
    }
    g_mutex_clear(&gathering.lock);
    return gathered;
}
