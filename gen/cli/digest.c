#include "writer/digest.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/readonly.h"
#include "pull/several.h"

/* The day of the newest closed episode, or else of the newest draft. */
static TcDay newest_episode(TcPublication *publication)
{
    g_autoptr(GPtrArray) episodes = tc_catalog_list(publication->catalog, TC_PAGE_EPISODE);
    TcDay day = TC_NO_DAY;
    for (guint i = 0; i < episodes->len; i++) {
        const TcEntry *episode = episodes->pdata[i];
        if (tc_entry_is_listed(episode) && (!episode->draft || day == TC_NO_DAY))
            day = episode->day;
    }
    return day;
}

static bool find_period(TcReadOnly *opened, const char *operand, TcDay *since, TcDay *until,
                        GError **error)
{
    TcPublication *publication = opened->publication;
    if (operand)
        return tc_period_parse(operand, publication->today, since, until, error) &&
               (tc_digest_page(publication, *since, *until) ||
                tc_pull_all_days(publication, opened->store, *since, *until, error));
    *since = publication->config->narrows ? TC_NO_DAY : newest_episode(publication);
    bool found = *since != TC_NO_DAY ||
                 tc_read_only_pull_newest(opened, publication->today - 1, since, error);
    *until = *since;
    return found;
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    g_auto(TcReadOnly) opened = {0};
    TcDay since = TC_NO_DAY;
    TcDay until = TC_NO_DAY;
    if (!tc_read_only_open(&opened, config, error) ||
        !find_period(&opened, operands[0], &since, &until, error) ||
        !tc_read_only_open_writer(&opened, error))
        return false;
    g_autofree char *text = tc_writer_digest(opened.writer, since, until, config->format, error);
    if (text)
        tc_print(text);
    return text != NULL;
}

const TcCommand tc_command_digest = {
    .name = "digest",
    .operands = "[DAY|WEEK]",
    .max_operands = 1,
    .summary = "Print the top stories of a day or a week, for chat or mail",
    .details = "Without a day, it is of the last finished day that had commits. It sends nothing:\n"
               "slack is the JSON that a webhook takes, and html is a whole document.\n\n"
               "  trunkcast digest 2026-03-03 --format slack\n"
               "  trunkcast digest last-week --format html",
    .shared_options = TC_SOURCE_OPTIONS " path base-url",
    .formats = "md text html slack",
    .run = run,
};
