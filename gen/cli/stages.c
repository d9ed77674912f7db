/* The commands that run one stage: pull, write, speak and render. */
#include "cli/console.h"
#include "cli/options.h"
#include "cli/pipeline.h"

static gboolean prints_speech;

static bool run_stage(const TcConfig *config, TcStages stage, TcOutcome *outcome, GError **error)
{
    g_autoptr(TcPublication) publication = stage == TC_STAGE_PULL
                                               ? tc_publication_open(config, TC_OPEN_WRITE, error)
                                               : tc_pipeline_open(config, TC_OPEN_WRITE, error);
    return publication && tc_pipeline_run(publication, stage, outcome, error);
}

static bool run_pull(TcConfig *config, char **operands, GError **error)
{
    TcOutcome outcome = {0};
    return tc_options_take_repos(config, operands, error) &&
           run_stage(config, TC_STAGE_PULL, &outcome, error);
}

static bool run_write(TcConfig *config, G_GNUC_UNUSED char **operands, GError **error)
{
    TcOutcome outcome = {0};
    if (!run_stage(config, TC_STAGE_WRITE, &outcome, error))
        return false;
    size_t written = 0;
    for (int type = 0; type < TC_PAGE_TYPE_COUNT; type++)
        written += outcome.write.written[type];
    tc_say("Pages %s in %s: %zu", config->dry_run ? "to be written" : "written",
           config->content_folder, written);
    return true;
}

static bool print_speech(const TcConfig *config, GError **error)
{
    g_autoptr(TcPublication) publication = tc_pipeline_open(config, TC_OPEN_READ, error);
    if (!publication)
        return false;
    g_autofree char *text = tc_speak_text(publication, error);
    if (text)
        tc_print(text);
    return text != NULL;
}

static bool run_speak(TcConfig *config, G_GNUC_UNUSED char **operands, GError **error)
{
    if (prints_speech)
        return print_speech(config, error);
    TcOutcome outcome = {0};
    if (!run_stage(config, TC_STAGE_SPEAK, &outcome, error))
        return false;
    tc_say("Episodes spoken: %zu", outcome.speak.spoken);
    return true;
}

static bool run_render(TcConfig *config, G_GNUC_UNUSED char **operands, GError **error)
{
    TcOutcome outcome = {0};
    if (!run_stage(config, TC_STAGE_RENDER, &outcome, error))
        return false;
    tc_say("Files in %s: %zu written, %zu deleted", config->site_folder, outcome.render.written,
           outcome.render.removed);
    return true;
}

const TcCommand tc_command_pull = {
    .name = "pull",
    .operands = "[REPO...]",
    .max_operands = -1,
    .summary = "Read the repository's new commits into the cache",
    .shared_options = TC_SOURCE_OPTIONS " path since until all",
    .publishes = true,
    .run = run_pull,
};

const TcCommand tc_command_write = {
    .name = "write",
    .summary = "Write deep dives, episodes, reports and release notes into content/",
    .details = "It works from the last pull. After an upgrade, see what would read differently:\n"
               "  trunkcast write --rewrite --since 2026-03-01 --dry-run",
    .shared_options = "profile offline close-today rewrite since until dry-run",
    .publishes = true,
    .run = run_write,
};

const TcCommand tc_command_speak = {
    .name = "speak",
    .summary = "Speak new and corrected episodes into site/audio/",
    .shared_options = "profile",
    .own_options =
        (const GOptionEntry[]){{"text", 0, 0, G_OPTION_ARG_NONE, &prints_speech,
                                "Print the words as they would be spoken, and speak nothing", NULL},
                               {0}},
    .publishes = true,
    .run = run_speak,
};

const TcCommand tc_command_render = {
    .name = "render",
    .summary = "Render content/ into the pages and feeds of site/",
    .shared_options = "base-url profile",
    .publishes = true,
    .run = run_render,
};
