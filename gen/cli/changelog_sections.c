/* The text of each release that `changelog` prints or saves. */
#include "base/escape.h"
#include "base/notice.h"
#include "cli/changelog_job.h"
#include "cli/console.h"

enum { MAX_WARNINGS = 10 };

const char *const tc_changelog_presets[] = {"trunkcast", "keepachangelog", "conventional", "github",
                                            NULL};

/* A publication's own templates are its style. */
static bool has_own_templates(const TcChangelogJob *job)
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

static char *render(const TcChangelogJob *job, TcPreset preset, const cJSON *view, GError **error)
{
    const TcWriter *writer = job->opened.writer;
    g_autofree char *name =
        g_strdup_printf("text/changelog-%s.md",
                        preset == TC_PRESET_NONE ? "release" : tc_changelog_presets[preset]);
    if (!job->template)
        return tc_writer_render(writer, name, view, error);
    TcMustacheOptions options = {.escape = tc_escape_markdown, .globals = writer->globals};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!tc_mustache_render(job->template, view, &options, text, error))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

void tc_warn_of_undeclared(const TcReleaseDraft *draft)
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

char *tc_changelog_section(const TcChangelogJob *job, const TcRelease *release,
                           const TcChangelog *file, GError **error)
{
    bool is_narrowed = *job->opened.publication->config->source.paths && !release->package;
    if (release->commits->len == 0 &&
        (tc_changelog_is_whole(job) || file || job->series->len > 1) &&
        (!release->tag || is_narrowed))
        return g_strdup("");
    bool follows_file = file && !has_own_templates(job);
    TcNotesStyle style = {job->asked->strict, follows_file && !job->asked->preset
                                                  ? tc_changelog_preset(file)
                                                  : job->preset};
    bool is_the_release =
        !is_narrowed && !(job->range && strstr(job->range, "..") && !release->previous);
    TcWriter *writer = job->opened.writer;
    g_autoptr(TcReleaseDraft) draft = tc_writer_draft_release(writer, release, style, error);
    g_autoptr(cJSON) view = draft ? tc_writer_release(writer, draft, is_the_release, error) : NULL;
    if (!view)
        return NULL;
    if (job->asked->strict && (!tc_changelog_is_whole(job) || !release->tag ||
                               g_strcmp0(release->tag, job->asked->tag) == 0))
        tc_warn_of_undeclared(draft);
    tc_json_set_bool(view, "whole", tc_changelog_is_whole(job));
    tc_json_set_bool(view, "several", job->series->len > 1 && !job->asked->prepend);
    tc_json_set_bool(view, "headed_release",
                     tc_changelog_is_whole(job) || file || job->series->len > 1);
    if (follows_file)
        tc_changelog_imitate(file, release, view);
    return job->as_json ? g_strchomp(tc_json_print_pretty(view))
                        : render(job, style.preset, view, error);
}

bool tc_changelog_print_sections(const TcChangelogJob *job, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < job->series->len; i++) {
        const GPtrArray *releases = ((const TcSeriesReleases *)job->series->pdata[i])->releases;
        for (guint j = releases->len; j-- > 0;) {
            g_autofree char *text = tc_changelog_section(job, releases->pdata[j], NULL, error);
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
