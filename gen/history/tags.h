/* What release notes ask of a repository. */
#pragma once
#include "history/history.h"

/* The names of its tags, sorted. The caller unrefs the array. */
GPtrArray *tc_history_tags(TcHistory *history);

/* The commit that a tag leads to, and when it was tagged (if that was not kept, committed). False
 * if there is no such tag, or it leads to no commit that the clone has. Uses worker 0. */
bool tc_history_read_tag(TcHistory *history, const char *name, TcSha sha, gint64 *time);

/* Sets whether a commit changes any of these files or folders, against its first parent. */
bool tc_history_touches(TcHistory *history, int worker, const char *sha, const char *const *paths,
                        bool *touches, GError **error);

/* Whether a commit holds the file or folder `path`. Uses worker 0. */
bool tc_history_has_path(TcHistory *history, const char *sha, const char *path);

/* The publishable message of an annotated tag, less its signature; else NULL. Uses worker 0. */
char *tc_history_tag_message(TcHistory *history, const char *name);

/* The clean text of a file in a commit, not yet masked. NULL if it is absent, binary or huge. */
char *tc_history_read_text(TcHistory *history, int worker, const char *sha, const char *path);

/* The paths in a commit that have at most `depth` parts, in git's order. A folder's ends in "/".
 * Hidden folders are not entered. Uses worker 0. The caller unrefs the array. */
GPtrArray *tc_history_paths(TcHistory *history, const char *sha, int depth);
