/* Files that are copied: templates/static/ and the logo. And theme.css, for the user's colours. */
#include "base/assets.h"
#include "base/error.h"
#include "base/fingerprint.h"
#include "site/views.h"

#define STATIC "static/"

/* The subject of the logo's target is its path, and other files have none. */
static GBytes *read_source(const TcSite *site, const TcTarget *target, GError **error)
{
    if (!target->subject) {
        g_autofree char *name = g_strconcat(STATIC, target->path, NULL);
        return tc_asset_read(site->publication->config->templates_folder, name, error);
    }
    char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(target->subject, &bytes, &size, NULL))
        return g_bytes_new_take(bytes, size);
    tc_fail_usage(error, "cannot read %s: correct [site] logo in trunkcast.ini",
                  (const char *)target->subject);
    return NULL;
}

static bool make_copy(const TcSite *site, TcTarget *target, GString *out, GError **error)
{
    g_autoptr(GBytes) bytes = read_source(site, target, error);
    if (bytes && g_bytes_get_size(bytes) > 0)
        g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    return bytes != NULL;
}

static bool plan_copy(TcSite *site, const char *path, const char *source, GError **error)
{
    TcTarget *target = tc_output_plan(site->output, path, make_copy, source);
    g_autoptr(GBytes) bytes = read_source(site, target, error);
    if (bytes)
        target->fingerprint =
            tc_fingerprint_bytes(0, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes != NULL;
}

static bool make_theme(const TcSite *site, G_GNUC_UNUSED TcTarget *target, GString *out,
                       GError **error)
{
    return tc_templates_render(site->templates, "html/theme.css.txt", site->globals, NULL, out,
                               error);
}

char *tc_statics_logo(const TcConfig *config)
{
    if (!config->site.logo)
        return NULL;
    const char *ending = strrchr(config->site.logo, '.');
    g_autofree char *lower = g_ascii_strdown(ending && !strchr(ending, '/') ? ending : "", -1);
    return g_strconcat("logo", lower, NULL);
}

bool tc_statics_plan(TcSite *site, GError **error)
{
    const TcConfig *config = site->publication->config;
    if (config->site.accent || config->site.accent_dark)
        tc_output_plan(site->output, "theme.css", make_theme, NULL);
    g_autoptr(GPtrArray) names = tc_asset_list(config->templates_folder, STATIC, error);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++)
        if (!plan_copy(site, (const char *)names->pdata[i] + strlen(STATIC), NULL, error))
            return false;
    g_autofree char *logo = tc_statics_logo(config);
    return !logo || plan_copy(site, logo, config->site.logo, error);
}
