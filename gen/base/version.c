#include "base/version.h"
#include "base/pattern.h"
#include <string.h>

/* A lone number is a version only after a lone "v", since CI names its tags by numbers too. */
static const char version_pattern[] =
    "^(?<prefix>(?:[a-z@][\\w@/.=-]*?)?)"
    "(?<numbers>\\d{1,8}(?<separator>[._])\\d{1,8}(?:\\k<separator>\\d{1,8}){0,2}|(?<=^v)\\d{1,8})"
    "(?<suffix>"
    "(?<pre>[-._~]?(?:alpha|beta|rc|pre|preview|dev|next|canary|nightly|snapshot)(?:[-._]?\\d+)*"
    "|[-._]?[abm]\\d+|-\\d+|-(?!post\\.)[a-z]{2,}(?:\\.\\d+)+)?"
    "(?:[a-z]|[-._]?(?:post|p)\\d+|[-._](?:final|release|stable))?(?:\\+[\\w.-]+)?)$";

static char *name_of(const char *prefix)
{
    char *name = g_ascii_strdown(prefix, -1);
    size_t length = strlen(name);
    if (length > 0 && name[length - 1] == 'v' &&
        (length == 1 || !g_ascii_isalnum(name[length - 2])))
        length--;
    while (length > 0 && !g_ascii_isalnum(name[length - 1]))
        length--;
    name[length] = '\0';
    return name;
}

TcVersion *tc_version_parse(const char *tag)
{
    static GRegex *slot;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(tc_pattern_once(&slot, version_pattern, G_REGEX_CASELESS | G_REGEX_RAW), tag,
                       0, &match))
        return NULL;
    g_autofree char *numbers = g_match_info_fetch_named(match, "numbers");
    g_autofree char *suffix = g_match_info_fetch_named(match, "suffix");
    g_autofree char *pre = g_match_info_fetch_named(match, "pre");

    TcVersion *version = g_new0(TcVersion, 1);
    version->prefix = g_match_info_fetch_named(match, "prefix");
    version->name = name_of(version->prefix);
    version->separator = strchr(numbers, '_') ? '_' : '.';
    version->label = g_strconcat(g_strdelimit(numbers, "_", '.'), suffix, NULL);
    version->pre_release = pre && *pre;
    g_auto(GStrv) parts = g_strsplit(numbers, ".", TC_MAX_VERSION_PARTS);
    version->suffix = version->label + strlen(numbers);
    for (char **part = parts; *part; part++) {
        version->widths[version->number_count] = **part == '0' ? (int)strlen(*part) : 0;
        version->numbers[version->number_count++] = (int)g_ascii_strtoll(*part, NULL, 10);
    }
    return version;
}

void tc_version_free(TcVersion *version)
{
    if (!version)
        return;
    g_free(version->prefix);
    g_free(version->name);
    g_free(version->label);
    g_free(version);
}

int tc_version_compare(const TcVersion *one, const TcVersion *other)
{
    for (int i = 0; i < TC_MAX_VERSION_PARTS; i++)
        if (one->numbers[i] != other->numbers[i])
            return one->numbers[i] - other->numbers[i];
    return 0;
}

int tc_version_order(const TcVersion *one, const TcVersion *other)
{
    int order = tc_version_compare(one, other);
    if (order == 0)
        order = other->pre_release - one->pre_release;
    return order != 0 ? order : strverscmp(one->suffix, other->suffix);
}

char *tc_version_final(const TcVersion *version)
{
    GString *tag = g_string_new(version->prefix);
    for (int i = 0; i < version->number_count; i++) {
        if (i > 0)
            g_string_append_c(tag, version->separator);
        g_string_append_printf(tag, "%0*d", version->widths[i], version->numbers[i]);
    }
    return g_string_free(tag, false);
}

static void raise_part(TcVersion *version, int part)
{
    version->number_count = MAX(version->number_count, part + 1);
    version->numbers[part]++;
    for (int i = part + 1; i < TC_MAX_VERSION_PARTS; i++)
        version->numbers[i] = 0;
}

char *tc_version_raise(const TcVersion *version, TcVersionStep step)
{
    TcVersion next = *version;
    raise_part(&next, version->number_count == 1 ? 0 : (int)step);
    return tc_version_final(&next);
}

enum { CENTURY = 2000, MONTHS = 12 };

typedef struct {
    int year, month, day;
} Date;

static Date date_of(TcDay day)
{
    GDate date = tc_day_date(day);
    return (Date){g_date_get_year(&date), g_date_get_month(&date), g_date_get_day(&date)};
}

static int year_of(const TcVersion *version)
{
    return version->numbers[0] + (version->numbers[0] < 100 ? CENTURY : 0);
}

/* A release may be tagged in the month before or after the one that it is named for. */
static bool names_month(const TcVersion *version, TcDay tagged)
{
    Date date = date_of(tagged);
    int month = version->numbers[1];
    int distance = (year_of(version) - date.year) * MONTHS + month - date.month;
    return month >= 1 && month <= MONTHS && (version->widths[1] > 1 || ABS(distance) <= 1);
}

bool tc_version_opens_with_day(const TcVersion *version)
{
    int number = version->numbers[0];
    return number / 10000 >= CENTURY &&
           g_date_valid_dmy(number % 100, number / 100 % 100, number / 10000);
}

bool tc_version_names_month_of(const TcVersion *version, TcDay tagged)
{
    Date date = date_of(tagged);
    return year_of(version) == date.year && version->numbers[1] == date.month;
}

bool tc_version_is_calendar(const TcVersion *version, TcDay tagged)
{
    if (tc_version_opens_with_day(version))
        return true;
    int year = year_of(version);
    if (version->number_count < 2 || year < CENTURY - 10 || year > CENTURY + 100)
        return false;
    /* 26.2.0 in February 2026 is as likely semantic, so a short year needs a padded month. */
    return version->numbers[0] >= 100 ||
           (version->widths[1] > 1 && ABS(year - date_of(tagged).year) <= 1);
}

static char *on_whole_day(const TcVersion *version, Date now)
{
    TcVersion next = *version;
    int number = now.year * 10000 + now.month * 100 + now.day;
    raise_part(&next, number > version->numbers[0] ? 0 : 1);
    next.numbers[0] = MAX(number, version->numbers[0]);
    return tc_version_final(&next);
}

char *tc_version_on_day(const TcVersion *version, TcDay tagged, TcDay day, TcVersionStep step)
{
    Date then = date_of(tagged);
    Date now = date_of(day);
    if (tc_version_opens_with_day(version))
        return on_whole_day(version, now);
    bool has_month = names_month(version, tagged) || version->number_count > 2;
    has_month = has_month && version->numbers[1] >= 1 && version->numbers[1] <= MONTHS;
    bool is_its_date = version->numbers[1] == then.month && version->numbers[2] == then.day &&
                       (then.day > 1 || version->widths[2] > 1);
    bool has_day = has_month && (is_its_date || version->widths[2] > 1);

    TcVersion next = *version;
    next.numbers[0] += now.year - year_of(version);
    next.numbers[1] = has_month ? now.month : version->numbers[1] > 0;
    next.numbers[2] = has_day ? now.day : 0;
    next.numbers[3] = 0;
    /* 2026.10.15 does not show whether 3 is written 03. */
    if (has_day && (version->widths[1] > 1 || version->widths[2] > 1)) {
        next.widths[1] = version->numbers[1] > 9 ? 2 : version->widths[1];
        next.widths[2] = version->numbers[2] > 9 ? 2 : version->widths[2];
    }
    if (has_day)
        next.number_count = 3;
    if (tc_version_compare(&next, version) > 0)
        return tc_version_final(&next);

    next = *version;
    bool counts_in_year = !has_month && (step != TC_STEP_PATCH || version->number_count == 2);
    raise_part(&next, has_day && is_its_date ? 3 : counts_in_year ? 1 : 2);
    return tc_version_final(&next);
}
