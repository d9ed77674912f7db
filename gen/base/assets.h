/* The files of templates/. The defaults are built into the binary, and a file of the same name in
 * the publication's own templates/ overrides one. A name reads like "html/commit.html". */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* The built-in file, or NULL. Its bytes are followed by a NUL. */
const char *tc_asset_builtin(const char *name, size_t *size);

/* Whether a built-in file below `prefix` has the base name of `path`. */
bool tc_asset_has_namesake(const char *prefix, const char *path);

/* The path of the file in `folder` (which may be NULL) that overrides `name`, or NULL. An unchanged
 * copy of an earlier release's default overrides nothing, so that upgrades reach its owner. */
char *tc_asset_override(const char *folder, const char *name);
/* Warns of such copies, of INI files that nothing reads, and of near misses of a name. */
void tc_assets_warn_of_unused(const char *folder);

/* The bytes of `name` in `folder` (which may be NULL), else of the built-in file. */
GBytes *tc_asset_read(const char *folder, const char *name, GError **error);
/* The same as clean text. */
char *tc_asset_read_text(const char *folder, const char *name, GError **error);

/* The sorted names below `prefix` (such as "static/"), built in or in `folder`. */
GPtrArray *tc_asset_list(const char *folder, const char *prefix, GError **error);

/* The table that the build generates, sorted by name. */
typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} TcAsset;
extern const TcAsset tc_assets[];
extern const size_t tc_asset_count;
