#include "base/remote.h"
#include "history/repository.h"

/* Enough to pass a run of direct pushes and reach a merge. */
#define SEARCHED_COMMITS 200

TcForge tc_history_forge(TcHistory *history, const TcForge *recorded)
{
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    TcNode *node = tc_history_node(history, 0, history->origin.tip, NULL);
    while (node) {
        g_autoptr(TcNode) child = node;
        g_ptr_array_add(messages, g_steal_pointer(&child->message));
        bool goes_on = messages->len < SEARCHED_COMMITS && child->parent_count > 0 && !child->cut;
        node = goes_on ? tc_history_node(history, 0, child->parents[0], NULL) : NULL;
    }
    return tc_forge_find(&history->config->forge, history->origin.forge, recorded, messages);
}
