/* The search page and its index. The parts of the index are scripts, since a page opened from
 * file:// may load those and may not fetch JSON. They are cut from the oldest commit. */
#include "base/escape.h"
#include "site/views.h"

#define PART_ROWS 1000
#define PAGES_PART "search/pages.js"

static guint count_parts(const TcSite *site)
{
    return (site->index->all[TC_PAGE_COMMIT]->places->len + PART_ROWS - 1) / PART_ROWS;
}

static char *part_path(guint part)
{
    return g_strdup_printf("search/%u.js", part + 1);
}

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
static void append_rows(GString *out, const GPtrArray *places, guint first, guint end)
{
    for (guint i = end; i-- > first;) {
        const TcPlace *place = places->pdata[i];
        const TcEntry *entry = place->entry;
        g_autofree char *href = tc_site_href("", place->path);
        g_string_append_c(out, '[');
        append_field(out, href);
        append_field(out, entry->day == TC_NO_DAY ? "" : tc_day_iso(entry->day).text);
        append_field(out, *entry->title ? entry->title : entry->key);
        append_field(out, entry->dek);
        append_joined(out, ", ", entry->authors);
        append_field(out, entry->area);
        append_field(out, place->kind ? place->kind->id : NULL);
        append_joined(out, " ", entry->paths);
        g_string_append_printf(out, "%d,%d,%d],\n", entry->pr, entry->dek_quoted, place->reverted);
    }
}

static bool make_part(const TcSite *site, TcTarget *target, GString *out,
                      G_GNUC_UNUSED GError **error)
{
    TcTopic *const *all = site->index->all;
    g_string_append_printf(out, "trunkcastSearch(\"%s\", [\n", target->path);
    if (g_str_equal(target->path, PAGES_PART)) {
        for (TcPageType type = TC_PAGE_RELEASE; type <= TC_PAGE_PLAIN; type++)
            append_rows(out, all[type]->places, 0, all[type]->places->len);
    } else {
        const GPtrArray *places = all[TC_PAGE_COMMIT]->places;
        append_rows(out, places, target->number, MIN(target->number + PART_ROWS, places->len));
    }
    g_string_append(out, "]);\n");
    return true;
}

static cJSON *choices_view(const GPtrArray *topics)
{
    cJSON *choices = cJSON_CreateArray();
    for (guint i = 0; i < topics->len; i++)
        if (tc_topic_newest(topics->pdata[i]))
            cJSON_AddItemToArray(choices, tc_view_topic(topics->pdata[i]));
    return choices;
}

static bool make_search(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    tc_view_add(view, "areas", choices_view(site->index->areas));
    tc_view_add(view, "kinds", choices_view(site->index->kinds));
    cJSON *parts = tc_view_add(view, "parts", cJSON_CreateArray());
    cJSON_AddItemToArray(parts, cJSON_CreateString(PAGES_PART));
    for (guint part = count_parts(site); part-- > 0;) {
        g_autofree char *path = part_path(part);
        cJSON_AddItemToArray(parts, cJSON_CreateString(path));
    }
    return tc_site_render(site, target, "search", view, out, error);
}

void tc_search_plan(TcSite *site)
{
    TcTopic *const *all = site->index->all;
    const GPtrArray *commits = all[TC_PAGE_COMMIT]->places;
    for (guint part = 0; part < count_parts(site); part++) {
        g_autofree char *path = part_path(part);
        TcTarget *target = tc_output_plan(site->output, path, make_part, NULL);
        target->number = part * PART_ROWS;
        tc_target_depend_places(target, commits, target->number,
                                MIN(target->number + PART_ROWS, commits->len));
    }
    TcTarget *pages = tc_output_plan(site->output, PAGES_PART, make_part, NULL);
    for (TcPageType type = TC_PAGE_RELEASE; type <= TC_PAGE_PLAIN; type++)
        tc_target_depend_places(pages, all[type]->places, 0, all[type]->places->len);
    tc_target_depend_number(tc_output_plan(site->output, "search.html", make_search, NULL),
                            (gint64)site->index->digest);
}
