#include "base/error.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/readonly.h"
#include "pull/several.h"
#include "writer/reports.h"

/* A longer range is not compared with the one before, which would double the reading. */
enum { MAX_COMPARED_DAYS = 92 };

static gboolean with_pulls;

static TcDay newest_stored_day(TcStore *store, TcDay at_least)
{
    g_autoptr(GArray) trunk = tc_store_trunk(store, NULL);
    for (guint i = 0; trunk && i < trunk->len; i++)
        at_least = MAX(at_least, g_array_index(trunk, TcTrunkCommit, i).day);
    return at_least;
}

/* Settles the ends that are not given, and pulls the days. */
static bool pull_days(TcReadOnly *opened, TcDay *since, TcDay *until, GError **error)
{
    TcPublication *publication = opened->publication;
    if (*since == TC_NO_DAY && *until == TC_NO_DAY) {
        TcDay first_open = publication->today + 1 - MAX(publication->config->source.delay, 1);
        if (!tc_read_only_pull_newest(opened, tc_day_monday(first_open) - 1, until, error))
            return false;
        *since = tc_day_monday(*until);
        *until = *since + 6;
        return true;
    }
    if (*since == TC_NO_DAY)
        *since = MAX(*until - 6, 1);
    int length = *until == TC_NO_DAY ? 0 : *until - *since + 1;
    TcDay first = length <= MAX_COMPARED_DAYS ? MAX(*since - length, 1) : *since;
    if (!tc_pull_all_days(publication, opened->store, first, *until, error))
        return false;
    if (*until == TC_NO_DAY)
        *until = newest_stored_day(opened->store, *since);
    return true;
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    TcDay since = config->since;
    TcDay until = config->until;
    if (operands[0] && (since != TC_NO_DAY || until != TC_NO_DAY))
        return tc_fail_usage(error, "give either %s or --since and --until", operands[0]);
    g_auto(TcReadOnly) opened = {0};
    if (!(with_pulls ? tc_read_only_open_one(&opened, config, NULL, error)
                     : tc_read_only_open(&opened, config, error)) ||
        (operands[0] &&
         !tc_period_parse(operands[0], opened.publication->today, &since, &until, error)) ||
        !pull_days(&opened, &since, &until, error) ||
        (with_pulls && !tc_pull_requests(opened.publication, opened.store, since, until, error)) ||
        !tc_read_only_open_writer(&opened, error))
        return false;

    g_autoptr(cJSON) view = tc_writer_report(opened.writer, since, until, with_pulls, error);
    if (!view)
        return false;
    g_autofree char *text =
        g_str_equal(config->format, "json")
            ? tc_json_print_pretty(view)
            : tc_writer_render(opened.writer, "text/report-alone.md", view, error);
    if (text)
        tc_print(text);
    return text != NULL;
}

static const GOptionEntry options[] = {
    {"pulls", 0, 0, G_OPTION_ARG_NONE, &with_pulls,
     "Also list every pull request that was active, from the forge", NULL},
    G_OPTION_ENTRY_NULL,
};

const TcCommand tc_command_report = {
    .name = "report",
    .operands = "[WEEK]",
    .max_operands = 1,
    .summary = "Print the categorised report of a week, or of any days",
    .details = "Without a range, it is of the last full week that had commits. It needs no\n"
               "publication, and leaves no file.\n\n"
               "  trunkcast report 2026-W10\n"
               "  trunkcast report --since 2026-03-01 --until 2026-03-31 --format json",
    .shared_options = TC_SOURCE_OPTIONS " path since until base-url",
    .formats = "md json",
    .own_options = options,
    .run = run,
};
