/* A commit's deep dive, or the stub of one that left the trunk. */
#include "base/forge.h"
#include "site/article.h"

/* How far a series is shown each way. A new part rewrites only this many pages. */
#define SERIES_REACH 3

static const char *const later_keys[] = {
    [TC_REVERTS] = "reverted_by",
    [TC_RELANDS] = "relanded_by",
    [TC_FIXES] = "fixed_by",
    [TC_FOLLOWS] = "followed_by",
};

static const TcCard *part_before(const TcIndex *index, const TcCard *card)
{
    return tc_index_find(index, TC_PAGE_COMMIT, card->entry->links[TC_FOLLOWS][0]);
}

static const TcCard *part_after(const TcCard *card)
{
    const GPtrArray *later = tc_card_ties(card)->later[TC_FOLLOWS];
    return later ? later->pdata[0] : NULL;
}

static void point_at_series(const TcIndex *index, TcTarget *target)
{
    const TcCard *card = target->subject;
    const TcCard *parts[2 * SERIES_REACH + 1] = {[SERIES_REACH] = card};
    guint first = SERIES_REACH;
    guint end = SERIES_REACH + 1;
    for (const TcCard *at = card; first > 0 && (at = part_before(index, at)) && at != card;)
        parts[--first] = at;
    for (const TcCard *at = card; end < G_N_ELEMENTS(parts) && (at = part_after(at)) && at != card;)
        parts[end++] = at;
    for (guint i = first; end - first > 1 && i < end; i++)
        tc_target_point_in_list(target, "series", parts[i]);
}

/* For a fix that names its one culprit: the first release that had the bug, or that none had it. */
static void point_at_bug(const TcIndex *index, TcTarget *target)
{
    const char *const *culprits = target->subject->entry->links[TC_FIXES];
    const TcCard *culprit =
        culprits[0] && !culprits[1] ? tc_index_find(index, TC_PAGE_COMMIT, culprits[0]) : NULL;
    if (!culprit || index->all[TC_PAGE_RELEASE]->cards->len == 0)
        return;
    const TcCard *broken = tc_card_ties(culprit)->within[TC_PAGE_RELEASE];
    if (broken == tc_card_ties(target->subject)->within[TC_PAGE_RELEASE])
        tc_target_point(target, "unreleased_bug", culprit);
    else
        tc_target_point(target, "bug_release", broken);
}

static void point_at_ties(const TcIndex *index, TcTarget *target)
{
    const TcTies *ties = tc_card_ties(target->subject);
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++) {
        const GPtrArray *later = ties->later[relation];
        /* The first follower is in the series. */
        for (guint i = relation == TC_FOLLOWS; later && i < later->len; i++)
            tc_target_point_in_list(target, later_keys[relation], later->pdata[i]);
    }
    point_at_series(index, target);
    point_at_bug(index, target);
    tc_target_point(target, "episode", ties->within[TC_PAGE_EPISODE]);
    tc_target_point(target, "report", ties->within[TC_PAGE_REPORT]);
    tc_target_point(target, "release", ties->within[TC_PAGE_RELEASE]);
}

/* The position of the next `---` that a heading follows, or else the number of blocks. */
static guint find_fold(const GPtrArray *blocks, guint first)
{
    for (guint at = tc_blocks_find_break(blocks, first); at + 1 < blocks->len;
         at = tc_blocks_find_break(blocks, at + 1))
        if (((const TcMarkdownBlock *)blocks->pdata[at + 1])->type == TC_BLOCK_HEADING)
            return at;
    return blocks->len;
}

static void add_body(cJSON *view, const GPtrArray *blocks)
{
    guint end = find_fold(blocks, 0);
    tc_view_take(view, "body_html", tc_blocks_html(blocks, 0, end));
    cJSON *folds = tc_view_add(view, "folds", cJSON_CreateArray());
    while (end < blocks->len) {
        const TcMarkdownBlock *heading = blocks->pdata[end + 1];
        guint first = end + 2;
        end = find_fold(blocks, first);
        cJSON *fold = tc_json_append_object(folds);
        tc_view_text(fold, "title", heading->title);
        tc_view_text(fold, "id", heading->id);
        tc_view_take(fold, "body_html", tc_blocks_html(blocks, first, end));
    }
}

static bool make_commit(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const TcCard *card = target->subject;
    const TcEntry *entry = card->entry;
    const TcForge *forge = tc_site_forge(site, entry->key);
    g_auto(TcArticle) article = {0};
    if (!tc_article_open(&article, site, target, error))
        return false;
    cJSON *view = article.view;
    add_body(view, article.body.blocks);
    tc_view_text(view, "component", entry->component);
    tc_view_flag(view, "dek_repeats", tc_card_dek_repeats(card));
    tc_view_take(view, "commit_url", tc_site_commit_url(site, entry->key));
    tc_view_take(view, "pr_url",
                 entry->pr ? tc_forge_link_number(forge, TC_FORGE_PULL, entry->pr) : NULL);
    tc_view_count(view, "files", tc_json_int(article.body.page->front, "files", 0));
    tc_view_count(view, "added", tc_json_int(article.body.page->front, "added", 0));
    tc_view_count(view, "deleted", tc_json_int(article.body.page->front, "deleted", 0));
    return tc_view_render(site, target, view, out, error);
}

static bool make_stub(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_auto(TcBody) body = {0};
    if (!tc_body_read(&body, site, target, target->subject, TC_MARKDOWN_PAGE, error))
        return false;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_text(view, "sha", target->subject->entry->key);
    g_autofree char *twin =
        tc_site_path(TC_PAGE_COMMIT, tc_json_string(body.page->front, "twin", ""));
    bool leads_on =
        !g_str_equal(twin, target->path) && tc_output_may_link(site->output, target, twin);
    tc_view_take(view, "moved_to", leads_on ? tc_site_href("", twin) : NULL);
    /* An edited page kept its text in the record. */
    if (!target->subject->entry->edited)
        tc_view_take(view, "body_html", tc_blocks_html(body.blocks, 0, body.blocks->len));
    return tc_view_render(site, target, view, out, error);
}

void tc_commits_plan(const TcPlanner *planner)
{
    const TcIndex *index = planner->index;
    const GPtrArray *cards = index->all[TC_PAGE_COMMIT]->cards;
    for (guint i = 0; i < cards->len; i++)
        point_at_ties(index, tc_article_plan(planner, cards->pdata[i], make_commit, "commit"));
    for (guint i = 0; i < index->stubs->len; i++) {
        const TcCard *card = index->stubs->pdata[i];
        TcTarget *target = tc_output_plan(planner->output, card->mention.path, make_stub, "stub");
        target->subject = card;
        target->unlisted = true;
    }
}
