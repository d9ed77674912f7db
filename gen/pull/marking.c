#include "pull/marking.h"
#include "pull/held_code.h"

/* Past these a change is still known by its own hash, message and patch. */
enum { MAX_BRANCH_COMMITS = 100, MAX_PATHS = 100 };

static bool mark_branch(TcSource *source, TcHold *hold, const char *sha, GError **error)
{
    TcHolds *holds = source->publication->holds;
    int position = tc_store_position(source->store, sha);
    if (position < 0 || !g_str_equal(tc_source_link(source, position)->sha, sha))
        return true;
    g_autoptr(GPtrArray) branch = tc_store_branch(source->store, position);
    for (guint i = branch->len - MIN(branch->len, MAX_BRANCH_COMMITS); i < branch->len; i++) {
        g_autoptr(TcNode) node = tc_history_node(source->history, 0, branch->pdata[i], error);
        if (!node)
            return false;
        tc_holds_mark(holds, hold, TC_MARK_START, node->sha);
        tc_holds_mark(holds, hold, TC_MARK_ORIGIN, tc_node_identity(node).origin);
    }
    return true;
}

static bool mark_patch(TcSource *source, TcHold *hold, const TcNode *node, GError **error)
{
    TcHolds *holds = source->publication->holds;
    g_autoptr(TcCommit) commit = tc_source_diff(source, node, TC_DIFF_FULL, NULL, error);
    if (!commit)
        return false;
    tc_holds_mark(holds, hold, TC_MARK_PATCH, commit->identity.patch);
    for (guint i = 0; i < MIN(commit->files->len, MAX_PATHS); i++) {
        const TcFileChange *file = commit->files->pdata[i];
        if (file->added != 0)
            tc_holds_mark(holds, hold, TC_MARK_PATH, file->path);
    }
    return true;
}

bool tc_mark_commit(TcSource *source, TcHold *hold, const char *sha, bool by_patch, GError **error)
{
    TcHolds *holds = source->publication->holds;
    if (tc_hold_has(holds, hold, TC_MARK_COMMIT, sha) && !hold->is_unread)
        return true;
    g_autoptr(TcNode) node = tc_history_node(source->history, 0, sha, error);
    if (!node)
        return false;
    tc_holds_mark(holds, hold, TC_MARK_COMMIT, sha);
    tc_holds_mark(holds, hold, TC_MARK_ORIGIN, tc_node_identity(node).origin);
    if (hold->reason == TC_HELD_DELAYED)
        return true;
    hold->is_unread = node->cut;
    g_autofree char *subject = tc_quotable_subject(node->message);
    tc_holds_mark(holds, hold, TC_MARK_SUBJECT, subject);
    tc_holds_mark_number(holds, hold, tc_message_pull_number(node->message, source->forge.kind));
    return mark_branch(source, hold, sha, error) &&
           (!by_patch || mark_patch(source, hold, node, error));
}

void tc_mark_links(TcSource *source)
{
    for (guint i = 0; i < source->chain->len; i++) {
        TcChainLink *link = tc_source_link(source, i);
        link->withheld = !tc_may_tell(source->publication->holds, link->sha, NULL);
        source->publication->holds->precedes_pages |=
            link->withheld && link->day < source->publication->show.since;
    }
    tc_store_set_withheld(source->store, source->chain);
    tc_held_code_forget_stale(source);
}
