/* Indexing the trunk. Going from the oldest commit to the newest, a merge's branch is whatever its
 * other parents reach that has not been seen yet: exact, whatever the dates say, and each commit
 * of the repository is read once. */
#include "base/notice.h"
#include "base/text.h"
#include "pull/people.h"
#include "pull/source.h"
#include <string.h>

#define MAX_SUBJECT_BYTES 1000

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

static void clear_pending(void *data)
{
    g_clear_pointer(&((Pending *)data)->node, tc_node_free);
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

/* Appends the chain from `tip` back, up to `known` or else to its end; `*reached` says which. */
static bool walk_back(TcSource *source, const char *tip, const char *known, GArray *pending,
                      bool *reached, GError **error)
{
    const char *sha = tip;
    while (sha && g_strcmp0(sha, known) != 0) {
        TcNode *node = tc_history_node(source->history, 0, sha, error);
        if (!node)
            return false;
        Pending next = {node, tc_message_pull_number(node->message, source->forge.kind),
                        hold_asked_by(source, node)};
        char *subject = subject_of(source->history, node->message);
        g_free(node->message);
        node->message = subject;
        g_array_append_val(pending, next);
        sha = node->parent_count > 0 && !node->cut ? node->parents[0] : NULL;
    }
    *reached = sha != NULL;
    return true;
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

static bool add_links(TcSource *source, GArray *pending, GError **error)
{
    g_autoptr(TcPeople) people = tc_people_new(source->store);
    Indexer indexer = {source, people, G_MININT64};
    for (guint i = pending->len; i-- > 0;) {
        if (source->chain->len > 0 && tc_source_link(source, 0)->cut)
            indexer.edge_time = tc_source_link(source, 0)->time;
        if (!add_link(&indexer, &g_array_index(pending, Pending, i), error))
            return false;
        clear_pending(&g_array_index(pending, Pending, i));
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

    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Pending));
    g_array_set_clear_func(pending, clear_pending);
    bool continues = false;
    if (!walk_back(source, tip, known, pending, &continues, error))
        return false;
    source->is_indexed_afresh |= !continues;
    if (!continues) {
        tc_store_clear_chain(source->store);
        g_array_set_size(source->chain, 0);
    }
    if (pending->len > 0 && !add_links(source, pending, error))
        return false;
    tc_store_set_value(source->store, "chain", stamp);
    if (!continues && indexed > 0) {
        tc_store_prune(source->store);
        load_chain(source);
    }
    tc_detail("Indexed %u new of %u commits", pending->len, source->chain->len);
    return tc_store_check(source->store, error);
}
