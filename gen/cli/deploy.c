#include "deploy/deploy.h"
#include "cli/command.h"
#include "cli/pipeline.h"

static gboolean replaces, audio_apart;

static bool run(TcConfig *config, G_GNUC_UNUSED char **operands, GError **error)
{
    config->deploy.replaces = replaces;
    config->deploy.audio_apart = audio_apart;
    tc_deploy_adopt_address(config);
    g_autoptr(TcPublication) publication = tc_pipeline_open(config, TC_OPEN_WRITE, error);
    return publication && tc_pipeline_deploy(publication, error);
}

const TcCommand tc_command_deploy = {
    .name = "deploy",
    .summary = "Push site/ to a pages branch, or run a command of yours on it",
    .details =
        "By default it goes to the branch gh-pages of origin. [deploy] in trunkcast.ini sets\n"
        "another branch or remote, or a command, which finds the folder in $TRUNKCAST_SITE.",
    .shared_options = "dry-run",
    .own_options =
        (const GOptionEntry[]){{"replace", 0, 0, G_OPTION_ARG_NONE, &replaces,
                                "Push even if the live site was made from a newer record", NULL},
                               {"audio-apart", 0, 0, G_OPTION_ARG_NONE, &audio_apart,
                                "Keep the MP3s where no clone fetches them, for a host that is "
                                "handed site/ itself",
                                NULL},
                               {0}},
    .publishes = true,
    .run = run,
};
