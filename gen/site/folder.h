/* site/ on disk: files are staged out of sight and moved into place, only what TC_SITE_LIST names
 * is deleted, and no symbolic link is followed. Paths are below site/. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct TcFolder TcFolder;

/* Whether a file of ours may have this path: it stays inside, and is not another stage's. */
bool tc_folder_accepts(const char *path);

/* Opens the folder for the files `paths` (borrowed), and clears what a killed run had staged. Fails
 * if a link or a file stands where one of them needs a folder. */
TcFolder *tc_folder_open(const char *root, const GPtrArray *paths, GError **error);
/* Discards what is still staged. */
void tc_folder_free(TcFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcFolder, tc_folder_free)

/* The next three are for any thread. */

/* A number that changes whenever the file is touched. 0 unless it is a regular file. */
guint64 tc_folder_state(const TcFolder *folder, const char *path);
bool tc_folder_holds(const TcFolder *folder, const char *path, const GString *bytes);
/* Writes the future `path`, to be placed with the other files of that `turn`. */
bool tc_folder_stage(const TcFolder *folder, const char *path, int turn, const GString *bytes,
                     GError **error);

/* Lists the new paths as ours. Call it before the first is placed. */
bool tc_folder_prepare(TcFolder *folder, GError **error);
/* A folder that is new arrives with all that its turn has in it. */
bool tc_folder_place(const TcFolder *folder, const char *path, int turn, GError **error);
/* Deletes the files that are ours and no longer wanted, and lists the rest. */
bool tc_folder_sweep(TcFolder *folder, size_t *removed, GError **error);
