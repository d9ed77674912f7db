#include "base/zone.h"
#include "base/error.h"
#include "base/pattern.h"

static int group_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
}

/* GLib reads UTC+3 as POSIX does, three hours west. NULL if `typed` is no offset. */
static char *spell_offset(const char *typed)
{
    static GRegex *slot;
    const GRegex *offset = tc_pattern_once(
        &slot, "^(?:UTC?|GMT)? ?([-+−–]) ?(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?$", G_REGEX_CASELESS);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(offset, typed, 0, &match))
        return NULL;
    g_autofree char *sign = g_match_info_fetch(match, 1);
    int hours = group_number(match, 2);
    int minutes = group_number(match, 3);
    return hours + minutes == 0
               ? g_strdup("UTC")
               : g_strdup_printf("%c%02d:%02d", *sign == '+' ? '+' : '-', hours, minutes);
}

char *tc_zone_meant(const char *typed)
{
    static GRegex *slot;
    char *offset = spell_offset(typed);
    if (offset)
        return offset;
    if (tc_pattern_matches(tc_pattern_once(&slot, "^[A-Za-z]+[-+]?[0-9:.]+$", G_REGEX_RAW), typed))
        return NULL;
    return g_strdup(g_ascii_strcasecmp(typed, "UTC") == 0 ? "UTC" : typed);
}

bool tc_zone_check(const char *typed, GError **error)
{
    g_autofree char *meant = g_utf8_validate(typed, -1, NULL) ? tc_zone_meant(typed) : NULL;
    /* GLib takes a path too, and /etc/localtime would differ from machine to machine. */
    g_autoptr(GTimeZone) zone =
        g_path_is_absolute(typed) ? NULL : g_time_zone_new_identifier(meant ? meant : typed);
    return zone || tc_fail_usage(error,
                                 "unknown time zone \"%s\"; spell it as the tz database does, such "
                                 "as Europe/Berlin, or as an offset, such as UTC+5:30",
                                 typed);
}
