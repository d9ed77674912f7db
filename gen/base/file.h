/* The one way that files are read and reach the disk. Threads may write different paths. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* The largest text file that is read whole. */
#define TC_MAX_TEXT_BYTES (32 << 20)
/* What a file is called until it is whole. One that is left over is ours to delete. */
#define TC_STAGED_SUFFIX ".tc-new"

/* A file that a person may have saved, through tc_text_clean. Other encodings are refused. */
char *tc_file_read_text(const char *path, GError **error);

/* `name` in lower case, and without the .txt that an editor added after its ending. The caller
 * frees it. */
char *tc_file_meant_name(const char *name);

/* Replaces `path` by rename, making its folders, unless it already holds these bytes. Readers see
 * the old file or the new, never a part, and a symbolic link at `path` is never written through.
 * `length` is -1 for a string. `changed` may be NULL. */
bool tc_file_write(const char *path, const void *bytes, gssize length, bool *changed,
                   GError **error);

/* Deletes a file; one that is absent is no failure. */
bool tc_file_remove(const char *path, GError **error);
/* Deletes a folder of ours with all in it, following no link. */
bool tc_file_remove_tree(const char *path, GError **error);

/* The sorted paths, relative to `folder`, of the files below it, but for .git and editors' locks.
 * Empty if it is absent. A symbolic link below it is an error, since it could lead anywhere. */
GPtrArray *tc_file_list(const char *folder, GError **error);
