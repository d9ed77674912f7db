/* Time zones as people type them. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Whether `typed` can be a zone at all. Fails with TC_ERROR_USAGE. */
bool tc_zone_check(const char *typed, GError **error);

/* The identifier, for GLib and browsers, of the zone that `typed` means: UTC+3 gives "+03:00". NULL
 * if it could be east or west. The caller frees it. */
char *tc_zone_meant(const char *typed);
