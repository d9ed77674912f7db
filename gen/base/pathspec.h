/* The part of a repository that is of interest: folders and files to include, and after a "!" those
 * to leave out. A `*` stands for any text, slashes too, as in git. A list ends in NULL, and an
 * empty one includes everything. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* One item as people type it, in the form that the others take. NULL if it leads outside. */
char *tc_pathspec_read_item(const char *typed, GError **error);

bool tc_pathspec_includes(char *const *paths, const char *file);
/* Whether any file in `folder`, which has no last slash, may be included. */
bool tc_pathspec_may_enter(char *const *paths, const char *folder);

/* The items that plainly name what is included, for the caller to free. */
GStrv tc_pathspec_named(char *const *paths);
/* Whether those are all of them. */
bool tc_pathspec_is_plain(char *const *paths);
