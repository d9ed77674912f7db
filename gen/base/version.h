/* Versions, as release tags spell them: v1.2.3, 1.2, curl-8_17_0, pkg@1.2.3, go1.22rc1. */
#pragma once
#include "base/day.h"
#include <glib.h>
#include <stdbool.h>

#define TC_MAX_VERSION_PARTS 4

typedef struct {
    char *prefix; /* all that stands before the numbers */
    char *name;   /* whose version it is: the prefix in lower case, less "v" and separators */
    int numbers[TC_MAX_VERSION_PARTS];
    int number_count;
    int widths[TC_MAX_VERSION_PARTS]; /* of a number with leading zeros; else 0 */
    char separator;
    char *label;        /* "8.17.0", "1.0.0-rc1" */
    const char *suffix; /* the end of `label`: "", "-rc1" */
    bool pre_release;
} TcVersion;

/* NULL if `tag` spells no version. */
TcVersion *tc_version_parse(const char *tag);
void tc_version_free(TcVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcVersion, tc_version_free)

/* By their numbers alone. */
int tc_version_compare(const TcVersion *one, const TcVersion *other);

/* As they are released: alpha, beta, rc, the final version, and its patches by letter. */
int tc_version_order(const TcVersion *one, const TcVersion *other);

typedef enum { TC_STEP_MAJOR, TC_STEP_MINOR, TC_STEP_PATCH } TcVersionStep;

/* The tags that follow, spelt alike. The caller frees them. */

/* Its prefix and numbers alone. */
char *tc_version_final(const TcVersion *version);
char *tc_version_raise(const TcVersion *version, TcVersionStep step);

/* Whether it counts years and not breaks: 2026.2.1, or 26.04 if it was `tagged` about then. */
bool tc_version_is_calendar(const TcVersion *version, TcDay tagged);
/* Such as v20260201 and 20260201.0. */
bool tc_version_opens_with_day(const TcVersion *version);
/* Whether it opens with the year and month of that day, which one version may do by chance. */
bool tc_version_names_month_of(const TcVersion *version, TcDay tagged);
/* The calendar version for `day`. `step` matters only to one that has no month. */
char *tc_version_on_day(const TcVersion *version, TcDay tagged, TcDay day, TcVersionStep step);
