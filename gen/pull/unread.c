#include "pull/unread.h"
#include "base/text.h"

static bool lists_all_paths(const TcEntry *page)
{
    return (int)g_strv_length((char **)page->paths) == page->files;
}

static bool may_share_a_file(const TcEntry *one, const TcEntry *other)
{
    for (const char *const *path = one->paths; *path; path++)
        if (g_strv_contains(other->paths, *path))
            return true;
    return !lists_all_paths(one) || !lists_all_paths(other);
}

/* Only the repository can tell which later hunks have the commit's lines. */
static void bar_later_pages(TcHolds *holds, const GPtrArray *pages, const TcEntry *held)
{
    for (guint i = 0; i < pages->len; i++) {
        const TcEntry *page = pages->pdata[i];
        if (page != held && !page->dropped && page->time >= held->time &&
            may_share_a_file(held, page) && !tc_strings_contain(holds->showing_code, page->path))
            g_ptr_array_add(holds->showing_code, g_strdup(page->path));
    }
}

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
        bar_later_pages(holds, pages, page);
    }
}
