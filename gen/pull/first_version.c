#include "pull/first_version.h"
#include "base/error.h"
#include "base/pattern.h"
#include "content/headings.h"
#include "history/tags.h"
#include "message/fragments.h"
#include "pull/packages.h"

static char *first_of(const TcSource *source, const TcSeries *series)
{
    g_autofree char *written = tc_package_version(source, series->folder);
    g_autoptr(TcVersion) version = written ? tc_version_parse(written) : NULL;
    bool is_higher = version && !*version->prefix && (version->numbers[0] || version->numbers[1]);
    g_autofree char *numbers = is_higher ? tc_version_final(version) : g_strdup("0.1.0");
    return g_strconcat(series->prefix, numbers, NULL);
}

/* The first release's own section may be written before it is tagged. */
static bool check_changelog(const TcSource *source, const char *path, const TcVersion *first,
                            GError **error)
{
    g_autofree char *text =
        tc_history_read_text(source->history, 0, tc_history_origin(source->history)->tip, path);
    g_autoptr(GPtrArray) headings = tc_release_headings(text ? text : "");
    for (guint i = 0; i < headings->len; i++) {
        const TcReleaseHeading *heading = headings->pdata[i];
        g_autoptr(TcVersion) version = heading->version ? tc_version_parse(heading->version) : NULL;
        if (version && !version->pre_release && tc_version_compare(version, first) != 0)
            return tc_fail(error,
                           "%s has %s, but no tag here is its release: run \"git fetch --tags\", "
                           "or tag the last release",
                           path, heading->version);
    }
    return true;
}

static bool check_changelogs(const TcSource *source, const char *folder, const TcVersion *first,
                             GError **error)
{
    g_autoptr(GPtrArray) paths =
        tc_history_paths(source->history, tc_history_origin(source->history)->tip,
                         folder ? TC_PACKAGE_DEPTH + 1 : 1);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *parent = g_path_get_dirname(path);
        if (g_str_equal(parent, folder ? folder : ".") && tc_path_is_changelog(path) &&
            !check_changelog(source, path, first, error))
            return false;
    }
    return true;
}

static bool check_unread_tags(const TcSource *source, GError **error)
{
    static GRegex *slot;
    const GRegex *numbered = tc_pattern_once(&slot, "\\d[.-]\\d+[.-]\\d", G_REGEX_RAW);
    g_autoptr(GPtrArray) names = tc_history_tags(source->history);
    for (guint i = 0; !source->config->source.releases && i < names->len; i++) {
        g_autoptr(TcVersion) version = tc_version_parse(names->pdata[i]);
        if (!version && tc_pattern_matches(numbered, names->pdata[i]))
            return tc_fail(error,
                           "no version can follow the tag %s: name the next with --tag, or set "
                           "[source] releases if that tag is no release",
                           (char *)names->pdata[i]);
    }
    return true;
}

char *tc_series_first_tag(const TcSource *source, const TcSeries *series, GError **error)
{
    g_autofree char *tag = first_of(source, series);
    g_autoptr(TcVersion) first = tc_version_parse(tag);
    if ((first && !check_changelogs(source, series->folder, first, error)) ||
        (!series->package && !check_unread_tags(source, error)))
        return NULL;
    return g_steal_pointer(&tag);
}
