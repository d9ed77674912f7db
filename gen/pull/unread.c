#include "pull/unread.h"

static bool is_shown_again(const TcHold *hold, void *data)
{
    const TcPublication *part = data;
    g_autoptr(GPtrArray) pages =
        hold->reason == TC_HELD_HIDDEN ? tc_catalog_list(part->catalog, TC_PAGE_COMMIT) : NULL;
    for (guint i = 0; pages && i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        if (page->hidden && tc_hold_has(part->holds, hold, TC_MARK_COMMIT, page->key))
            return false;
    }
    return pages != NULL;
}

void tc_hold_unread(TcPublication *part)
{
    TcHolds *holds = part->holds;
    tc_holds_lift(holds, is_shown_again, part);
    if (holds->list->len == 0)
        g_ptr_array_set_size(holds->showing_code, 0);
    g_autoptr(GPtrArray) pages = tc_catalog_list(part->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        TcHoldReason reason = page->hidden ? TC_HELD_HIDDEN : tc_holds_reason(holds, page->key);
        if ((reason != TC_HELD_HIDDEN && reason != TC_HELD_WITHHELD) ||
            tc_holds_find(holds, reason, TC_MARK_COMMIT, page->key))
            continue;
        TcHold *hold = tc_holds_add(holds, reason);
        tc_holds_mark_page(holds, hold, page);
        tc_holds_mark(holds, hold, TC_MARK_SUBJECT, page->title);
    }
}
