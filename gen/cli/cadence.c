#include "cli/cadence.h"
#include "history/git.h"

enum { MIN_DAYS = 5, MAX_THIN_COMMITS = 2, SECONDS_A_DAY = 86400 };

/* Of the days with commits. */
static bool is_quiet(guint thin_days, guint days)
{
    return days >= MIN_DAYS && thin_days * 2 > days;
}

bool tc_episodes_are_thin(TcCatalog *catalog)
{
    g_autoptr(GPtrArray) episodes = tc_catalog_list(catalog, TC_PAGE_EPISODE);
    guint thin = 0;
    for (guint i = 0; i < episodes->len; i++) {
        const TcEntry *episode = episodes->pdata[i];
        thin += g_strv_length((char **)episode->commits) <= MAX_THIN_COMMITS;
    }
    return is_quiet(thin, episodes->len);
}

bool tc_repository_is_quiet(const TcConfig *config)
{
    const char *repo = config->source.repo ? config->source.repo : config->folder;
    const char *branch = config->source.branch ? config->source.branch : "HEAD";
    TcProcess process = {.argv = (const char *[]){TC_GIT_MAY_BE_BARE, "rev-list", "--first-parent",
                                                  "--timestamp", "--max-count=100",
                                                  "--end-of-options", branch, "--", NULL},
                         .folder = repo};
    g_autoptr(GString) log =
        g_file_test(repo, G_FILE_TEST_IS_DIR) ? tc_git_run(&process, NULL) : NULL;
    if (!log)
        return false;
    g_auto(GStrv) lines = g_strsplit(log->str, "\n", -1);
    guint days = 0, thin = 0;
    for (char **line = lines; *line && **line; days++) {
        gint64 day = g_ascii_strtoll(*line, NULL, 10) / SECONDS_A_DAY;
        guint commits = 0;
        for (; *line && **line && g_ascii_strtoll(*line, NULL, 10) / SECONDS_A_DAY == day; line++)
            commits++;
        thin += commits <= MAX_THIN_COMMITS;
    }
    return is_quiet(thin, days);
}
