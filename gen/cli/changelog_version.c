/* `changelog --next-version`. */
#include "base/error.h"
#include "base/notice.h"
#include "cli/changelog_job.h"
#include "cli/console.h"
#include "plan/next_version.h"

static TcNextVersion *next_of(const TcChangelogJob *job, const TcSeriesReleases *series,
                              GError **error)
{
    const TcPublication *publication = job->opened.publication;
    g_autoptr(GPtrArray) drafts =
        g_ptr_array_new_with_free_func((GDestroyNotify)tc_release_draft_free);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint i = 0; i < series->releases->len; i++) {
        TcReleaseDraft *draft =
            tc_writer_draft_release(job->opened.writer, series->releases->pdata[i],
                                    (TcNotesStyle){.strict = job->asked->strict}, error);
        if (!draft)
            return NULL;
        g_ptr_array_add(drafts, draft);
        g_ptr_array_add(entries, draft->entries);
    }
    tc_warn_of_undeclared(drafts->pdata[drafts->len - 1]);
    if (tc_last_release(series->releases)->holds_back)
        tc_warn("Commits that are held back do not count towards the version");
    g_autoptr(TcNextVersion) next =
        tc_next_version(series, entries, job->asked->pre, publication->zone, error);
    const char *pattern = publication->config->source.releases;
    if (next && pattern && !job->asked->pre && !g_regex_match_simple(pattern, next->tag, 0, 0)) {
        tc_fail(error, "%s would be next, but [source] releases does not match it", next->tag);
        return NULL;
    }
    return g_steal_pointer(&next);
}

bool tc_changelog_print_versions(const TcChangelogJob *job, GError **error)
{
    if (job->series->len > 1 && !job->asked->packages &&
        !*job->opened.publication->config->source.paths)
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
        for (guint j = 0; job->asked->explain && j < next->reasons->len; j++)
            tc_info("%s", (char *)next->reasons->pdata[j]);
        if (!next->is_new && !job->asked->packages)
            tc_warn("Nothing has changed since %s", next->tag);
        if (next->is_new || !job->asked->packages)
            g_string_append_printf(lines, "%s\n", next->tag);
        cJSON *item = tc_json_append_object(list);
        tc_json_set_string(item, "tag", next->tag);
        tc_json_set_string(item, "previous", tc_last_release(series->releases)->previous);
        tc_json_set_string(item, "path", series->folder);
        tc_json_set_bool(item, "new", next->is_new);
        tc_json_set_strings(item, "reasons", next->reasons);
    }
    g_autofree char *json = job->as_json ? tc_json_print_pretty(list) : NULL;
    tc_print(json ? json : lines->str);
    return true;
}
