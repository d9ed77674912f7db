#include "cli/command.h"
#include "cli/pipeline.h"

static bool run(TcConfig *config, G_GNUC_UNUSED char **operands, GError **error)
{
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
    .publishes = true,
    .run = run,
};
