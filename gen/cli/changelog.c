#include "writer/changelog.h"
#include "base/error.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/pathspec.h"
#include "base/pattern.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/readonly.h"
#include "plan/next_version.h"
#include "pull/changelog.h"
#include "template/mustache.h"
#include "writer/releases.h"
#include <sys/stat.h>

/* Below 1.0, this many earlier releases show which step a feature takes. */
enum { RELEASES_OF_A_HABIT = 12, MAX_WARNINGS = 10 };

static const char *const presets[] = {"trunkcast", "keepachangelog", "conventional", "github",
                                      NULL};

static struct {

    char *prepend, *tag, *template, *preset, *pre;
    gboolean latest, unreleased, next_version, explain, strict, packages;
} asked;

/* Where one series' notes go: the file of --prepend, or a new one that is printed. */
typedef struct {
    char *path; /* NULL if it is printed */
    TcChangelog *file;
    char *text; /* once it is made */
} Target;

typedef struct {
    TcReadOnly opened;
    const char *range;
    bool as_json;
    TcPreset preset;
    TcMustache *template; /* for --template */
    GPtrArray *series;    /* TcSeriesReleases */
    GHashTable *targets;  /* of --prepend, by TcSeriesReleases */
} Job;

static void free_target(void *data)
{
    Target *target = data;
    g_free(target->path);
    g_clear_pointer(&target->file, tc_changelog_free);
    g_free(target->text);
    g_free(target);
}

static void clear_job(Job *job)
{
    g_clear_pointer(&job->series, g_ptr_array_unref);
    g_clear_pointer(&job->template, tc_mustache_free);
    g_clear_pointer(&job->targets, g_hash_table_unref);
    tc_read_only_clear(&job->opened);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static bool is_whole(const Job *job)
{
    return !job->range && !asked.latest && !asked.unreleased && !asked.next_version;
}

static TcRelease *last_of(const GPtrArray *releases)
{
    return releases->len > 0 ? releases->pdata[releases->len - 1] : NULL;
}

/* With --packages, each package has the file in its own folder. */
static Target *open_target(const Job *job, const TcSeriesReleases *series, GError **error)
{
    Target *target = g_hash_table_lookup(job->targets, series);
    if (target)
        return target;
    g_hash_table_insert(job->targets, (void *)series, target = g_new0(Target, 1));
    const char *folder = asked.packages && series->folder ? series->folder : NULL;
    target->path = folder ? g_build_filename(folder, asked.prepend, NULL) : g_strdup(asked.prepend);
    g_autofree char *text = NULL;
    gsize length = 0;
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        tc_fail(error, "there is no folder %s here: run this at the top of the work tree", folder);
        return NULL;
    }
    if (g_file_test(target->path, G_FILE_TEST_EXISTS) &&
        !g_file_get_contents(target->path, &text, &length, error))
        return NULL;
    if (text && strlen(text) != length) {
        tc_fail(error, "%s is not UTF-8 text: save it as UTF-8", target->path);
        return NULL;
    }
    target->file = tc_changelog_parse(text ? text : "");
    return target;
}

/* The last of the releases is what is not released. */
static bool choose(TcSeriesReleases *series, void *data, GError **error)
{
    const Job *job = data;
    GPtrArray *releases = series->releases;
    const Target *target = asked.prepend ? open_target(job, series, error) : NULL;
    if (asked.prepend && !target)
        return false;
    g_autofree char *previous = g_strdup(last_of(releases)->previous);
    g_autoptr(TcVersion) version = previous ? tc_version_parse(previous) : NULL;
    if (asked.latest)
        g_ptr_array_remove_index(releases, releases->len - 1);
    while (asked.latest && previous && releases->len > 1 &&
           !g_str_equal(last_of(releases)->tag, previous))
        g_ptr_array_remove_index(releases, releases->len - 1);

    guint count =
        asked.next_version && version && version->numbers[0] == 0 ? 1 + RELEASES_OF_A_HABIT : 1;
    guint first = is_whole(job) ? 0 : releases->len - MIN(releases->len, count);
    for (guint i = first; target && i + !asked.latest < releases->len; i++)
        if (tc_changelog_has(target->file, ((const TcRelease *)releases->pdata[i])->tag))
            first = i + 1;
    if (target && asked.tag && tc_changelog_has(target->file, asked.tag))
        first = releases->len - 1;
    g_ptr_array_remove_range(releases, 0, first);
    return true;
}

/* A publication's own templates are its style. */
static bool has_own_templates(const Job *job)
{
    static const char *const names[] = {"release.md", "release-entry.md", "release-kind.md",
                                        "changelog-release.md"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(job->opened.publication->config->templates_folder,
                                                 "text", names[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return job->template != NULL;
}

static char *render(const Job *job, TcPreset preset, const cJSON *view, GError **error)
{
    const TcWriter *writer = job->opened.writer;
    g_autofree char *name = g_strdup_printf("text/changelog-%s.md",
                                            preset == TC_PRESET_NONE ? "release" : presets[preset]);
    if (!job->template)
        return tc_writer_render(writer, name, view, error);
    TcMustacheOptions options = {.escape = tc_escape_markdown, .globals = writer->globals};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!tc_mustache_render(job->template, view, &options, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

static void warn_of_undeclared(const TcReleaseDraft *draft)
{
    const GPtrArray *changes = draft->entries->undeclared;
    for (guint i = 0; i < MIN(changes->len, MAX_WARNINGS); i++) {
        const TcInterfaceChange *change = changes->pdata[i];
        tc_warn("%.7s breaks %s, and nobody declared it: %s %s (%s)", change->commit,
                change->breaks == TC_BREAKS_BINARY ? "binaries" : tc_breaks_name(change->breaks),
                tc_interface_change_noun(change), change->name,
                tc_interface_verb_name(change->change));
    }
    if (changes->len > MAX_WARNINGS)
        tc_warn("And %u more undeclared breaks, which \"trunkcast api --breaking\" lists",
                changes->len - MAX_WARNINGS);
}

/* A release's section or JSON; "" if it is left out. `file` may be NULL. */
static char *text_of(const Job *job, const TcRelease *release, const TcChangelog *file,
                     GError **error)
{
    bool is_narrowed = *job->opened.publication->config->source.paths && !release->package;
    if (release->commits->len == 0 && (is_whole(job) || file || job->series->len > 1) &&
        (!release->tag || is_narrowed))
        return g_strdup("");
    bool follows_file = file && !has_own_templates(job);
    TcNotesStyle style = {asked.strict,
                          follows_file && !asked.preset ? tc_changelog_preset(file) : job->preset};
    bool is_the_release =
        !is_narrowed && !(job->range && strstr(job->range, "..") && !release->previous);
    TcWriter *writer = job->opened.writer;
    g_autoptr(TcReleaseDraft) draft = tc_writer_draft_release(writer, release, style, error);
    g_autoptr(cJSON) view = draft ? tc_writer_release(writer, draft, is_the_release, error) : NULL;
    if (!view)
        return NULL;
    if (asked.strict &&
        (!is_whole(job) || !release->tag || g_strcmp0(release->tag, asked.tag) == 0))
        warn_of_undeclared(draft);
    tc_json_set_bool(view, "whole", is_whole(job));
    tc_json_set_bool(view, "several", job->series->len > 1 && !asked.prepend);
    tc_json_set_bool(view, "headed_release", is_whole(job) || file || job->series->len > 1);
    if (follows_file)
        tc_changelog_imitate(file, release, view);
    return job->as_json ? g_strchomp(tc_json_print_pretty(view))
                        : render(job, style.preset, view, error);
}

static bool print_releases(const Job *job, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < job->series->len; i++) {
        const GPtrArray *releases = ((const TcSeriesReleases *)job->series->pdata[i])->releases;
        for (guint j = releases->len; j-- > 0;) {
            g_autofree char *text = text_of(job, releases->pdata[j], NULL, error);
            if (!text)
                return false;
            if (*text && out->len > 0)
                g_string_append(out, job->as_json ? ",\n" : "\n");
            g_string_append(out, text);
        }
    }
    tc_printf(job->as_json ? "[\n%s\n]\n" : "%s", out->str);
    return true;
}

/* Writes through a symbolic link and keeps the mode, since the file is the user's own. */
static bool save(const Target *target, GError **error)
{
    g_autofree char *real = realpath(target->path, NULL);
    struct stat old;
    bool existed = real && stat(real, &old) == 0;
    bool changed = false;
    if (!tc_file_write(real ? real : target->path, target->text, -1, &changed, error))
        return false;
    if (existed && changed && chmod(real, old.st_mode) != 0)
        return tc_fail_errno(error, "keep the mode of", real);
    tc_info(changed ? "Updated %s." : "%s is up to date.", target->path);
    return true;
}

/* Sets the target's text: its changelog, with the releases that it lacks. */
static bool complete(const Job *job, const GPtrArray *releases, Target *target, GError **error)
{
    g_autoptr(GString) unreleased = g_string_new(NULL);
    g_autoptr(GString) released = g_string_new(NULL);
    for (guint i = releases->len; i-- > 0;) {
        const TcRelease *release = releases->pdata[i];
        if (tc_changelog_has(target->file, release->tag)) {
            tc_info("Kept the section that %s has for %s.", target->path,
                    release->tag ? release->tag : "unreleased changes");
            continue;
        }
        g_autofree char *text = text_of(job, release, target->file, error);
        if (!text)
            return false;
        if (*text)
            g_string_append_printf(release->tag ? released : unreleased, "%s\n", text);
    }
    if (released->len > 0 && tc_changelog_has_own_entries(target->file))
        tc_warn("%s has entries of its own under Unreleased, which stay there: move those that are "
                "now released",
                target->path);
    g_autofree char *header = tc_writer_render(
        job->opened.writer,
        job->preset == TC_PRESET_NONE ? "text/changelog-header.md" : "text/changelog-title.md",
        NULL, error);
    target->text =
        header ? tc_changelog_prepend(target->file, header, unreleased->str, released->str) : NULL;
    return target->text != NULL;
}

/* Nothing is written until every file's text is made. */
static bool prepend(const Job *job, GError **error)
{
    if (job->series->len > 1 && !asked.packages)
        return tc_fail_usage(
            error, "there are several packages: name one with --path, or give --packages");
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (guint i = 0; i < job->series->len; i++) {
        const TcSeriesReleases *series = job->series->pdata[i];
        if (i > 0 && !series->folder) {
            tc_warn("No folder was found for the tags like %s, so they get no changelog",
                    series->first_tag);
            continue;
        }
        Target *target = open_target(job, series, error);
        if (!target || !complete(job, series->releases, target, error))
            return false;
        g_ptr_array_add(targets, target);
    }
    for (guint i = 0; i < targets->len; i++)
        if (!save(targets->pdata[i], error))
            return false;
    return true;
}

/* One that is printed whole is made like one that is saved, so that --prepend can carry it on. */
static bool print_changelog(const Job *job, GError **error)
{
    if (!is_whole(job) || job->as_json || job->template || job->series->len > 1)
        return print_releases(job, error);
    g_autoptr(TcChangelog) file = tc_changelog_parse("");
    Target target = {.file = file};
    if (!complete(job, ((const TcSeriesReleases *)job->series->pdata[0])->releases, &target, error))
        return false;
    tc_print(target.text);
    g_free(target.text);
    return true;
}

static TcNextVersion *next_of(const Job *job, const TcSeriesReleases *series, GError **error)
{
    const TcPublication *publication = job->opened.publication;
    g_autoptr(GPtrArray) drafts =
        g_ptr_array_new_with_free_func((GDestroyNotify)tc_release_draft_free);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint i = 0; i < series->releases->len; i++) {
        TcReleaseDraft *draft =
            tc_writer_draft_release(job->opened.writer, series->releases->pdata[i],
                                    (TcNotesStyle){.strict = asked.strict}, error);
        if (!draft)
            return NULL;
        g_ptr_array_add(drafts, draft);
        g_ptr_array_add(entries, draft->entries);
    }
    warn_of_undeclared(drafts->pdata[drafts->len - 1]);
    if (last_of(series->releases)->holds_back)
        tc_warn("Commits that are held back do not count towards the version");
    g_autoptr(TcNextVersion) next =
        tc_next_version(series, entries, asked.pre, publication->zone, error);
    const char *pattern = publication->config->source.releases;
    if (next && pattern && !asked.pre && !g_regex_match_simple(pattern, next->tag, 0, 0)) {
        tc_fail(error, "%s would be next, but [source] releases does not match it", next->tag);
        return NULL;
    }
    return g_steal_pointer(&next);
}

static bool print_next_versions(const Job *job, GError **error)
{
    if (job->series->len > 1 && !asked.packages && !*job->opened.publication->config->source.paths)
        return tc_fail_usage(
            error,
            "each package has versions of its own: name one with --path, or give --packages");
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < job->series->len; i++) {
        const TcSeriesReleases *series = job->series->pdata[i];
        g_autoptr(TcNextVersion) next = next_of(job, series, error);
        if (!next)
            return false;
        for (guint j = 0; asked.explain && j < next->reasons->len; j++)
            tc_info("%s", (char *)next->reasons->pdata[j]);
        if (!next->is_new && !asked.packages)
            tc_warn("Nothing has changed since %s", next->tag);
        if (next->is_new || !asked.packages)
            g_string_append_printf(lines, "%s\n", next->tag);
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "tag", next->tag);
        tc_json_set_string(item, "previous", last_of(series->releases)->previous);
        tc_json_set_string(item, "path", series->folder);
        tc_json_set_bool(item, "new", next->is_new);
        tc_json_set_strings(item, "reasons", next->reasons);
    }
    g_autofree char *json = job->as_json ? tc_json_print_pretty(list) : NULL;
    tc_print(json ? json : lines->str);
    return true;
}

/* --tag may repeat the last release's, which --next-version prints when nothing has changed. */
static bool check_tag(const Job *job, GError **error)
{
    const TcSeriesReleases *series = job->series->pdata[0];
    TcRelease *newest = last_of(series->releases);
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
static bool check_history(const Job *job, GError **error)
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
        const Target *target = g_hash_table_lookup(job->targets, series);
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

static const char *misuse(const Job *job)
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
    return asked.preset && !g_strv_contains(presets, asked.preset)
               ? "--preset is one of: trunkcast, keepachangelog, conventional, github"
               : NULL;
}

static bool read_template(Job *job, GError **error)
{
    g_autofree char *source = tc_file_read_text(asked.template, error);
    job->template = source ? tc_mustache_parse(source, asked.template, error) : NULL;
    return job->template != NULL;
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    g_auto(Job) job = {.range = operands[0],
                       .as_json = g_str_equal(config->format, "json"),
                       .targets = g_hash_table_new_full(NULL, NULL, NULL, free_target)};
    if (misuse(&job))
        return tc_fail_usage(error, "%s", misuse(&job));
    while (asked.preset && !g_str_equal(presets[job.preset], asked.preset))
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
        .finds_own_notes = !is_whole(&job) && !asked.prepend && !asked.tag && !asked.next_version,
        .choose = choose,
        .data = &job,
    };
    job.series = tc_pull_changelog(job.opened.publication, job.opened.store, &query, error);
    if (!job.series || !check_history(&job, error) ||
        !tc_read_only_open_writer(&job.opened, error) || (asked.tag && !check_tag(&job, error)))
        return false;
    return asked.next_version ? print_next_versions(&job, error)
           : asked.prepend    ? prepend(&job, error)
                              : print_changelog(&job, error);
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
