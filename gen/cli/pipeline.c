#include "cli/pipeline.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/own_files.h"
#include "base/pattern.h"
#include "cli/console.h"
#include "content/scrub.h"
#include "content/telling.h"
#include "deploy/deploy.h"
#include "profile/profile.h"
#include "pull/several.h"
#include "template/templates.h"
#include <string.h>

static void note_time(const char *stage, GTimer *timer)
{
    tc_detail("%s took %.2f s", stage, g_timer_elapsed(timer, NULL));
    g_timer_start(timer);
}

/* Also does what a `redact` that was cut short left undone. */
static bool write_and_mend(TcPublication *publication, TcStore *store, TcOutcome *outcome,
                           GError **error)
{
    if (!tc_redactions_are_unfinished(publication->redactions))
        return tc_write(publication, store, &outcome->write, error);
    g_autoptr(TcScrub) scrub = tc_scrub_new(publication, error);
    g_autofree char *memo = tc_publication_memo_path(publication->config);
    return scrub && tc_write(publication, store, &outcome->write, error) &&
           tc_scrub_run(scrub, error) && tc_file_remove(memo, error);
}

static void print_plan(const TcCatalog *catalog)
{
    g_autoptr(GPtrArray) plan = tc_catalog_plan(catalog);
    guint pages = 0;
    for (guint i = 0; i < plan->len; i++) {
        const TcPlannedFile *file = plan->pdata[i];
        if (!tc_page_ending(file->path))
            continue;
        const char *verb = !file->text ? "remove" : file->is_new ? "write" : "rewrite";
        tc_printf("Would %s content/%s\n", verb, file->path);
        pages++;
    }
    if (pages == 0)
        tc_print("Nothing would change.\n");
}

static bool pull_and_write(TcPublication *publication, TcStages stages, TcOutcome *outcome,
                           GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(TcStore) store = tc_store_open(publication->config->cache_folder, error);
    if (!store)
        return false;
    if (stages & TC_STAGE_PULL) {
        if (!tc_pull_all(publication, store, error) ||
            !tc_pipeline_remember_repo(publication, error))
            return false;
        note_time("pull", timer);
    }
    if (stages & TC_STAGE_WRITE) {
        if (!write_and_mend(publication, store, outcome, error))
            return false;
        if (publication->config->dry_run)
            print_plan(publication->catalog);
        note_time("write", timer);
    }
    return true;
}

static bool finish_redaction(TcPublication *publication, GError **error)
{
    if (!tc_redactions_are_unfinished(publication->redactions))
        return true;
    tc_redactions_set_unfinished(publication->redactions, false);
    return tc_publication_save_redactions(publication, error);
}

/* Speech takes minutes, and pages seconds. A fault here is met again by the render that follows. */
static void render_meanwhile(TcPublication *publication, bool has_begun)
{
    TcRenderSummary summary;
    if (tc_render(publication, &summary, NULL) && !has_begun)
        tc_info("The pages are ready: open %s/index.html. Audio follows, newest first; if you "
                "interrupt it, the next run goes on from there",
                publication->config->site_folder);
}

static bool has_site(const TcConfig *config)
{
    g_autofree char *front = g_build_filename(config->site_folder, "index.html", NULL);
    return g_file_test(front, G_FILE_TEST_EXISTS);
}

static bool speak_and_render(TcPublication *publication, TcStages stages, TcOutcome *outcome,
                             GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GError) speech_error = NULL;
    if ((stages & TC_STAGE_SPEAK) && !publication->config->no_audio) {
        bool is_first = (stages & TC_STAGE_RENDER) && !has_site(publication->config);
        tc_speak(publication, is_first ? render_meanwhile : NULL, &outcome->speak, &speech_error);
        outcome->rendered_early = is_first;
        note_time("speak", timer);
    }
    if (stages & TC_STAGE_RENDER) {
        if (!tc_render(publication, &outcome->render, error) ||
            !tc_speak_retire(publication, &outcome->speak, error) ||
            !tc_deploy_note_render(publication, error))
            return false;
        tc_catalog_warn_of_barred(publication->catalog);
        if ((stages & TC_STAGE_WRITE) && !finish_redaction(publication, error))
            return false;
        outcome->rendered = true;
        note_time("render", timer);
    }
    if (!speech_error)
        return true;
    g_propagate_error(error, g_steal_pointer(&speech_error));
    return false;
}

TcPublication *tc_pipeline_open(const TcConfig *config, TcOpenMode mode, GError **error)
{
    g_autofree char *show = g_build_filename(config->content_folder, TC_SHOW_FILE, NULL);
    if (g_file_test(show, G_FILE_TEST_EXISTS))
        return tc_publication_open(config, mode, error);
    tc_fail(error,
            "there is no publication in %s (no content/" TC_SHOW_FILE "); run \"trunkcast "
            "publish\" first, or name its folder with -C",
            config->folder);
    return NULL;
}

/* A first pull settles what the publication is, so it waits until the user's own files are sound.
 */
static bool check_own_files(const TcPublication *publication, GError **error)
{
    const TcConfig *config = publication->config;
    g_autoptr(TcProfile) profile =
        tc_profile_load(config->source.profile, config->templates_folder, error);
    if (!profile || !g_file_test(config->templates_folder, G_FILE_TEST_IS_DIR))
        return profile != NULL;
    g_autoptr(TcTemplates) templates = tc_templates_load(config->templates_folder, error);
    if (templates)
        tc_templates_warn_of_unused(templates, config->templates_folder);
    return templates != NULL;
}

bool tc_pipeline_run(TcPublication *publication, TcStages stages, TcOutcome *outcome,
                     GError **error)
{
    if (!check_own_files(publication, error))
        return false;
    if ((stages & (TC_STAGE_PULL | TC_STAGE_WRITE)) &&
        !pull_and_write(publication, stages, outcome, error))
        return false;
    return publication->config->dry_run || speak_and_render(publication, stages, outcome, error);
}

bool tc_pipeline_deploy(TcPublication *publication, GError **error)
{
    if (tc_redactions_are_unfinished(publication->redactions))
        return tc_fail(error, "a redaction is not finished, so the site may still hold it; run "
                              "\"trunkcast publish\", or that \"trunkcast redact\" again");
    g_autoptr(TcDeploy) deploy = tc_deploy_open(publication, error);
    TcOutcome outcome = {0};
    g_autoptr(GError) speech_error = NULL;
    if (deploy && tc_deploy_needs_speech(deploy) &&
        !tc_speak(publication, NULL, &outcome.speak, &speech_error))
        tc_warn("the pages go out without some audio that was live: %s", speech_error->message);
    if (!deploy || (tc_deploy_needs_render(deploy) &&
                    !tc_pipeline_run(publication, TC_STAGE_RENDER, &outcome, error)))
        return false;
    g_autofree char *done = tc_deploy_send(deploy, error);
    if (done)
        tc_say("%s", done);
    return done != NULL;
}

bool tc_pipeline_remember_repo(const TcPublication *publication, GError **error)
{
    static GRegex *token;
    const TcConfig *config = publication->config;
    g_autofree char *path = tc_config_last_repo_path(config);
    g_autofree char *lines = config->several.operands ? g_strjoinv("\n", config->several.operands)
                                                      : g_strdup(config->source.repo);
    /* An address with a token in it is not kept, nor one with anything redacted. */
    tc_pattern_once(&token, "^http.*@", G_REGEX_RAW | G_REGEX_MULTILINE);
    if (!lines || tc_pattern_matches(token, lines) ||
        tc_redactions_apply(publication->redactions, &lines))
        return tc_file_remove(path, error);
    return tc_file_write(path, lines, -1, NULL, error);
}
