#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/pathspec.h"
#include "base/pattern.h"
#include "cli/changelog_job.h"
#include "cli/command.h"
#include "plan/next_version.h"

/* Below 1.0, this many earlier releases show which step a feature takes. */
enum { RELEASES_OF_A_HABIT = 12 };

static TcChangelogOptions asked;

static void clear_job(TcChangelogJob *job)
{
    g_clear_pointer(&job->series, g_ptr_array_unref);
    g_clear_pointer(&job->template, tc_mustache_free);
    g_clear_pointer(&job->targets, g_hash_table_unref);
    tc_read_only_clear(&job->opened);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TcChangelogJob, clear_job)

/* The last of the releases is what is not released. */
static bool choose(TcSeriesReleases *series, void *data, GError **error)
{
    const TcChangelogJob *job = data;
    GPtrArray *releases = series->releases;
    const TcChangelogTarget *target =
        asked.prepend ? tc_changelog_target(job, series, error) : NULL;
    if (asked.prepend && !target)
        return false;
    g_autofree char *previous = g_strdup(tc_last_release(releases)->previous);
    g_autoptr(TcVersion) version = previous ? tc_version_parse(previous) : NULL;
    if (asked.latest)
        g_ptr_array_remove_index(releases, releases->len - 1);
    while (asked.latest && previous && releases->len > 1 &&
           !g_str_equal(tc_last_release(releases)->tag, previous))
        g_ptr_array_remove_index(releases, releases->len - 1);

    guint count =
        asked.next_version && version && version->numbers[0] == 0 ? 1 + RELEASES_OF_A_HABIT : 1;
    guint first = tc_changelog_is_whole(job) ? 0 : releases->len - MIN(releases->len, count);
    for (guint i = first; target && i + !asked.latest < releases->len; i++)
        if (tc_changelog_has(target->file, ((const TcRelease *)releases->pdata[i])->tag))
            first = i + 1;
    if (target && asked.tag && tc_changelog_has(target->file, asked.tag))
        first = releases->len - 1;
    g_ptr_array_remove_range(releases, 0, first);
    return true;
}

/* --tag may repeat the last release's, which --next-version prints when nothing has changed. */
static bool check_tag(const TcChangelogJob *job, GError **error)
{
    const TcSeriesReleases *series = job->series->pdata[0];
    TcRelease *newest = tc_last_release(series->releases);
    if (newest->tag && newest->commits->len == 0) {
        tc_warn("Nothing has changed since %s, so there is no section for %s", newest->previous,
                asked.tag);
        g_ptr_array_remove_index(series->releases, series->releases->len - 1);
        return true;
    }
    if (newest->tag || newest->commits->len == 0)
        return true;
    g_autoptr(TcReleaseDraft) draft = tc_writer_draft_release(
        job->opened.writer, newest, (TcNotesStyle){.strict = asked.strict}, error);
    return draft &&
           (draft->entries->entries->len == 0 ||
            tc_fail_usage(error, "--tag: %s exists already, and does not have the newest changes",
                          asked.tag));
}

/* A version, or a file, that would be wrong is worse than none. */
static bool check_history(const TcChangelogJob *job, GError **error)
{
    static const char advice[] = "To get the rest, run \"git fetch --unshallow --tags\", or give "
                                 "actions/checkout \"fetch-depth: 0\"";
    bool is_partial = false;
    guint count = 0;
    for (guint i = 0; i < job->series->len; i++) {
        const TcSeriesReleases *series = job->series->pdata[i];
        const GPtrArray *releases = series->releases;
        count += releases->len;
        for (guint j = asked.next_version ? releases->len - 1 : 0; j < releases->len; j++)
            is_partial |= ((const TcRelease *)releases->pdata[j])->partial;
        const TcChangelogTarget *target = g_hash_table_lookup(job->targets, series);
        const char *newest = target ? tc_changelog_newest(target->file) : NULL;
        g_autoptr(TcVersion) written = newest ? tc_version_parse(newest) : NULL;
        g_autoptr(TcVersion) named = asked.tag ? tc_version_parse(asked.tag) : NULL;
        if (written && named && !is_partial && tc_version_order(named, written) < 0 &&
            !tc_series_find_taken(series, written) && !tc_changelog_has(target->file, asked.tag))
            return tc_fail(error, "%s has %s, which has no tag here: run \"git fetch --tags\"",
                           target->path, newest);
    }
    if (is_partial && (asked.next_version || asked.prepend || asked.tag))
        return tc_fail(error, "this shallow clone does not reach back to the release before. %s",
                       advice);
    if (is_partial)
        tc_warn("This is a shallow clone, so older releases and changes are missing. %s", advice);
    return count > 0 || asked.prepend ||
           tc_fail(error, "no tag is a release yet: set [source] releases if one should be");
}

static const char *misuse(const TcChangelogJob *job)
{
    static GRegex *slot;
    bool names_a_release = asked.latest || (job->range && !strstr(job->range, ".."));
    if (!!job->range + asked.latest + asked.unreleased > 1)
        return "give one of a range, --latest and --unreleased";
    if (names_a_release && (asked.next_version || asked.tag))
        return "--next-version and --tag are for what is not released yet";
    if (asked.next_version && (asked.prepend || asked.tag || asked.template || asked.preset))
        return "--next-version only prints a tag: pass that to --tag";
    if (!asked.next_version && (asked.pre || asked.explain))
        return "--pre and --explain go with --next-version";
    if (job->as_json && (asked.prepend || asked.template || asked.preset))
        return "--prepend, --preset and --template write Markdown, not JSON";
    if (asked.template && asked.preset)
        return "give --preset or --template, not both";
    if (asked.packages && (job->range || asked.tag))
        return "a range and --tag are one package's, and --packages is all of them";
    if (asked.tag &&
        !tc_pattern_matches(tc_pattern_once(&slot, "^[^\\s~^:?*\\[\\\\]+$", 0), asked.tag))
        return "--tag is empty, or could not be a tag's name";
    return asked.preset && !g_strv_contains(tc_changelog_presets, asked.preset)
               ? "--preset is one of: trunkcast, keepachangelog, conventional, github"
               : NULL;
}

static bool read_template(TcChangelogJob *job, GError **error)
{
    g_autofree char *source = tc_file_read_text(asked.template, error);
    job->template = source ? tc_mustache_parse(source, asked.template, error) : NULL;
    return job->template != NULL;
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    g_auto(TcChangelogJob) job = {.asked = &asked,
                                  .range = operands[0],
                                  .as_json = g_str_equal(config->format, "json"),
                                  .targets = tc_changelog_targets_new()};
    if (misuse(&job))
        return tc_fail_usage(error, "%s", misuse(&job));
    while (asked.preset && !g_str_equal(tc_changelog_presets[job.preset], asked.preset))
        job.preset++;
    if ((asked.template && !read_template(&job, error)) ||
        !tc_read_only_open_one(&job.opened, config, NULL, error))
        return false;

    g_auto(GStrv) paths = tc_pathspec_named(job.opened.publication->config->source.paths);
    TcChangelogQuery query = {
        .range = job.range,
        .paths = (const char *const *)paths,
        .tag = asked.tag,
        .every_series = asked.packages,
        .for_next_version = asked.next_version,
        .finds_own_notes =
            !tc_changelog_is_whole(&job) && !asked.prepend && !asked.tag && !asked.next_version,
        .choose = choose,
        .data = &job,
    };
    job.series = tc_pull_changelog(job.opened.publication, job.opened.store, &query, error);
    if (!job.series || !check_history(&job, error) ||
        !tc_read_only_open_writer(&job.opened, error) || (asked.tag && !check_tag(&job, error)))
        return false;
    return asked.next_version ? tc_changelog_print_versions(&job, error)
           : asked.prepend    ? tc_changelog_save(&job, error)
                              : tc_changelog_print(&job, error);
}

static const GOptionEntry options[] = {
    {"latest", 0, 0, G_OPTION_ARG_NONE, &asked.latest, "Only the latest release", NULL},
    {"unreleased", 0, 0, G_OPTION_ARG_NONE, &asked.unreleased, "Only what is not released", NULL},
    {"tag", 0, 0, G_OPTION_ARG_STRING, &asked.tag, "Name what is not released yet", "TAG"},
    {"next-version", 0, 0, G_OPTION_ARG_NONE, &asked.next_version,
     "Print the tag that the unreleased changes call for", NULL},
    {"pre", 0, 0, G_OPTION_ARG_STRING, &asked.pre, "Make that the next pre-release, such as beta",
     "NAME"},
    {"explain", 0, 0, G_OPTION_ARG_NONE, &asked.explain, "Say why it is that version", NULL},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &asked.strict,
     "Let only declared types and breaks decide sections and versions", NULL},

    {"packages", 0, 0, G_OPTION_ARG_NONE, &asked.packages, "Every package of a monorepo", NULL},
    {"prepend", 0, 0, G_OPTION_ARG_FILENAME, &asked.prepend,
     "Add what this changelog lacks to its top, in its style", "FILE"},
    {"preset", 0, 0, G_OPTION_ARG_STRING, &asked.preset,
     "The style: trunkcast, keepachangelog, conventional or github", "NAME"},
    {"template", 0, 0, G_OPTION_ARG_FILENAME, &asked.template,
     "Write each release with this Mustache template", "FILE"},
    G_OPTION_ENTRY_NULL,
};

const TcCommand tc_command_changelog = {
    .name = "changelog",
    .operands = "[RANGE]",
    .max_operands = 1,
    .summary = "Print one release's notes, or a whole CHANGELOG.md",
    .details = "RANGE is OLDER..NEWER, OLDER.. or a release's tag. It needs no publication and no\n"
               "commit convention.\n\n"
               "  trunkcast changelog v1.8.0..v1.9.0\n"
               "  trunkcast changelog --prepend CHANGELOG.md --tag \"$(trunkcast changelog "
               "--next-version)\"",
    .shared_options = TC_SOURCE_OPTIONS " path"
                                        " base-url",
    .formats = "md json",
    .own_options = options,
    .run = run,
};
