#include "writer/changelog.h"
#include "base/error.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/version.h"
#include "cli/command.h"
#include "cli/readonly.h"
#include "pull/releases.h"
#include "template/mustache.h"
#include "writer/releases.h"
#include <sys/stat.h>

static struct {
    char *path, *prepend, *tag, *template;
    gboolean latest, unreleased, next_version;
} asked;

typedef struct {
    TcReadOnly opened;
    const char *range;
    TcChangelog *file;    /* that of --prepend, or a new one that is printed */
    TcMustache *template; /* for --template */
    GPtrArray *releases;
} Job;

static void clear_job(Job *job)
{
    g_clear_pointer(&job->releases, g_ptr_array_unref);
    g_clear_pointer(&job->template, tc_mustache_free);
    g_clear_pointer(&job->file, tc_changelog_free);
    tc_read_only_clear(&job->opened);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static bool is_whole(const Job *job)
{
    return !job->range && !asked.latest && !asked.unreleased && !asked.next_version;
}

/* The last of `releases` is what is not released. */
static void choose(GPtrArray *releases, void *data)
{
    const Job *job = data;
    if (asked.latest)
        g_ptr_array_remove_index(releases, releases->len - 1);
    guint first = is_whole(job) || releases->len == 0 ? 0 : releases->len - 1;
    for (guint i = first; job->file && i < releases->len; i++) {
        const TcRelease *release = releases->pdata[i];
        if (release->tag && tc_changelog_has(job->file, release))
            first = i + 1;
    }
    g_ptr_array_remove_range(releases, 0, first);
}

static void name_unreleased(TcRelease *release)
{
    g_autoptr(TcVersion) version = tc_version_parse(asked.tag);
    release->tag = g_strdup(asked.tag);
    release->version = g_strdup(version ? version->label : asked.tag);
    g_free(release->end);
    release->end = g_strdup(asked.tag);
}

static char *render(const Job *job, const cJSON *view, GError **error)
{
    const TcWriter *writer = job->opened.writer;
    if (!job->template)
        return tc_writer_render(writer, "text/changelog-release.md", view, error);
    TcMustacheOptions options = {.escape = tc_escape_markdown, .globals = writer->globals};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!tc_mustache_render(job->template, view, &options, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

/* A release's section or JSON; "" if it is left out. */
static char *text_of(const Job *job, const TcRelease *release, bool as_json, GError **error)
{
    bool is_empty = release->commits->len == 0 && release->backports->len == 0;
    if (is_empty && (is_whole(job) || job->file) && (!release->tag || asked.path))
        return g_strdup("");
    bool is_the_release =
        !asked.path && !(job->range && strstr(job->range, "..") && !release->previous);
    g_autoptr(cJSON) view = tc_writer_release(job->opened.writer, release, is_the_release, error);
    if (!view)
        return NULL;
    tc_json_set_bool(view, "whole", is_whole(job));
    return as_json ? g_strchomp(tc_json_print_pretty(view)) : render(job, view, error);
}

static bool print_releases(const Job *job, bool as_json, GError **error)
{
    tc_print(as_json ? "[\n" : "");
    const char *between = "";
    for (guint i = job->releases->len; i-- > 0;) {
        g_autofree char *text = text_of(job, job->releases->pdata[i], as_json, error);
        if (!text)
            return false;
        if (*text) {
            tc_printf("%s%s", between, text);
            between = as_json ? ",\n" : "\n";
        }
    }
    tc_print(as_json ? "\n]\n" : "");
    return true;
}

/* Writes through a symbolic link and keeps the mode, since the file is the user's own. */
static bool save(const char *text, GError **error)
{
    g_autofree char *target = realpath(asked.prepend, NULL);
    struct stat old;
    bool existed = target && stat(target, &old) == 0;
    bool changed = false;
    if (!tc_file_write(target ? target : asked.prepend, text, -1, &changed, error))
        return false;
    if (existed && changed && chmod(target, old.st_mode) != 0)
        return tc_fail_errno(error, "keep the mode of", target);
    tc_info(changed ? "Updated %s." : "%s is up to date.", asked.prepend);
    return true;
}

/* The changelog, with the releases that it lacks. */
static char *complete_changelog(const Job *job, GError **error)
{
    g_autoptr(GString) unreleased = g_string_new(NULL);
    g_autoptr(GString) released = g_string_new(NULL);
    for (guint i = job->releases->len; i-- > 0;) {
        const TcRelease *release = job->releases->pdata[i];
        if (tc_changelog_has(job->file, release)) {
            tc_info("Kept the section that %s has for %s.", asked.prepend,
                    release->tag ? release->tag : "unreleased changes");
            continue;
        }
        g_autofree char *text = text_of(job, release, false, error);
        if (!text)
            return NULL;
        if (*text)
            g_string_append_printf(release->tag ? released : unreleased, "%s\n", text);
    }
    g_autofree char *header =
        tc_writer_render(job->opened.writer, "text/changelog-header.md", NULL, error);
    return header ? tc_changelog_prepend(job->file, header, unreleased->str, released->str) : NULL;
}

/* One that is printed whole is made like one that is saved, so that --prepend can carry it on. */
static bool deliver(Job *job, bool as_json, GError **error)
{
    if (!job->file && (!is_whole(job) || as_json || job->template))
        return print_releases(job, as_json, error);
    job->file = job->file ? job->file : tc_changelog_parse("");
    g_autofree char *text = complete_changelog(job, error);
    if (text && !asked.prepend)
        tc_print(text);
    return text && (!asked.prepend || save(text, error));
}

static bool read_changelog(Job *job, GError **error)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    if (g_file_test(asked.prepend, G_FILE_TEST_EXISTS) &&
        !g_file_get_contents(asked.prepend, &text, &length, error))
        return false;
    if (text && strlen(text) != length)
        return tc_fail(error, "%s is not UTF-8 text: save it as UTF-8", asked.prepend);
    job->file = tc_changelog_parse(text ? text : "");
    return true;
}

static bool read_template(Job *job, GError **error)
{
    g_autofree char *source = tc_file_read_text(asked.template, error);
    job->template = source ? tc_mustache_parse(source, asked.template, error) : NULL;
    return job->template != NULL;
}

static bool check_usage(const Job *job, bool as_json, GError **error)
{
    if (!!job->range + asked.latest + asked.unreleased > 1 || (asked.latest && asked.next_version))
        return tc_fail_usage(error, "give one of a range, --latest and --unreleased");
    if (asked.next_version && (asked.prepend || asked.tag))
        return tc_fail_usage(error, "--next-version only prints a tag: pass that to --tag");
    if (as_json && (asked.prepend || asked.template))
        return tc_fail_usage(error, "--prepend and --template write Markdown, not JSON");
    return true;
}

/* --path as the repository names it: NULL for its top. */
static char *folder_asked(void)
{
    g_autofree char *rooted = g_canonicalize_filename(asked.path ? asked.path : ".", "/");
    return rooted[1] ? g_strdup(rooted + 1) : NULL;
}

static bool print_next_version(const Job *job, GError **error)
{
    g_autofree char *tag =
        tc_writer_next_version(job->opened.writer, job->releases->pdata[0], error);
    if (tag)
        tc_printf("%s\n", tag);
    return tag != NULL;
}

static bool run(TcConfig *config, char **operands, GError **error)
{
    g_auto(Job) job = {.range = operands[0]};
    bool as_json = g_str_equal(config->format, "json");
    if (!check_usage(&job, as_json, error) || (asked.prepend && !read_changelog(&job, error)) ||
        (asked.template && !read_template(&job, error)) ||
        !tc_read_only_open(&job.opened, config, error))
        return false;

    g_autofree char *folder = folder_asked();
    TcChangelogQuery query = {job.range, folder, choose, &job};
    job.releases = tc_pull_changelog(job.opened.publication, job.opened.store, &query, error);
    if (!job.releases || !tc_read_only_sit(&job.opened, error))
        return false;
    if (job.releases->len == 0 && !job.file)
        return tc_fail(error, "no tag is a release yet: set [source] releases if one should be");
    if (asked.next_version)
        return print_next_version(&job, error);

    TcRelease *newest = job.releases->len > 0 ? job.releases->pdata[job.releases->len - 1] : NULL;
    if (asked.tag && newest && !newest->tag && newest->commits->len > 0)
        name_unreleased(newest);
    return deliver(&job, as_json, error);
}

static const GOptionEntry options[] = {
    {"latest", 0, 0, G_OPTION_ARG_NONE, &asked.latest, "Only the latest release", NULL},
    {"unreleased", 0, 0, G_OPTION_ARG_NONE, &asked.unreleased, "Only what is not released", NULL},
    {"tag", 0, 0, G_OPTION_ARG_STRING, &asked.tag, "Name what is not released yet", "TAG"},
    {"next-version", 0, 0, G_OPTION_ARG_NONE, &asked.next_version,
     "Print the tag that the unreleased changes call for", NULL},
    {"path", 0, 0, G_OPTION_ARG_FILENAME, &asked.path,
     "Only changes to this folder or file of the repository", "DIR"},
    {"prepend", 0, 0, G_OPTION_ARG_FILENAME, &asked.prepend,
     "Add what this changelog lacks to its top, keeping the rest", "FILE"},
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
    .shared_options = TC_SOURCE_OPTIONS " base-url",
    .formats = "md json",
    .own_options = options,
    .run = run,
};
