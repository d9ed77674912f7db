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
    gint64 updated = 0;
    for (guint i = cards->len; i-- > 0;) {
        const TcCard *card = cards->pdata[i];
        if (card->entry->draft)
            continue;
        updated = MAX(updated, card->entry->time);
        if (!add_item(site, target, card, items, error))
            return false;
    }
    tc_view_take(view, "id", make_id(site, target->path));
    tc_view_take(view, "url", tc_site_url(site, target->path));
    tc_view_take(view, "updated", g_strdup(tc_time_rfc3339(updated, site->zone).text));
    return tc_view_fill(site, target, view, out, error);
}

static TcTarget *plan_feed(TcOutput *output, const char *path, const char *template,
                           const GPtrArray *cards)
{
    TcTarget *target = tc_output_plan(output, path, make_feed, template);
    target->entrance = true;
    guint first = 0;
    if (cards->len > MIN_ITEMS) {
        TcDay newest = tc_cards_last(cards)->entry->day;
        guint count = cards->len - tc_cards_find_day(cards, newest - WHOLE_DAYS + 1);
        first = cards->len - CLAMP(count, MIN_ITEMS, MAX_ITEMS);
    }
    tc_target_give(target, cards, first, cards->len);
    return target;
}

static void plan_atom(TcOutput *output, const TcTopic *topic)
{
    g_autofree char *path = g_strconcat(topic->stem, ".xml", NULL);
    cJSON *view = tc_target_view(plan_feed(output, path, "feeds/atom.xml", topic->cards));
    tc_view_add(view, "topic", tc_view_label(&topic->label));
    tc_view_flag(tc_view_add(view, "is", cJSON_CreateObject()), topic->type, true);
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    gint64 first = (*(TcCard *const *)a)->entry->time;
    gint64 second = (*(TcCard *const *)b)->entry->time;
    return (first > second) - (first < second);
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
    plan_feed(planner->output, "feed.xml", "feeds/feed.xml", news);
    plan_feed(planner->output, "feed.json", "feeds/feed.json", news);
    plan_atom(planner->output, index->all[TC_PAGE_COMMIT]);
    plan_atom(planner->output, index->all[TC_PAGE_RELEASE]);
    plan_atom(planner->output, index->breaking);
    for (guint i = 0; i < index->areas->len; i++)
        plan_atom(planner->output, index->areas->pdata[i]);
}
