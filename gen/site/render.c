#include "site/render.h"
#include "content/parts.h"
#include "site/podcast.h"
#include "site/views.h"
#include <string.h>

#define MAX_FOOTER_PAGES 12

/* "https://host:port" of an address that has a path. */
static char *origin_of(const char *url)
{
    return url ? g_strndup(url, strchr(strstr(url, "://") + strlen("://"), '/') - url) : NULL;
}

static cJSON *footer_pages(const TcPlanner *planner)
{
    const GPtrArray *cards = planner->index->all[TC_PAGE_PLAIN]->cards;
    cJSON *pages = cJSON_CreateArray();
    for (guint i = 0; i < cards->len && cJSON_GetArraySize(pages) < MAX_FOOTER_PAGES; i++) {
        const TcCard *card = cards->pdata[i];
        if (!strchr(card->mention.path, '/'))
            cJSON_AddItemToArray(pages, tc_view_entry(planner->site, card));
    }
    return pages;
}

/* What every template sees. A change here rewrites every page, so it holds no counts. */
static void describe_site(const TcPlanner *planner, const char *cover, cJSON *view)
{
    const TcConfig *config = planner->publication->config;
    const TcShow *show = &planner->publication->show;
    const TcShow *own = tc_repository_count(planner->publication) == 1
                            ? &tc_repository_at(planner->publication, 0)->show
                            : show;
    tc_view_text(view, "title", tc_publication_title(planner->publication));
    tc_view_text(view, "description", config->site.description);
    tc_view_text(view, "project", show->name);
    tc_view_text(view, "language", config->site.language);
    tc_view_text(view, "url", tc_publication_base_url(planner->publication));
    tc_view_flag(view, "public", config->site.base_url);
    tc_view_text(view, "forge", tc_forge_home(&own->forge));
    tc_view_text(view, "pr_sign", tc_forge_pull_sign(&own->forge));
    tc_view_text(view, "branch", own->branch);
    tc_view_text(view, "cover", cover);
    tc_view_flag(view, "weekly", config->podcast.every == TC_EVERY_WEEK);
    tc_view_flag(view, "daily", config->podcast.every == TC_EVERY_DAY);
    tc_view_text(view, "timezone", show->timezone);
    tc_view_take(view, "logo", tc_statics_logo(config));
    tc_view_text(view, "accent", config->site.accent);
    tc_view_text(view, "accent_dark", config->site.accent_dark);
    tc_view_take(view, "audio_origin", origin_of(config->podcast.audio_url));
    tc_view_add(view, "pages", footer_pages(planner));

    cJSON *has = tc_view_add(view, "has", cJSON_CreateObject());
    for (TcPageType type = TC_PAGE_EPISODE; type <= TC_PAGE_RELEASE; type++)
        tc_view_flag(has, planner->index->all[type]->type,
                     planner->index->all[type]->cards->len > 0);
    tc_view_flag(has, "repos", planner->index->repositories->len > 0);
    tc_view_flag(has, "podcast", tc_output_has(planner->output, "podcast.xml"));
    tc_view_flag(has, "glossary", tc_output_has(planner->output, "glossary.html"));
    tc_view_flag(has, "theme", tc_output_has(planner->output, "theme.css"));
    tc_view_flag(has, "custom_css", tc_output_has(planner->output, "custom.css"));
}

static TcGlossary *load_glossary(const TcConfig *config, GError **error)
{
    g_autoptr(TcProfile) profile =
        tc_profile_load(config->source.profile, config->templates_folder, error);
    return profile ? tc_glossary_load(profile, error) : NULL;
}

bool tc_render(TcPublication *publication, TcRenderSummary *summary, GError **error)
{
    static void (*const views[])(const TcPlanner *) = {
        tc_commits_plan,     tc_episodes_plan, tc_summaries_plan,    tc_lists_plan,
        tc_directories_plan, tc_archive_plan,  tc_repositories_plan, tc_feeds_plan,
        tc_search_plan,      tc_upgrade_plan,  tc_front_plan,        tc_guides_plan,
        tc_plain_plan,       tc_sitemap_plan,
    };
    *summary = (TcRenderSummary){0};
    g_autoptr(TcOutput) output = tc_output_new(publication);
    g_autoptr(TcGlossary) glossary = load_glossary(publication->config, error);
    g_autoptr(TcSite) site = glossary ? tc_site_new(publication, output, error) : NULL;
    g_autoptr(TcIndex) index = site ? tc_index_new(publication, error) : NULL;
    if (!index || !tc_podcast_settle_guid(publication, error))
        return false;
    const TcPlanner planner = {publication, site, index, glossary, output};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        views[i](&planner);
    TcPodcastSummary podcast = {0};
    if (!tc_podcast_plan(&planner, &podcast, error) || !tc_statics_plan(&planner, error))
        return false;
    describe_site(&planner, podcast.cover,
                  tc_view_add(site->globals, "site", cJSON_CreateObject()));
    TcFileCounts files = {0};
    bool built = tc_output_build(output, site, tc_site_fingerprint(site), &files, error);
    *summary = (TcRenderSummary){files.written, files.removed, podcast.episodes};
    return built;
}
