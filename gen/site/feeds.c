/* Every feed but the podcast's. They carry full text and no draft. */
#include "base/text.h"
#include "site/body.h"
#include "site/views.h"
#include <string.h>

/* A feed holds at least MIN_ITEMS, and all of its newest days, so that a reader who looks once a
 * day misses nothing of a busy project. */
#define MIN_ITEMS 20
#define WHOLE_DAYS 3
#define MAX_ITEMS 300

/* It is made of the show's id, so no address or title can change it. */
static char *make_id(const TcSite *site, const char *name)
{
    const char *show = site->id;
    g_autofree char *prefix = g_strconcat("urn:trunkcast:", show ? show : "", ":", NULL);
    return tc_site_href(prefix, name);
}

static char *item_id(const TcSite *site, const TcCard *card)
{
    if (!tc_text_is_empty(card->entry->guid))
        return g_strdup(card->entry->guid);
    g_autofree char *name =
        g_strndup(card->mention.path, strlen(card->mention.path) - strlen(".html"));
    return make_id(site, name);
}

static bool add_item(const TcSite *site, TcTarget *target, const TcCard *card, cJSON *items,
                     GError **error)
{
    const TcEntry *entry = card->entry;
    g_auto(TcBody) body = {0};
    if (!tc_body_read(&body, site, target, card, TC_MARKDOWN_PLAIN, error))
        return false;
    cJSON *item = tc_view_entry(site, card);
    cJSON_AddItemToArray(items, item);
    tc_view_take(item, "id", item_id(site, card));
    tc_view_take(item, "url", tc_site_url(site, card->mention.path));
    tc_view_take(item, "rfc3339", g_strdup(tc_time_rfc3339(entry->time, site->zone).text));
    tc_view_take(item, "modified",
                 g_strdup(tc_time_rfc3339(tc_card_updated(card), site->zone).text));
    tc_view_take(item, "rfc2822", g_strdup(tc_time_rfc2822(entry->time).text));
    tc_view_add(item, "audio", tc_view_audio(card, site->url));
    tc_view_add(item, "model", tc_view_model(body.page));
    tc_view_take(item, "body_html", tc_blocks_html(body.blocks, 0, body.blocks->len));

    g_autoptr(GString) content = g_string_new(NULL);
    if (!tc_templates_render(site->templates, "feeds/item.html", item, site->globals, content,
                             error))
        return false;
    tc_view_take(item, "content_html", g_string_free(g_steal_pointer(&content), FALSE));
    return true;
}

static bool make_feed(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    const GPtrArray *cards = target->cards;
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *items = tc_view_add(view, "items", cJSON_CreateArray());
    for (guint i = cards->len; i-- > 0;)
        if (!tc_cards_at(cards, i)->entry->draft &&
            !add_item(site, target, cards->pdata[i], items, error))
            return false;
    tc_view_take(view, "id", make_id(site, target->path));
    tc_view_take(view, "url", tc_site_url(site, target->path));
    return tc_view_fill(site, target, view, out, error);
}

/* It never goes back: a page that was withdrawn still counts, and each correction adds a second. */
static gint64 find_updated(const GPtrArray *cards, gint64 withdrawn)
{
    gint64 updated = withdrawn ? withdrawn + TC_CORRECTION_SECONDS + 1 : 0;
    int corrections = 0;
    for (guint i = 0; i < cards->len; i++) {
        const TcCard *card = cards->pdata[i];
        if (!card->entry->draft)
            updated = MAX(updated, tc_card_updated(card));
        corrections += card->entry->edited && !card->entry->draft;
    }
    return updated + corrections;
}

static TcTarget *plan_feed(const TcPlanner *planner, const char *path, const char *template,
                           const GPtrArray *cards, gint64 withdrawn)
{
    TcTarget *target = tc_output_plan(planner->output, path, make_feed, template);
    /* Nobody knows the address of a topic's new feed before a page links to it. */
    target->entrance = !strchr(path, '/');
    tc_view_take(
        tc_target_view(target), "updated",
        g_strdup(tc_time_rfc3339(find_updated(cards, withdrawn), planner->site->zone).text));
    guint first = 0;
    if (cards->len > MIN_ITEMS) {
        TcDay newest = tc_cards_last(cards)->entry->day;
        guint count = cards->len - tc_cards_find_day(cards, newest - WHOLE_DAYS + 1);
        first = cards->len - CLAMP(count, MIN_ITEMS, MAX_ITEMS);
    }
    tc_target_give(target, cards, first, cards->len);
    return target;
}

static void plan_atom_at(const TcPlanner *planner, const TcTopic *topic, const char *stem)
{
    g_autofree char *path = g_strconcat(stem, ".xml", NULL);
    cJSON *view = plan_feed(planner, path, "feeds/atom.xml", topic->cards, topic->withdrawn)->view;
    tc_view_add(view, "topic", tc_view_label(&topic->label));
    tc_view_flag(tc_view_add(view, "is", cJSON_CreateObject()), topic->type, true);
}

/* A static host cannot redirect a feed reader, so a former address goes on serving the feed. */
static void plan_atom(const TcPlanner *planner, const TcTopic *topic)
{
    plan_atom_at(planner, topic, topic->stem);
    for (guint i = 0; i < topic->former_stems->len; i++)
        plan_atom_at(planner, topic, topic->former_stems->pdata[i]);
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    gint64 first = (*(TcCard *const *)a)->entry->time;
    gint64 second = (*(TcCard *const *)b)->entry->time;
    return (first > second) - (first < second);
}

/* Its commits and its releases. */
static void plan_repository(const TcPlanner *planner, const TcTopic *repository)
{
    g_autoptr(GPtrArray) cards = tc_index_own(planner->index, TC_PAGE_RELEASE, repository);
    g_autoptr(GPtrArray) both = g_ptr_array_new();
    g_ptr_array_extend(both, repository->cards, NULL, NULL);
    g_ptr_array_extend(both, cards, NULL, NULL);
    g_ptr_array_sort(both, compare_times);
    TcTopic topic = *repository;
    topic.cards = both;
    plan_atom(planner, &topic);
}

/* The newest closed episodes, reports and releases, oldest first. */
static GPtrArray *list_news(const TcIndex *index)
{
    GPtrArray *news = g_ptr_array_new();
    for (TcPageType type = TC_PAGE_EPISODE; type <= TC_PAGE_RELEASE; type++) {
        const GPtrArray *cards = index->all[type]->cards;
        for (guint i = 0; i < cards->len; i++)
            if (!((const TcCard *)cards->pdata[i])->entry->draft)
                g_ptr_array_add(news, cards->pdata[i]);
    }
    g_ptr_array_sort(news, compare_times);
    return news;
}

void tc_feeds_plan(const TcPlanner *planner)
{
    const TcIndex *index = planner->index;
    g_autoptr(GPtrArray) news = list_news(index);
    plan_feed(planner, "feed.xml", "feeds/feed.xml", news, 0);
    plan_feed(planner, "feed.json", "feeds/feed.json", news, 0);
    plan_atom(planner, index->all[TC_PAGE_COMMIT]);
    plan_atom(planner, index->all[TC_PAGE_RELEASE]);
    plan_atom(planner, index->breaking);
    for (guint i = 0; i < index->areas->len; i++)
        plan_atom(planner, index->areas->pdata[i]);
    for (guint i = 0; i < index->repositories->len; i++)
        plan_repository(planner, index->repositories->pdata[i]);
}
