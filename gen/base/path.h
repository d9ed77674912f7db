/* Paths inside a repository: relative to its top, which is "", with "/" between the parts. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* What follows the last "/", and what precedes it. The caller frees the folder. */
const char *tc_path_name(const char *path);
char *tc_path_folder(const char *path);

/* Whether `path` is `folder`, or below it. `folder` is not the top. */
bool tc_path_is_within(const char *path, const char *folder);
/* What follows `folder`, which must hold `path`. */
const char *tc_path_below(const char *path, const char *folder);

/* The result has no "." or "..", and the caller frees it. */
char *tc_path_join(const char *folder, const char *name);
