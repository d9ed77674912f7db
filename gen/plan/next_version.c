#include "plan/next_version.h"
#include "base/error.h"
#include "base/pattern.h"

enum { MAX_CAUSES = 10, LONG_RUN_OF_PATCHES = 10, LEAST_YEAR = 1990 };

static const char *const step_names[] = {"major", "minor", "patch"};

void tc_next_version_free(TcNextVersion *next)
{
    if (!next)
        return;
    g_free(next->tag);
    g_ptr_array_unref(next->reasons);
    g_free(next);
}

G_GNUC_PRINTF(2, 3) static void explain(TcNextVersion *next, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(next->reasons, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static TcVersionStep step_of(const TcNoteEntries *notes)
{
    TcVersionStep step = TC_STEP_PATCH;
    for (guint i = 0; i < notes->entries->len; i++)
        step = MIN(step, tc_note_entry_step(notes->entries->pdata[i]));
    for (guint i = 0; i < notes->unclaimed->len; i++)
        if (((const TcInterfaceChange *)notes->unclaimed->pdata[i])->breaks == TC_BREAKS_SOURCE)
            step = TC_STEP_MAJOR;
    return step;
}

static void explain_step(TcNextVersion *next, const TcNoteEntries *notes, TcVersionStep step)
{
    guint count = 0;
    for (guint i = 0; i < notes->entries->len; i++) {
        const TcNoteEntry *entry = notes->entries->pdata[i];
        if (tc_note_entry_step(entry) != step || entry->is_warning || ++count > MAX_CAUSES)
            continue;
        const TcInterfaceChange *change = entry->changes->len > 0 ? entry->changes->pdata[0] : NULL;
        explain(next, "A %s step for %.7s, \"%s\": %s, %s%s.", step_names[step], entry->story->sha,
                tc_note_entry_title(entry), tc_kind_name(entry->kind),
                entry->is_declared ? "as declared"
                : change           ? "as the code shows of "
                                   : "by its words and files",
                change && !entry->is_declared ? change->name : "");
    }
    if (count > MAX_CAUSES)
        explain(next, "And for %u more.", count - MAX_CAUSES);
    for (guint i = 0; count == 0 && i < MIN(notes->unclaimed->len, MAX_CAUSES); i++)
        explain(next, "The code shows a change to %s.",
                ((const TcInterfaceChange *)notes->unclaimed->pdata[i])->name);
}

/* Below 1.0, a feature takes the step that most of the series' features took, or else the last. */
static TcVersionStep habit_of(TcNextVersion *next, const TcSeriesReleases *series,
                              const GPtrArray *entries, const TcVersion *last)
{
    int votes = 0;
    int latest = 0;
    for (guint i = 0; i + 1 < series->releases->len; i++) {
        const TcRelease *release = series->releases->pdata[i];
        g_autoptr(TcVersion) after = release->tag ? tc_version_parse(release->tag) : NULL;
        g_autoptr(TcVersion) before =
            release->previous ? tc_version_parse(release->previous) : NULL;
        if (!after || !before || after->pre_release || after->numbers[0] > 0 ||
            step_of(entries->pdata[i]) != TC_STEP_MINOR)
            continue;
        latest = after->numbers[1] == before->numbers[1] ? 1 : -1;
        votes += latest;
    }
    bool is_patch = latest != 0 ? 2 * votes + latest > 0
                                : series->is_crate || last->numbers[2] >= LONG_RUN_OF_PATCHES;
    explain(next, "Below 1.0 a feature takes a %s step here, %s.", is_patch ? "patch" : "minor",
            latest != 0        ? "as it has before"
            : series->is_crate ? "since Cargo takes a minor one for a break"
            : is_patch         ? "as a long run of patches suggests"
                               : "since no earlier release shows another habit");
    return is_patch ? TC_STEP_PATCH : TC_STEP_MINOR;
}

static char *raise_last(TcNextVersion *next, const TcSeriesReleases *series,
                        const GPtrArray *entries, const TcVersion *last, GTimeZone *zone)
{
    const TcRelease *release = series->releases->pdata[series->releases->len - 1];
    const TcNoteEntries *notes = entries->pdata[entries->len - 1];
    TcVersionStep step = step_of(notes);
    TcDay tagged = tc_day_of(release->previous_time, zone);
    if (series->counts_months || tc_version_is_calendar(last, tagged)) {
        explain(next, "It is a calendar version, so the newest commit's day decides.");
        return tc_version_on_day(last, tagged, tc_day_of(release->time, zone), step);
    }
    explain_step(next, notes, step);
    if (last->numbers[0] == 0 && step == TC_STEP_MINOR) {
        step = habit_of(next, series, entries, last);
    } else if (last->numbers[0] == 0 && step == TC_STEP_MAJOR) {
        explain(next, "Below 1.0 a break takes a minor step.");
        step = TC_STEP_MINOR;
    }
    return tc_version_raise(last, step);
}

/* The newest "Release-As:", spelt as the series is; or NULL. */
static char *version_asked(TcNextVersion *next, const TcRelease *release, const TcVersion *like)
{
    for (guint i = release->commits->len; i-- > 0;) {
        const TcDeclared *declared =
            tc_release_change(release, release->commits->pdata[i])->declared;
        g_autoptr(TcVersion) asked =
            declared && declared->version ? tc_version_parse(declared->version) : NULL;
        if (!asked || (*asked->name && !g_str_equal(asked->name, like->name)))
            continue;
        bool is_above = !release->previous || tc_version_order(asked, like) > 0;
        explain(next, "%.7s asks for %s%s.", (char *)release->commits->pdata[i], asked->label,
                is_above ? "" : ", which is not above the last and is passed over");
        if (is_above)
            return g_strconcat(like->prefix, asked->label, NULL);
    }
    return NULL;
}

const char *tc_series_find_taken(const TcSeriesReleases *series, const TcVersion *version)
{
    for (guint i = 0; i < series->tags->len; i++) {
        g_autoptr(TcVersion) taken = tc_version_parse(series->tags->pdata[i]);
        /* "v2" moves along with its series. */
        if (taken && tc_version_order(taken, version) == 0 &&
            (taken->number_count > 1 || version->number_count == 1))
            return series->tags->pdata[i];
    }
    return NULL;
}

/* The next of this name, spelt and counted as the series' pre-releases are. */
static char *pre_release_of(const TcSeriesReleases *series, const TcVersion *final, const char *pre)
{
    static GRegex *slot;
    const GRegex *shape =
        tc_pattern_once(&slot, "^([-._~]?)([a-zA-Z]+)([-._]?)(\\d{1,8})$", G_REGEX_RAW);
    g_autofree char *start = g_strconcat("-", pre, ".", NULL);
    g_autoptr(TcVersion) model = NULL;
    int first = 1;
    int number = -1;
    for (guint i = 0; i < series->tags->len; i++) {
        g_autoptr(TcVersion) other = tc_version_parse(series->tags->pdata[i]);
        g_autoptr(GMatchInfo) match = NULL;
        if (!other || !other->pre_release || !g_regex_match(shape, other->suffix, 0, &match))
            continue;
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        int count = (int)g_ascii_strtoll(parts[4], NULL, 10);
        bool is_named = g_ascii_strcasecmp(parts[2], pre) == 0;
        first = MIN(first, count);
        if (is_named && tc_version_compare(other, final) == 0)
            number = MAX(number, count);
        if (!model || tc_version_order(other, model) > 0) {
            g_free(start);
            /* Python writes 1.0.dev1, and 1.0a1. */
            bool is_dev = !is_named && g_str_equal(parts[1], ".") && !*parts[3];
            start = g_strconcat(is_dev ? "" : parts[1], is_named ? parts[2] : pre, parts[3], NULL);
            tc_version_free(model);
            model = g_steal_pointer(&other);
        }
    }
    g_autofree char *numbers = tc_version_final(final);
    return g_strdup_printf("%s%s%d", numbers, start, number >= 0 ? number + 1 : first);
}

static bool make_pre_release(TcNextVersion *next, const TcSeriesReleases *series,
                             const TcVersion *candidate, const char *pre, GError **error)
{
    g_autoptr(TcVersion) final = tc_version_parse(next->tag);
    g_free(next->tag);
    if (candidate && series->candidate_is_tip && strcasestr(candidate->suffix, pre)) {
        next->tag = g_strdup(series->candidate);
        next->is_new = false;
        return true;
    }
    next->tag = pre_release_of(series, final, pre);
    g_autoptr(TcVersion) version = tc_version_parse(next->tag);
    if (!version || !version->pre_release)
        return tc_fail_usage(error,
                             "--pre: %s would be no pre-release; give alpha, beta, rc or the like",
                             next->tag);
    return !candidate || tc_version_order(version, candidate) > 0 ||
           tc_fail(error, "%s would come before %s, which is out", next->tag, series->candidate);
}

/* A nightly that is named for its date is no candidate for what follows 1.2.0. */
static bool may_follow(const TcVersion *candidate, const TcVersion *last)
{
    return tc_version_order(candidate, last) >= 0 &&
           (candidate->numbers[0] < LEAST_YEAR || last->numbers[0] >= LEAST_YEAR);
}

TcNextVersion *tc_next_version(const TcSeriesReleases *series, const GPtrArray *entries,
                               const char *pre, GTimeZone *zone, GError **error)
{
    const TcRelease *release = series->releases->pdata[series->releases->len - 1];
    const TcNoteEntries *notes = entries->pdata[entries->len - 1];
    const char *from = release->previous ? release->previous : series->first_tag;
    g_autoptr(TcVersion) last = tc_version_parse(from);
    if (!last) {
        tc_fail(error, "no version can follow \"%s\", which spells none", from);
        return NULL;
    }
    g_autoptr(TcVersion) candidate = series->candidate ? tc_version_parse(series->candidate) : NULL;
    if (candidate && release->previous && !may_follow(candidate, last))
        g_clear_pointer(&candidate, tc_version_free);

    g_autoptr(TcNextVersion) next = g_new0(TcNextVersion, 1);
    next->reasons = g_ptr_array_new_with_free_func(g_free);
    explain(next,
            release->previous ? "The last release is %s."
                              : "There is no release yet, and %s is the first.",
            from);
    g_autofree char *asked = version_asked(next, release, last);
    next->is_new = asked || candidate || !release->previous || notes->entries->len > 0;
    if (asked)
        next->tag = g_strdup(asked);
    else if (!next->is_new || !release->previous)
        next->tag = g_strdup(from);
    else
        next->tag = last->pre_release ? tc_version_final(last)
                                      : raise_last(next, series, entries, last, zone);

    g_autoptr(TcVersion) version = tc_version_parse(next->tag);
    if (!version) {
        tc_fail(error, "no version can follow \"%s\"", from);
        return NULL;
    }
    if (!asked && candidate && (!release->previous || tc_version_compare(candidate, version) > 0)) {
        explain(next, "The pre-release %s has already set the version.", series->candidate);
        g_free(next->tag);
        next->tag = tc_version_final(candidate);
    }
    g_autoptr(TcVersion) chosen = tc_version_parse(next->tag);
    const char *taken = next->is_new ? tc_series_find_taken(series, chosen) : NULL;
    if (taken) {
        tc_fail(error,
                "the changes since %s call for %s, which another branch has released: merge that, "
                "or choose a version with a \"Release-As:\" trailer",
                from, taken);
        return NULL;
    }
    if (pre && next->is_new && !make_pre_release(next, series, candidate, pre, error))
        return NULL;
    return g_steal_pointer(&next);
}
