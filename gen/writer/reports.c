#include "writer/reports.h"
#include "content/markdown.h"
#include "plan/report.h"
#include "store/pulls.h"
#include "writer/pulls.h"
#include "writer/retell_periods.h"
#include "writer/shipments.h"

/* Gives each category its `heading`, and each of `focus` the `anchor` of that heading. */
static bool add_headings(const TcWriter *writer, cJSON *view, GError **error)
{
    int number = 0;
    cJSON *category = NULL, *focus = NULL;
    cJSON_ArrayForEach (category, tc_json_get(view, "categories")) {
        tc_json_set_number(category, "number", ++number);
        tc_json_set_bool(category, "undivided", cJSON_IsTrue(tc_json_get(view, "undivided")));
        if (!tc_writer_add_line(writer, category, "heading", "text/report-heading.md", error))
            return false;
        g_autofree char *line = g_strconcat("## ", tc_json_string(category, "heading", ""), NULL);
        g_autoptr(GPtrArray) blocks =
            tc_markdown_blocks(line, &(TcMarkdownOptions){.style = TC_MARKDOWN_PAGE});
        const char *anchor = ((const TcMarkdownBlock *)blocks->pdata[0])->id;
        tc_json_set_string(category, "anchor", anchor);
        cJSON_ArrayForEach (focus, tc_json_get(view, "focus"))
            if (tc_json_int(focus, "number", 0) == number)
                tc_json_set_string(focus, "anchor", anchor);
    }
    return true;
}

static void link_week_before(TcCatalog *catalog, const TcPeriod *period, cJSON *previous)
{
    bool is_week =
        period->since == tc_day_monday(period->since) && period->until == period->since + 6;
    TcDateText week = tc_week_iso(period->since - 1);
    if (!cJSON_IsObject(previous) || !is_week || !period->linker.site ||
        !tc_entry_is_listed(tc_catalog_find(catalog, TC_PAGE_REPORT, week.text)))
        return;
    g_autofree char *path = tc_site_path(TC_PAGE_REPORT, week.text);
    tc_json_take_string(previous, "url", g_strconcat(period->linker.site, path, NULL));
}

static cJSON *period_view(TcWriter *writer, const TcPeriod *period, const TcEntry *entry,
                          GError **error)
{
    TcReportSource source = {.stories = period->stories,
                             .previous = period->previous,
                             .previous_count = period->previous_count,
                             .running = period->running,
                             .releases = period->releases,
                             .areas = tc_editor_areas(writer->editor),
                             .project = writer->publication->show.name,
                             .rules = writer->plan_rules};
    g_autoptr(TcReport) report = tc_report_plan(&source);
    g_autoptr(cJSON) view = tc_report_view(report, &period->linker);
    link_week_before(writer->publication->catalog, period, tc_json_get(view, "previous"));
    tc_writer_add_days(writer, view, period->since, period->until);
    if (period->known_since > period->since)
        tc_json_set(view, "known_since", tc_templates_date(writer->templates, period->known_since));
    if (period->late > 0)
        tc_json_set(view, "late", tc_count_view(period->late));
    if (!add_headings(writer, view, error) ||
        !tc_writer_add_line(writer, view, "title", "text/report-title.txt", error) ||
        !tc_writer_add_line(writer, view, "dek", "text/report-dek.txt", error) ||
        !tc_retell_report(writer->reteller, entry, report, view, error))
        return NULL;
    return g_steal_pointer(&view);
}

cJSON *tc_writer_report(TcWriter *writer, TcDay since, TcDay until, bool pulls, GError **error)
{
    g_autoptr(GArray) listed = tc_writer_listed(writer);
    TcDay earlier = since - (until - since + 1);
    TcDay known_since = tc_store_whole_since(writer->store);
    g_autoptr(GPtrArray) stories = tc_writer_stories_between(writer, listed, since, until, error);
    g_autoptr(GPtrArray) previous = NULL;
    if (!stories ||
        (earlier >= known_since && earlier > TC_NO_DAY &&
         !(previous = tc_writer_stories_between(writer, listed, earlier, since - 1, error))))
        return NULL;

    g_autoptr(GPtrArray) releases = tc_shipments_known(writer, since, until, error);
    if (!releases)
        return NULL;
    TcPeriod period = {.since = since,
                       .releases = releases,
                       .until = until,
                       .stories = stories,
                       .previous = previous,
                       .previous_count = previous ? (int)previous->len : TC_UNKNOWN,
                       .known_since = known_since,
                       .linker = tc_writer_absolute_links(writer)};
    period.running = until > writer->closed_through;
    const TcEntry *published =
        writer->publication->part.whole || writer->publication->config->narrows
            ? NULL
            : tc_catalog_find(writer->publication->catalog, TC_PAGE_REPORT,
                              tc_week_iso(since).text);
    cJSON *view = period_view(writer, &period, published, error);
    g_autoptr(GPtrArray) stored = pulls ? tc_store_active_pulls(writer->store, since, until) : NULL;
    if (view && stored) {
        g_autoptr(GArray) active =
            tc_active_pulls(writer->publication, writer->store, stored, stories);
        tc_json_set(view, "activity", tc_activity_view(active, writer->editor, &period.linker));
    }
    if (view) {
        cJSON *commits = cJSON_AddArrayToObject(view, "commits");
        for (guint i = 0; i < stories->len; i++)
            cJSON_AddItemToArray(commits, tc_mention(stories->pdata[i], &period.linker));
    }
    return view;
}

static cJSON *in_progress(TcWriter *writer, const TcEntry *entry, const TcPeriod *period,
                          GError **error)
{
    g_autoptr(TcPage) old = NULL;
    if (entry && !(old = tc_catalog_read(writer->publication->catalog, entry, error)))
        return NULL;
    return tc_pulls_in_progress(writer, period->since, period->until, period->stories,
                                old ? old->front : NULL, error);
}

/* For the site: the named themes of more than one commit. */
static void add_themes(cJSON *front, const cJSON *view)
{
    cJSON *themes = cJSON_AddArrayToObject(front, "themes");
    const cJSON *category = NULL, *bullet = NULL;
    cJSON_ArrayForEach (category, tc_json_get(view, "categories")) {
        cJSON_ArrayForEach (bullet, tc_json_get(category, "bullets")) {
            const char *name = tc_json_string(bullet, "component", NULL);
            const cJSON *commits = tc_json_get(bullet, "commits");
            if (!name || cJSON_GetArraySize(commits) < 2)
                continue;
            cJSON *theme = tc_json_append_object(themes);
            tc_json_set_string(theme, "name", name);
            tc_json_set(theme, "commits", cJSON_Duplicate(commits, true));
        }
    }
}

static cJSON *front_of(const TcWriter *writer, const TcPeriod *period, const cJSON *view)
{
    GTimeZone *zone = writer->publication->zone;
    bool draft = period->running;
    /* A draft is dated by its newest day, since nothing is dated in the future. */
    TcDay newest = ((const TcStory *)period->stories->pdata[period->stories->len - 1])->day;
    gint64 time = draft ? tc_day_start(MAX(newest, period->since), zone)
                        : tc_day_start(period->until + 1, zone) - 1;
    cJSON *front = cJSON_CreateObject();
    tc_json_set_string(front, "type", "report");
    tc_json_set_string(front, "title", tc_json_string(view, "title", ""));
    tc_json_set_string(front, "dek", tc_json_string(view, "dek", ""));
    tc_json_set_string(front, "date", tc_time_rfc3339(time, zone).text);
    tc_json_set_string(front, "day", tc_day_iso(period->since).text);
    tc_json_set_string(front, "until", tc_day_iso(period->until).text);
    tc_json_set_bool(front, "draft", draft);
    tc_front_add_stories(front, period->stories);
    add_themes(front, view);
    g_autoptr(GPtrArray) own = tc_json_strings(front, "mentions");
    g_autoptr(GPtrArray) mentions = g_ptr_array_new();
    g_ptr_array_extend(mentions, own, NULL, NULL);
    tc_shipped_add_mentions(period->releases, mentions);
    if (mentions->len)
        tc_json_set_strings(front, "mentions", mentions);
    return front;
}

bool tc_writer_put_report(TcWriter *writer, const TcPeriod *period, const TcEntry *entry,
                          TcLacks lacks, GError **error)
{
    g_autoptr(cJSON) view = period_view(writer, period, entry, error);
    g_autoptr(cJSON) open_pulls = view ? in_progress(writer, entry, period, error) : NULL;
    if (!open_pulls)
        return false;
    g_autoptr(TcPage) page = tc_page_new(front_of(writer, period, view), NULL);
    tc_front_set_lacks(page->front, lacks);
    tc_json_set(view, "in_progress", tc_pulls_in_progress_view(writer->publication, open_pulls));
    if (open_pulls->child)
        tc_json_set(page->front, "in_progress", g_steal_pointer(&open_pulls));
    page->body = tc_writer_render(writer, "text/report.md", view, error);
    return page->body && tc_retell_finish(writer->reteller, view, page, error) &&
           tc_writer_put(writer, TC_PAGE_REPORT, tc_week_iso(period->since).text, period->since,
                         page, error);
}
