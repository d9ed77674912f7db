#include "profile/profile.h"
#include "base/assets.h"
#include "base/error.h"
#include "base/file.h"
#include "base/notice.h"
#include "base/text.h"
#include <string.h>

#define DEFAULT_PROFILE "default"
#define MAX_LAYERS 16

typedef struct {
    char *name;
    char *folder; /* of a profile given by its path; else its files are assets */
} Layer;

struct TcProfile {
    char *templates_folder;
    GPtrArray *layers; /* the lowest first */
};

static void layer_free(void *data)
{
    Layer *layer = data;
    g_free(layer->name);
    g_free(layer->folder);
    g_free(layer);
}

static char *asset_name(const Layer *layer, const char *file)
{
    return g_strconcat("profiles/", layer->name, "/", file, NULL);
}

static bool read_layer(const TcProfile *profile, const Layer *layer, const char *file,
                       TcIniVisitor visit, void *data, GError **error)
{
    g_autofree char *asset = asset_name(layer, file);
    g_autofree char *path = layer->folder ? g_build_filename(layer->folder, file, NULL)
                                          : tc_asset_override(profile->templates_folder, asset);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *text = tc_file_read_text(path, error);
        return text && tc_ini_parse(text, path, visit, data, error);
    }
    const char *builtin = layer->folder ? NULL : tc_asset_builtin(asset, NULL);
    return !builtin || tc_ini_parse(builtin, asset, visit, data, error);
}

static GPtrArray *list_layer(const TcProfile *profile, const Layer *layer, GError **error)
{
    if (layer->folder)
        return tc_file_list(layer->folder, error);
    g_autofree char *prefix = asset_name(layer, "");
    return tc_asset_list(profile->templates_folder, prefix, error);
}

static void warn_of_other_ending(const Layer *layer, const char *file)
{
    g_autofree char *name = g_strdup_printf("%.*s.ini", (int)strcspn(file, "."), file);
    g_autofree char *path = g_build_filename(layer->folder, name, NULL);
    if (tc_asset_has_namesake("profiles/", name) && !g_file_test(path, G_FILE_TEST_EXISTS))
        tc_warn_once("profile %s holds %s, which is not read; its rules belong in %s", layer->name,
                     file, name);
}

/* A misspelt file would otherwise be passed over in silence. */
static bool check_file_name(const Layer *layer, const char *path, GError **error)
{
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *meant = tc_file_meant_name(file);
    if (file[0] == '.' || tc_asset_has_namesake("profiles/", file))
        return true;
    if (tc_asset_has_namesake("profiles/", meant))
        return tc_fail_usage(error, "profile %s holds %s, which is not read; rename it to %s",
                             layer->name, file, meant);
    if (!g_str_has_suffix(meant, ".ini")) {
        warn_of_other_ending(layer, file);
        return true;
    }
    if (g_str_equal(file, "checker.ini")) {
        tc_warn_once("profile %s holds checker.ini, which is no longer read: delete it",
                     layer->name);
        return true;
    }
    return tc_fail_usage(
        error,
        "profile %s holds %s, which no profile has; \"trunkcast init --templates\" "
        "shows the files' names",
        layer->name, file);
}

static bool check_layer(const TcProfile *profile, const Layer *layer, GError **error)
{
    g_autoptr(GPtrArray) files = list_layer(profile, layer, error);
    if (!files)
        return false;
    if (files->len == 0)
        return tc_fail_usage(
            error,
            "there is no profile \"%s\"; give a built-in one's name or the path of "
            "a folder, such as ./profile",
            layer->folder ? layer->folder : layer->name);
    for (guint i = 0; layer->folder && i < files->len; i++) {
        if (!check_file_name(layer, files->pdata[i], error))
            return false;
    }
    return true;
}

static bool read_extends(G_GNUC_UNUSED const char *section, const char *key, const char *value,
                         void *data, GError **error)
{
    if (g_ascii_strcasecmp(key, "extends") != 0)
        return tc_fail_usage(error, "unknown key \"%s\"; this file has only \"extends\"", key);
    char **parent = data;
    g_free(*parent);
    *parent = g_strdelimit(tc_ini_bare(value), "\\", '/');
    return true;
}

/* Puts the profile `name` beneath the layers so far, then those that it extends. */
static bool add_layers(TcProfile *profile, const char *name, const char *relative_to,
                       GError **error)
{
    if (profile->layers->len == MAX_LAYERS)
        return tc_fail_usage(error, "profile \"%s\" extends itself, or more than %d others", name,
                             MAX_LAYERS);
    Layer *layer = g_new0(Layer, 1);
    layer->folder = strchr(name, '/') ? g_canonicalize_filename(name, relative_to) : NULL;
    layer->name = g_path_get_basename(layer->folder ? layer->folder : name);
    g_ptr_array_insert(profile->layers, 0, layer);

    g_autofree char *parent = NULL;
    if (!check_layer(profile, layer, error) ||
        !read_layer(profile, layer, "profile.ini", read_extends, &parent, error))
        return false;
    return g_str_equal(name, DEFAULT_PROFILE) ||
           add_layers(profile, tc_text_is_empty(parent) ? DEFAULT_PROFILE : parent, layer->folder,
                      error);
}

TcProfile *tc_profile_load(const char *name, const char *templates_folder, GError **error)
{
    g_autoptr(TcProfile) profile = g_new0(TcProfile, 1);
    profile->templates_folder = g_strdup(templates_folder);
    profile->layers = g_ptr_array_new_with_free_func(layer_free);
    return add_layers(profile, name ? name : DEFAULT_PROFILE, NULL, error)
               ? g_steal_pointer(&profile)
               : NULL;
}

void tc_profile_free(TcProfile *profile)
{
    if (!profile)
        return;
    g_ptr_array_unref(profile->layers);
    g_free(profile->templates_folder);
    g_free(profile);
}

bool tc_profile_read(const TcProfile *profile, const char *file, TcIniVisitor visit, void *data,
                     GError **error)
{
    for (guint i = 0; i < profile->layers->len; i++) {
        if (!read_layer(profile, profile->layers->pdata[i], file, visit, data, error))
            return false;
    }
    return true;
}
