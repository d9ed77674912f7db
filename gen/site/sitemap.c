/* sitemap.xml and its parts. Commits have parts of their own, cut from the oldest, so that a new
 * one changes only the last. Parts lie at the top, since a sitemap covers only what is below it. */
#include "site/views.h"

#define PART_URLS 5000

static bool make_sitemap(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(cJSON) view = cJSON_CreateObject();
    cJSON *urls = tc_view_add(view, "urls", cJSON_CreateArray());
    for (const cJSON *path = tc_json_get(target->view, "paths")->child; path; path = path->next) {
        bool is_front = g_str_equal(path->valuestring, TC_FRONT_PAGE);
        g_autofree char *url = tc_site_url(site, is_front ? "" : path->valuestring);
        cJSON_AddItemToArray(urls, cJSON_CreateString(url));
    }
    return tc_view_fill(site, target, view, out, error);
}

static TcTarget *plan_paths(TcOutput *output, const char *path, const char *template,
                            const GPtrArray *paths, guint first)
{
    TcTarget *target = tc_output_plan(output, path, make_sitemap, template);
    target->entrance = true;
    cJSON *list = tc_view_add(tc_target_view(target), "paths", cJSON_CreateArray());
    for (guint i = first; i < MIN(first + PART_URLS, paths->len); i++)
        cJSON_AddItemToArray(list, cJSON_CreateStringReference(paths->pdata[i]));
    return target;
}

static void plan_parts(TcOutput *output, const char *name, const GPtrArray *paths, GPtrArray *parts)
{
    for (guint first = 0; first < paths->len; first += PART_URLS) {
        g_autofree char *path = g_strdup_printf("sitemap-%s-%u.xml", name, first / PART_URLS + 1);
        g_ptr_array_add(parts,
                        plan_paths(output, path, "feeds/sitemap-part.xml", paths, first)->path);
    }
}

void tc_sitemap_plan(const TcPlanner *planner)
{
    g_autoptr(GPtrArray) commits = g_ptr_array_new();
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const GPtrArray *targets = tc_output_targets(planner->output);
    for (guint i = 0; i < targets->len; i++) {
        const TcTarget *target = targets->pdata[i];
        if (g_str_has_suffix(target->path, ".html") && !target->unlisted)
            g_ptr_array_add(g_str_has_prefix(target->path, "commit/") ? commits : pages,
                            target->path);
    }
    plan_parts(planner->output, "pages", pages, parts);
    plan_parts(planner->output, "commits", commits, parts);
    plan_paths(planner->output, "sitemap.xml", "feeds/sitemap.xml", parts, 0);
    tc_output_plan(planner->output, "robots.txt", tc_make_file, "feeds/robots.txt")->entrance =
        true;
}
