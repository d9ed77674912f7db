/* A commit's deep dive, or the stub of one that left the trunk. */
#include "base/forge.h"
#include "site/views.h"

/* How far a series is shown each way. A new part rewrites only this many pages. */
#define SERIES_REACH 3

typedef struct {
    const TcPlace *places[2 * SERIES_REACH + 1];
    guint first, end;
} Series;

static const char *const later_keys[] = {
    [TC_REVERTS] = "reverted_by",
    [TC_RELANDS] = "relanded_by",
    [TC_FIXES] = "fixed_by",
    [TC_FOLLOWS] = "followed_by",
};

static Series find_series(const TcIndex *index, const TcPlace *place)
{
    Series series = {.first = SERIES_REACH, .end = SERIES_REACH + 1};
    series.places[SERIES_REACH] = place;
    for (const TcPlace *at = place; series.first > 0;) {
        at = tc_index_find(index, TC_PAGE_COMMIT, at->entry->links[TC_FOLLOWS][0]);
        if (!at || at == place)
            break;
        series.places[--series.first] = at;
    }
    for (const TcPlace *at = place; series.end < G_N_ELEMENTS(series.places);) {
        at = at->later[TC_FOLLOWS] ? at->later[TC_FOLLOWS]->pdata[0] : NULL;
        if (!at || at == place)
            break;
        series.places[series.end++] = at;
    }
    return series;
}

static void add_series(const TcSite *site, cJSON *view, const TcPlace *place)
{
    Series series = find_series(site->index, place);
    cJSON *list = tc_view_add(view, "series", cJSON_CreateArray());
    for (guint i = series.first; series.end - series.first > 1 && i < series.end; i++) {
        cJSON *link = tc_view_link(site, series.places[i]);
        tc_view_flag(link, "current", i == SERIES_REACH);
        cJSON_AddItemToArray(list, link);
    }
}

static void add_links(const TcSite *site, cJSON *view, const TcPlace *place)
{
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++) {
        const GPtrArray *later = place->later[relation];
        cJSON *list = tc_view_add(view, later_keys[relation], cJSON_CreateArray());
        /* The first follower is in the series. */
        for (guint i = relation == TC_FOLLOWS; later && i < later->len; i++)
            cJSON_AddItemToArray(list, tc_view_link(site, later->pdata[i]));
    }
    add_series(site, view, place);
    tc_view_add(view, "episode", tc_view_link(site, place->within[TC_PAGE_EPISODE]));
    tc_view_add(view, "report", tc_view_link(site, place->within[TC_PAGE_REPORT]));
    tc_view_add(view, "release", tc_view_link(site, place->within[TC_PAGE_RELEASE]));
}

static void depend_on_links(const TcSite *site, TcTarget *target, const TcPlace *place)
{
    for (TcRelation relation = 0; relation < TC_RELATION_COUNT; relation++) {
        const GPtrArray *later = place->later[relation];
        tc_target_depend_number(target, later ? later->len : 0);
        for (guint i = 0; later && i < later->len; i++)
            tc_target_depend_link(target, later->pdata[i]);
    }
    Series series = find_series(site->index, place);
    for (guint i = series.first; i < series.end; i++)
        tc_target_depend_link(target, series.places[i]);
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++)
        tc_target_depend_link(target, place->within[type]);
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
    const TcPlace *place = target->subject;
    const TcEntry *entry = place->entry;
    const char *forge = site->publication->show.forge;
    g_auto(TcArticle) article = {0};
    if (!tc_article_open(&article, site, target, error))
        return false;
    cJSON *view = article.view;
    add_body(view, article.blocks);
    add_links(site, view, place);
    tc_view_text(view, "component", entry->component);
    tc_view_take(view, "commit_url", tc_forge_link(forge, TC_FORGE_COMMIT, entry->key));
    tc_view_take(view, "pr_url",
                 entry->pr ? tc_forge_link_number(forge, TC_FORGE_PULL, entry->pr) : NULL);
    tc_view_count(view, "files", tc_json_int(article.page->front, "files", 0));
    tc_view_count(view, "added", tc_json_int(article.page->front, "added", 0));
    tc_view_count(view, "deleted", tc_json_int(article.page->front, "deleted", 0));
    return tc_site_render(site, target, "commit", view, out, error);
}

static bool make_stub(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const TcEntry *entry = target->subject;
    g_autoptr(TcPage) page = tc_catalog_read(site->publication->catalog, entry, error);
    g_autoptr(GPtrArray) blocks =
        page ? tc_site_blocks(site, target, entry, page->body, TC_MARKDOWN_PAGE, error) : NULL;
    if (!blocks)
        return false;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_text(view, "sha", entry->key);
    tc_view_take(view, "body_html", tc_blocks_html(blocks, 0, blocks->len));
    return tc_site_render(site, target, "stub", view, out, error);
}

void tc_commits_plan(TcSite *site)
{
    const GPtrArray *places = site->index->all[TC_PAGE_COMMIT]->places;
    for (guint i = 0; i < places->len; i++)
        depend_on_links(site, tc_article_plan(site, places->pdata[i], make_commit),
                        places->pdata[i]);

    g_autoptr(GPtrArray) entries = tc_catalog_list(site->publication->catalog, TC_PAGE_COMMIT);
    for (guint i = 0; i < entries->len; i++) {
        const TcEntry *entry = entries->pdata[i];
        if (entry->dropped && !entry->hidden) {
            g_autofree char *path = tc_site_path(TC_PAGE_COMMIT, entry->key);
            TcTarget *target = tc_output_plan(site->output, path, make_stub, entry);
            target->unlisted = true;
            tc_target_depend(target, entry->stamp);
        }
    }
}
