#include "deploy/cargo.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "content/take.h"
#include <string.h>
#include <sys/stat.h>

bool tc_cargo_is_mp3(const char *path)
{
    return g_str_has_prefix(path, TC_AUDIO_FOLDER "/") && g_str_has_suffix(path, TC_AUDIO_MP3);
}

static bool add_rendered(GHashTable *ours, const TcConfig *config, const GPtrArray *present,
                         GError **error)
{
    if (!tc_strings_contain(present, "index.html") || !tc_strings_contain(present, TC_SITE_LIST))
        return tc_fail(error, "%s holds no site to deploy; run \"trunkcast publish\" first",
                       config->site_folder);
    g_autofree char *path = g_build_filename(config->site_folder, TC_SITE_LIST, NULL);
    g_autofree char *list = tc_file_read_text(path, error);
    if (!list)
        return false;
    char *rest = NULL;
    for (const char *file = strtok_r(list, "\n", &rest); file; file = strtok_r(NULL, "\n", &rest)) {
        if (!bsearch(&file, present->pdata, present->len, sizeof file, tc_text_compare_indirect))
            return tc_fail(error,
                           "%s lacks %s, so it was not deployed; run \"trunkcast render\" first",
                           config->site_folder, file);
        g_hash_table_add(ours, g_strdup(file));
    }
    return true;
}

static bool add_spoken(GHashTable *ours, const TcConfig *config, GError **error)
{
    g_autoptr(GPtrArray) keys = tc_takes_list(config->site_folder, error);
    for (guint i = 0; keys && i < keys->len; i++)
        for (const char *const *ending = tc_audio_endings; *ending; ending++)
            g_hash_table_add(ours, g_strconcat(TC_AUDIO_FOLDER "/", keys->pdata[i], *ending, NULL));
    return keys != NULL;
}

static void load(TcCargo *cargo, const TcConfig *config, const char *file)
{
    g_autofree char *path = g_build_filename(config->site_folder, file, NULL);
    struct stat status;
    gint64 bytes = stat(path, &status) == 0 ? status.st_size : 0;
    cargo->bytes += bytes;
    cargo->mp3_bytes += tc_cargo_is_mp3(file) ? bytes : 0;
    g_ptr_array_add(cargo->files, g_strdup(file));
}

TcCargo *tc_cargo_list(const TcConfig *config, GError **error)
{
    static const char *const for_hosts[] = {TC_SITE_LIST, "CNAME", ".nojekyll", NULL};
    /* Listing also refuses symbolic links, which would publish whatever they lead to. */
    g_autoptr(GPtrArray) present = tc_file_list(config->site_folder, error);
    g_autoptr(GHashTable) ours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!present || !add_rendered(ours, config, present, error) || !add_spoken(ours, config, error))
        return NULL;
    TcCargo *cargo = g_new0(TcCargo, 1);
    cargo->files = g_ptr_array_new_with_free_func(g_free);
    cargo->strays = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < present->len; i++) {
        const char *file = present->pdata[i];
        if (g_hash_table_contains(ours, file) || g_strv_contains(for_hosts, file))
            load(cargo, config, file);
        else
            g_ptr_array_add(cargo->strays, g_strdup(file));
    }
    return cargo;
}

void tc_cargo_free(TcCargo *cargo)
{
    if (!cargo)
        return;
    g_ptr_array_unref(cargo->files);
    g_ptr_array_unref(cargo->strays);
    g_free(cargo);
}

bool tc_cargo_copy(const TcCargo *cargo, const TcConfig *config, const char *folder, GError **error)
{
    if (!tc_file_remove_tree(folder, error))
        return false;
    for (guint i = 0; i < cargo->files->len; i++) {
        g_autofree char *from = g_build_filename(config->site_folder, cargo->files->pdata[i], NULL);
        g_autofree char *to = g_build_filename(folder, cargo->files->pdata[i], NULL);
        g_autofree char *bytes = NULL;
        gsize length = 0;
        if (!g_file_get_contents(from, &bytes, &length, error) ||
            !tc_file_write(to, bytes, (gssize)length, NULL, error))
            return false;
    }
    return true;
}
