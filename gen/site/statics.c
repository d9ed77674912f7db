/* Files that are copied: templates/static/ and the logo. And theme.css, for the user's colours. */
#include "base/assets.h"
#include "base/error.h"
#include "base/fingerprint.h"
#include "site/views.h"

#define STATIC "static/"

/* What a target's number says that it is. */
enum { STATIC_FILE, LOGO };

static GBytes *read_source(const TcTarget *target, GError **error)
{
    const TcConfig *config = target->source.data;
    if (target->number == STATIC_FILE) {
        g_autofree char *name = g_strconcat(STATIC, target->path, NULL);
        return tc_asset_read(config->templates_folder, name, error);
    }
    char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(config->site.logo, &bytes, &size, NULL))
        return g_bytes_new_take(bytes, size);
    tc_fail_usage(error, "cannot read %s: correct [site] logo in trunkcast.ini", config->site.logo);
    return NULL;
}

static bool make_copy(G_GNUC_UNUSED const TcSite *site, TcTarget *target, GString *out,
                      GError **error)
{
    g_autoptr(GBytes) bytes = read_source(target, error);
    if (bytes && g_bytes_get_size(bytes) > 0)
        g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    return bytes != NULL;
}

static bool plan_copy(const TcPlanner *planner, const char *path, int which, GError **error)
{
    TcTarget *target = tc_output_plan(planner->output, path, make_copy, NULL);
    target->number = which;
    target->source.data = planner->publication->config;
    g_autoptr(GBytes) bytes = read_source(target, error);
    if (bytes)
        target->source.digest =
            tc_fingerprint_bytes(0, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes != NULL;
}

char *tc_statics_logo(const TcConfig *config)
{
    if (!config->site.logo)
        return NULL;
    const char *ending = strrchr(config->site.logo, '.');
    g_autofree char *lower = g_ascii_strdown(ending && !strchr(ending, '/') ? ending : "", -1);
    return g_strconcat("logo", lower, NULL);
}

bool tc_statics_plan(const TcPlanner *planner, GError **error)
{
    const TcConfig *config = planner->publication->config;
    if (config->site.accent || config->site.accent_dark)
        tc_output_plan(planner->output, "theme.css", tc_make_file, "html/theme.css.txt");
    g_autoptr(GPtrArray) names = tc_asset_list(config->templates_folder, STATIC, error);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++)
        if (!plan_copy(planner, (const char *)names->pdata[i] + strlen(STATIC), STATIC_FILE, error))
            return false;
    g_autofree char *logo = tc_statics_logo(config);
    return !logo || plan_copy(planner, logo, LOGO, error);
}
