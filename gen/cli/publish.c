#include "cli/cadence.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/pipeline.h"
#include "site/podcast.h"

static gboolean deploys;

static void append_count(GString *line, TcPublication *publication, const TcOutcome *outcome,
                         TcPageType type, const char *noun)
{
    g_autoptr(GPtrArray) entries = tc_catalog_list(publication->catalog, type);
    size_t listed = 0;
    for (guint i = 0; i < entries->len; i++)
        listed += tc_entry_is_listed(entries->pdata[i]);
    if (listed == 0 && type != TC_PAGE_COMMIT)
        return;
    g_string_append_printf(line, "%s%zu %s%s", line->len ? ", " : "", listed, noun,
                           listed == 1 ? "" : "s");
    size_t written = outcome->write.written[type];
    if (written > 0 && written < listed)
        g_string_append_printf(line, " (%zu written now)", written);
}

static void say_what_was_made(TcPublication *publication, const TcOutcome *outcome)
{
    g_autoptr(GString) counts = g_string_new(NULL);
    append_count(counts, publication, outcome, TC_PAGE_COMMIT, "deep dive");
    append_count(counts, publication, outcome, TC_PAGE_EPISODE, "episode");
    append_count(counts, publication, outcome, TC_PAGE_REPORT, "report");
    append_count(counts, publication, outcome, TC_PAGE_RELEASE, "release");
    bool changed = outcome->rendered_early ||
                   outcome->render.written + outcome->render.removed + outcome->speak.spoken > 0;
    tc_say("%s %s: %s.", changed ? "Published" : "Nothing new in",
           tc_publication_title(publication), counts->str);
}

static void say_what_feeds_lack(TcPublication *publication, const TcOutcome *outcome)
{
    const TcConfig *config = publication->config;
    g_autoptr(GPtrArray) episodes = tc_catalog_list(publication->catalog, TC_PAGE_EPISODE);
    const TcEntry *newest = episodes->len > 0 ? episodes->pdata[episodes->len - 1] : NULL;
    if (newest && newest->draft && config->podcast.every == TC_EVERY_NEWS &&
        newest->day > publication->today)
        tc_say(
            "The newest episode is a draft that waits for news: it is on the site, and joins the "
            "feeds when there is some, or after %s.",
            newest->key);
    else if (newest && newest->draft)
        tc_say(
            "The episode of %s is a draft: it is on the site, and joins the feeds when its %s is "
            "over, or with --close-today.%s",
            newest->key, config->podcast.every == TC_EVERY_WEEK ? "week" : "day",
            episodes->len == 1 ? " Until then the podcast feed is empty." : "");
    bool is_first = outcome->write.written[TC_PAGE_EPISODE] == episodes->len && !config->rewrite;
    if (is_first && config->podcast.every == TC_EVERY_DAY &&
        tc_episodes_are_thin(publication->catalog))
        tc_say("Most days here have only a commit or two. With `every = news` under [podcast] "
               "in " TC_CONFIG_FILE ", an episode waits until there is something to tell.");
    if (!config->site.base_url)
        tc_say("The feeds point at " TC_LOCAL_BASE_URL
               ". To go live, set [site] base_url in " TC_CONFIG_FILE " or give --base-url.");
    g_autoptr(GPtrArray) refusals =
        tc_podcast_refusals(publication, outcome->render.podcast_episodes);
    if (refusals->len > 0)
        tc_say("A podcast directory would still refuse the feed:");
    for (guint i = 0; i < refusals->len; i++)
        tc_say("  - %s", (const char *)refusals->pdata[i]);
}

static bool run_publish(TcConfig *config, char **operands, GError **error)
{
    if (!tc_options_take_repos(config, operands, error))
        return false;
    g_autoptr(TcPublication) publication = tc_publication_open(config, TC_OPEN_WRITE, error);
    if (!publication)
        return false;
    TcOutcome outcome = {0};
    bool whole = tc_pipeline_run(publication,
                                 TC_STAGE_PULL | TC_STAGE_WRITE | TC_STAGE_SPEAK | TC_STAGE_RENDER,
                                 &outcome, error);
    if (!outcome.rendered)
        return whole;
    say_what_was_made(publication, &outcome);
    say_what_feeds_lack(publication, &outcome);
    tc_say("Open %s/index.html", config->site_folder);
    /* A site that lacks some audio is still sound, so it goes out too. */
    if (deploys && !whole) {
        g_autoptr(GError) deploy_error = NULL;
        if (!tc_pipeline_deploy(publication, &deploy_error))
            tc_console_error(deploy_error->message);
    }
    return whole && (!deploys || tc_pipeline_deploy(publication, error));
}

const TcCommand tc_command_publish = {
    .name = "publish",
    .operands = "[REPO...]",
    .max_operands = -1,
    .summary = "Make or update the whole site: pull, write, speak and render",
    .details =
        "REPO is a path or URL, and no configuration is needed. The first run covers the 30 days\n"
        "up to the newest commit, and later runs add what is new. Several make one publication.\n\n"
        "  trunkcast publish https://github.com/curl/curl -C curl-news\n"
        "  trunkcast publish --base-url https://example.org/news/ --deploy",
    .shared_options =
        TC_SOURCE_OPTIONS " path since until all base-url no-audio close-today rewrite dry-run",
    .own_options =
        (const GOptionEntry[]){{"deploy", 0, 0, G_OPTION_ARG_NONE, &deploys,
                                "Then send the site to its host, as \"trunkcast deploy\" does",
                                NULL},
                               {0}},
    .publishes = true,
    .run = run_publish,
};
