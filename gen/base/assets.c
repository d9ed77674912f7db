#include "base/assets.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

#define RELEASED "init/released.txt"
#define RELEASED_DIGITS 12

static int compare_name(const void *name, const void *asset)
{
    return strcmp(name, ((const TcAsset *)asset)->name);
}

const char *tc_asset_builtin(const char *name, size_t *size)
{
    const TcAsset *asset =
        bsearch(name, tc_assets, tc_asset_count, sizeof *tc_assets, compare_name);
    if (size)
        *size = asset ? asset->size : 0;
    return asset ? (const char *)asset->bytes : NULL;
}

bool tc_asset_has_namesake(const char *prefix, const char *path)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *ending = g_strconcat("/", slash ? slash + 1 : path, NULL);
    for (size_t i = 0; i < tc_asset_count; i++) {
        if (g_str_has_prefix(tc_assets[i].name, prefix) &&
            g_str_has_suffix(tc_assets[i].name, ending))
            return true;
    }
    return false;
}

/* Whether the file is an earlier release's default, which nobody has changed, and ours differs. */
static bool is_outdated(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = tc_file_read_text(path, NULL);
    if (!text || g_strcmp0(text, tc_asset_builtin(name, NULL)) == 0)
        return false;
    g_autofree char *named = g_strconcat(name, "\n", text, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, named, -1);
    sum[RELEASED_DIGITS] = '\0';
    return strstr(tc_asset_builtin(RELEASED, NULL), sum) != NULL;
}

char *tc_asset_override(const char *folder, const char *name)
{
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    bool counts = path && g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_outdated(folder, name);
    return counts ? g_steal_pointer(&path) : NULL;
}

static const char *require_builtin(const char *name, size_t *size, GError **error)
{
    const char *bytes = tc_asset_builtin(name, size);
    if (!bytes)
        tc_fail_usage(error, "there is no templates/%s", name);
    return bytes;
}

GBytes *tc_asset_read(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = tc_asset_override(folder, name);
    size_t size = 0;
    if (path) {
        char *bytes = NULL;
        return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size)
                                                               : NULL;
    }
    const char *bytes = require_builtin(name, &size, error);
    return bytes ? g_bytes_new_static(bytes, size) : NULL;
}

char *tc_asset_read_text(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = tc_asset_override(folder, name);
    return path ? tc_file_read_text(path, error) : g_strdup(require_builtin(name, NULL, error));
}

GPtrArray *tc_asset_list(const char *folder, const char *prefix, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < tc_asset_count; i++) {
        if (g_str_has_prefix(tc_assets[i].name, prefix))
            g_ptr_array_add(names, g_strdup(tc_assets[i].name));
    }
    if (!folder)
        return g_steal_pointer(&names);
    g_autofree char *below = g_canonicalize_filename(prefix, folder);
    g_autoptr(GPtrArray) own = tc_file_list(below, error);
    if (!own)
        return NULL;
    for (guint i = 0; i < own->len; i++) {
        g_autofree char *name = g_strconcat(prefix, own->pdata[i], NULL);
        if (!tc_asset_builtin(name, NULL) && !is_outdated(folder, name))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_sort(names, tc_text_compare_indirect);
    return g_steal_pointer(&names);
}

/* Mustache's files are checked where they are parsed. */
static void warn_of_near_miss(const char *name)
{
    g_autofree char *meant = tc_file_meant_name(name);
    bool is_near =
        g_str_has_prefix(name, "static/")
            ? tc_asset_builtin(meant, NULL) != NULL
            : g_str_has_prefix(name, "profiles/") && tc_asset_has_namesake("profiles/", meant);
    if (is_near && !g_str_equal(strrchr(name, '/'), strrchr(meant, '/')))
        tc_warn("templates/%s replaces nothing; did you mean %s?", name, strrchr(meant, '/') + 1);
}

void tc_assets_warn_of_unused(const char *folder)
{
    static const char *const parts[] = {"feeds/", "html/", "profiles/", "static/", "text/"};
    g_autofree char *example = NULL;
    int outdated = 0;
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        g_autofree char *below = g_build_filename(folder, parts[part], NULL);
        g_autoptr(GPtrArray) own = tc_file_list(below, NULL);
        for (guint i = 0; own && i < own->len; i++) {
            g_autofree char *name = g_strconcat(parts[part], own->pdata[i], NULL);
            if (is_outdated(folder, name)) {
                if (outdated++ == 0)
                    example = g_steal_pointer(&name);
            } else if (g_str_has_suffix(name, ".ini") && !g_str_has_prefix(name, "static/") &&
                       !g_str_has_suffix(name, "/profile.ini") &&
                       !tc_asset_has_namesake(parts[part], name)) {
                tc_warn("templates/%s is not used by this release; \"trunkcast init --templates\" "
                        "lists the names that are",
                        name);
            } else {
                warn_of_near_miss(name);
            }
        }
    }
    if (outdated > 0)
        tc_warn("unchanged copies of an earlier release's templates are not used: templates/%s, "
                "%d in all. Delete each copy that you have not changed",
                example, outdated);
}
