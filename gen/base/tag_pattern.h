/* The pattern of release tags, as people type it. */
#pragma once
#include <glib.h>

/* The regular expression that `typed` means: itself, or that of a shell's pattern such as v*. One
 * that no tag could match fails with TC_ERROR_USAGE. The caller frees it. */
char *tc_tag_pattern_read(const char *typed, GError **error);
