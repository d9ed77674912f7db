/* The search page and its index. The parts of the index are scripts, since a page opened from
 * file:// may load those and may not fetch JSON. They are cut from the oldest commit. */
#include "base/escape.h"
#include "site/views.h"

#define PART_ROWS 1000
#define PAGES_PART "search/pages.js"

static void append_field(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    tc_escape_json(out, text ? text : "");
    g_string_append(out, "\",");
}

static void append_joined(GString *out, const char *separator, const char *const *texts)
{
    g_autofree char *joined = g_strjoinv(separator, (char **)texts);
    append_field(out, joined);
}

/* static/search.js names the fields. */
static void append_rows(GString *out, const GPtrArray *cards, guint first, guint end)
{
    for (guint i = end; i-- > first;) {
        const TcCard *card = cards->pdata[i];
        const TcEntry *entry = card->entry;
        g_autofree char *href = tc_site_href("", card->mention.path);
        g_string_append_c(out, '[');
        append_field(out, href);
        append_field(out, entry->day == TC_NO_DAY ? "" : tc_day_iso(entry->day).text);
        append_field(out, tc_card_title(card));
        append_field(out, entry->dek);
        append_joined(out, ", ", entry->authors);
        append_field(out, entry->area);
        append_field(out, card->kind ? card->kind->id : NULL);
        append_joined(out, " ", entry->paths);
        g_string_append_printf(out, "%d,%d,%d],\n", entry->pr, entry->dek_quoted, card->fate);
    }
}

static bool make_part(G_GNUC_UNUSED const TcSite *site, TcTarget *target, GString *out,
                      G_GNUC_UNUSED GError **error)
{
    g_string_append_printf(out, "trunkcastSearch(\"%s\", [\n", target->path);
    for (TcPageType type = 0; type < TC_PAGE_TYPE_COUNT; type++) {
        g_autoptr(GPtrArray) cards = tc_cards_of_type(target->cards, type);
        append_rows(out, cards, 0, cards->len);
    }
    g_string_append(out, "]);\n");
    return true;
}

static cJSON *choices_view(const GPtrArray *topics)
{
    cJSON *choices = cJSON_CreateArray();
    for (guint i = 0; i < topics->len; i++) {
        const TcTopic *topic = topics->pdata[i];
        if (topic->cards->len > 0)
            cJSON_AddItemToArray(choices, tc_view_label(&topic->label));
    }
    return choices;
}

void tc_search_plan(const TcPlanner *planner)
{
    TcTopic *const *all = planner->index->all;
    const GPtrArray *commits = all[TC_PAGE_COMMIT]->cards;
    cJSON *parts = cJSON_CreateArray();
    for (guint first = 0; first < commits->len; first += PART_ROWS) {
        g_autofree char *path = g_strdup_printf("search/%u.js", first / PART_ROWS + 1);
        tc_target_give(tc_output_plan(planner->output, path, make_part, NULL), commits, first,
                       MIN(first + PART_ROWS, commits->len));
        cJSON_InsertItemInArray(parts, 0, cJSON_CreateString(path));
    }
    TcTarget *pages = tc_output_plan(planner->output, PAGES_PART, make_part, NULL);
    for (TcPageType type = TC_PAGE_RELEASE; type <= TC_PAGE_PLAIN; type++)
        tc_target_give(pages, all[type]->cards, 0, all[type]->cards->len);
    cJSON_InsertItemInArray(parts, 0, cJSON_CreateString(PAGES_PART));
    cJSON *view =
        tc_target_view(tc_output_plan(planner->output, "search.html", tc_make_page, "search"));
    tc_view_add(view, "areas", choices_view(planner->index->areas));
    tc_view_add(view, "kinds", choices_view(planner->index->kinds));
    tc_view_add(view, "parts", parts);
}
