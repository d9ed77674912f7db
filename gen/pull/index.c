/* Indexing the trunk. Going from the oldest commit to the newest, a merge's branch is whatever its
 * other parents reach that has not been seen yet: exact, whatever the dates say, and each commit
 * of the repository is read once. */
#include "base/jobs.h"
#include "base/notice.h"
#include "base/text.h"
#include "pull/people.h"
#include "pull/source.h"
#include <string.h>

#define MAX_SUBJECT_BYTES 1000
#define STRETCH_COMMITS 256

/* A commit of the chain that waits for its turn, with its message cut down to the subject. */
typedef struct {
    TcNode *node;
    int pr;
    TcHoldReason asks;
} Pending;

typedef struct {
    TcSource *source;
    TcPeople *people;
    gint64 edge_time; /* of the chain's oldest commit, if a shallow clone ends there */
} Indexer;

static void free_pending(void *pending)
{
    tc_node_free(((Pending *)pending)->node);
    g_free(pending);
}

static TcHoldReason hold_asked_by(const TcSource *source, const TcNode *node)
{
    return tc_redactions_has_commit(source->publication->redactions, node->sha)
               ? TC_HELD_REDACTED
               : tc_hold_words_ask(&source->hold_words, node);
}

static char *subject_of(const TcHistory *history, const char *message)
{
    const char *body = strstr(message, "\n\n");
    const char *line = body && g_str_has_prefix(message, "Merge pull request #") ? body : message;
    line += strspn(line, " \t\n");
    size_t length = strcspn(line, "\n");
    g_autofree char *subject = g_strchomp(g_strndup(line, length));
    g_autofree char *masked = tc_history_publishable(history, subject);
    return length > MAX_SUBJECT_BYTES ? tc_text_shorten(masked, MAX_SUBJECT_BYTES)
                                      : g_steal_pointer(&masked);
}

/* One worker follows the parents, while others read the messages that they have reached. */
typedef struct {
    TcSource *source;
    const char *known;
    GMutex lock;        /* over all that follows */
    const char *next;   /* NULL past the oldest commit, or a fault */
    GPtrArray *pending; /* newest first */
} Walk;

static bool has_ended(const Walk *walk)
{
    return !walk->next || g_strcmp0(walk->next, walk->known) == 0;
}

static bool follow_parents(Walk *walk, int worker, GPtrArray *stretch, GError **error)
{
    TC_HOLD(&walk->lock);
    while (!has_ended(walk) && stretch->len < STRETCH_COMMITS) {
        const char *sha = g_steal_pointer(&walk->next);
        TcNode *node = tc_history_node(walk->source->history, worker, sha, error);
        if (!node)
            return false;
        Pending *pending = g_memdup2(&(Pending){.node = node}, sizeof(Pending));
        g_ptr_array_add(walk->pending, pending);
        g_ptr_array_add(stretch, pending);
        walk->next = node->parent_count > 0 && !node->cut ? node->parents[0] : NULL;
    }
    return true;
}

static void read_message(const TcSource *source, Pending *pending)
{
    TcNode *node = pending->node;
    pending->pr = tc_message_pull_number(node->message, source->forge.kind);
    pending->asks = hold_asked_by(source, node);
    char *subject = subject_of(source->history, node->message);
    g_free(node->message);
    node->message = subject;
}

static bool walk_on(G_GNUC_UNUSED size_t index, int worker, void *data, GError **error)
{
    Walk *walk = data;
    g_autoptr(GPtrArray) stretch = g_ptr_array_new();
    do {
        g_ptr_array_set_size(stretch, 0);
        if (!follow_parents(walk, worker, stretch, error))
            return false;
        for (guint i = 0; i < stretch->len; i++)
            read_message(walk->source, stretch->pdata[i]);
    } while (stretch->len > 0);
    return true;
}

/* Appends the chain from `tip` back, up to `known` or else to its end; `*reached` says which. */
static bool walk_back(TcSource *source, const char *tip, const char *known, GPtrArray *pending,
                      bool *reached, GError **error)
{
    Walk walk = {source, known, .next = tip, .pending = pending};
    int jobs = known ? 1 : source->config->jobs;
    g_mutex_init(&walk.lock);
    bool walked = tc_jobs_run(NULL, (size_t)MAX(jobs, 1), jobs, walk_on, &walk, error);
    g_mutex_clear(&walk.lock);
    *reached = walk.next != NULL;
    return walked;
}

typedef struct {
    TcNode *node;
    int next_parent;
} Visit;

static void clear_visit(void *data)
{
    tc_node_free(((Visit *)data)->node);
}

typedef struct {
    Indexer *indexer;
    TcChainLink *link;
    GHashTable *entered;
    GArray *stack; /* Visit */
} Branch;

static bool enter(Branch *branch, const char *sha, GError **error)
{
    TcSource *source = branch->indexer->source;
    if (g_hash_table_contains(branch->entered, sha) || tc_store_position(source->store, sha) >= 0)
        return true;
    g_hash_table_add(branch->entered, g_strdup(sha));
    g_autoptr(TcNode) node = tc_history_node(source->history, 0, sha, error);
    if (!node)
        return false;

    /* Behind a shallow clone's edge, a branch leads into old trunk that would pass for its own. */
    bool is_behind_edge = node->time < branch->indexer->edge_time;
    branch->link->cut = branch->link->cut || node->cut || is_behind_edge;
    TcHoldReason asks = hold_asked_by(source, node);
    branch->link->asks = MAX(branch->link->asks, asks);
    if (is_behind_edge && branch->stack->len > 0)
        return true;
    g_clear_pointer(&node->message, g_free);
    Visit visit = {.next_parent = node->cut ? node->parent_count : 0};
    visit.node = g_steal_pointer(&node);
    g_array_append_val(branch->stack, visit);
    return true;
}

/* Credits the commits that `merge` brings in, and appends their hashes, parents first. */
static bool walk_branch(Indexer *indexer, const TcNode *merge, TcChainLink *link, GPtrArray *hashes,
                        GError **error)
{
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Visit));
    g_array_set_clear_func(stack, clear_visit);
    Branch branch = {indexer, link, entered, stack};
    for (int i = 1; i < merge->parent_count; i++) {
        if (!enter(&branch, merge->parents[i], error))
            return false;
        while (stack->len > 0) {
            Visit *top = &g_array_index(stack, Visit, stack->len - 1);
            if (top->next_parent < top->node->parent_count) {
                if (!enter(&branch, top->node->parents[top->next_parent++], error))
                    return false;
                continue;
            }
            tc_people_credit(indexer->people, top->node, top->node->parent_count > 1);
            g_ptr_array_add(hashes, g_strdup(top->node->sha));
            g_array_set_size(stack, stack->len - 1);
        }
    }
    return true;
}

static bool add_link(Indexer *indexer, const Pending *pending, GError **error)
{
    TcSource *source = indexer->source;
    const TcNode *node = pending->node;
    TcChainLink link = {
        .time = node->time,
        .day = tc_day_of(node->time, source->publication->zone),
        .position = (int)source->chain->len,
        .pr = pending->pr,
        .asks = pending->asks,
        .cut = node->cut,
    };
    g_strlcpy(link.sha, node->sha, sizeof link.sha);
    g_autoptr(GPtrArray) branch = g_ptr_array_new_with_free_func(g_free);
    bool is_merge = node->parent_count > 1;
    if (is_merge && !node->cut && !walk_branch(indexer, node, &link, branch, error))
        return false;
    tc_people_credit(indexer->people, node, is_merge && (branch->len > 0 || node->cut));

    g_autoptr(GString) authors = g_string_new(NULL);
    g_autoptr(GString) newcomers = g_string_new(NULL);
    tc_people_finish(indexer->people, authors, newcomers);
    TcChainNotes notes = {"", "", "", branch};
    if (link.asks < TC_HELD_SKIPPED) {
        notes.subject = node->message;
        notes.authors = authors->str;
        notes.newcomers = tc_history_origin(source->history)->shallow ? "" : newcomers->str;
    }
    tc_store_add_link(source->store, &link, &notes);
    g_array_append_val(source->chain, link);
    return true;
}

static bool add_links(TcSource *source, GPtrArray *pending, GError **error)
{
    g_autoptr(TcPeople) people = tc_people_new(source->store);
    Indexer indexer = {source, people, G_MININT64};
    for (guint i = pending->len; i-- > 0;) {
        if (source->chain->len > 0 && tc_source_link(source, 0)->cut)
            indexer.edge_time = tc_source_link(source, 0)->time;
        if (!add_link(&indexer, pending->pdata[i], error))
            return false;
        g_ptr_array_remove_index(pending, i);
    }
    return true;
}

static bool has_arrived(const char *sha, void *history)
{
    return tc_history_has_object(history, sha);
}

static void load_chain(TcSource *source)
{
    g_clear_pointer(&source->chain, g_array_unref);
    source->chain = tc_store_chain(source->store);
}

bool tc_source_index(TcSource *source, const char *tip, GError **error)
{
    g_autofree char *stamp = g_strconcat(
        tc_history_origin(source->history)->stamp, " ", tc_forge_kind_name(source->forge.kind),
        source->publication->show.timezone, g_regex_get_pattern(source->hold_words.embargo),
        g_regex_get_pattern(source->hold_words.no_embargo), NULL);
    g_autofree char *indexed_stamp = tc_store_value(source->store, "chain");
    tc_store_forget_diffs(source->store, has_arrived, source->history);
    load_chain(source);
    guint indexed = source->chain->len;
    const char *known = indexed > 0 && g_strcmp0(stamp, indexed_stamp) == 0
                            ? tc_source_link(source, indexed - 1)->sha
                            : NULL;

    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(free_pending);
    bool continues = false;
    if (!walk_back(source, tip, known, pending, &continues, error))
        return false;
    source->is_indexed_afresh |= !continues;
    if (!continues) {
        tc_store_clear_chain(source->store);
        g_array_set_size(source->chain, 0);
    }
    guint added = pending->len;
    if (added > 0 && !add_links(source, pending, error))
        return false;
    tc_store_set_value(source->store, "chain", stamp);
    if (!continues && indexed > 0) {
        tc_store_prune(source->store);
        load_chain(source);
    }
    tc_detail("Indexed %u new of %u commits", added, source->chain->len);
    return tc_store_check(source->store, error);
}
