/* A whole changelog: the file of --prepend, or one that is printed. */
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "cli/changelog_job.h"
#include "cli/console.h"
#include <sys/stat.h>

static void free_target(void *data)
{
    TcChangelogTarget *target = data;
    g_free(target->path);
    g_clear_pointer(&target->file, tc_changelog_free);
    g_free(target->text);
    g_free(target);
}

GHashTable *tc_changelog_targets_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, free_target);
}

/* With --packages, each package has the file in its own folder. */
TcChangelogTarget *tc_changelog_target(const TcChangelogJob *job, const TcSeriesReleases *series,
                                       GError **error)
{
    TcChangelogTarget *target = g_hash_table_lookup(job->targets, series);
    if (target)
        return target;
    g_hash_table_insert(job->targets, (void *)series, target = g_new0(TcChangelogTarget, 1));
    const char *folder = job->asked->packages && series->folder ? series->folder : NULL;
    target->path = folder ? g_build_filename(folder, job->asked->prepend, NULL)
                          : g_strdup(job->asked->prepend);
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

/* Writes through a symbolic link and keeps the mode, since the file is the user's own. */
static bool save(const TcChangelogTarget *target, GError **error)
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
static bool complete(const TcChangelogJob *job, const GPtrArray *releases,
                     TcChangelogTarget *target, GError **error)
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
        g_autofree char *text = tc_changelog_section(job, release, target->file, error);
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
bool tc_changelog_save(const TcChangelogJob *job, GError **error)
{
    if (job->series->len > 1 && !job->asked->packages)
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
        TcChangelogTarget *target = tc_changelog_target(job, series, error);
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
bool tc_changelog_print(const TcChangelogJob *job, GError **error)
{
    if (!tc_changelog_is_whole(job) || job->as_json || job->template || job->series->len > 1)
        return tc_changelog_print_sections(job, error);
    g_autoptr(TcChangelog) file = tc_changelog_parse("");
    TcChangelogTarget target = {.file = file};
    if (!complete(job, ((const TcSeriesReleases *)job->series->pdata[0])->releases, &target, error))
        return false;
    tc_print(target.text);
    g_free(target.text);
    return true;
}
