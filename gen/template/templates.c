#include "template/templates.h"
#include "base/assets.h"
#include "base/error.h"
#include "base/escape.h"
#include "base/ini.h"
#include "base/notice.h"
#include "template/tree.h"
#include <string.h>

/* Errors name a template by its path from the publication's folder. */
#define ROOT "templates/"
#define CALENDAR "text/calendar.ini"

struct TcTemplates {
    GHashTable *by_name; /* without ROOT */
    GPtrArray *all;      /* in order of name; owns them */
    GStrv months, weekdays;
    char *stamp;
};

typedef void (*Escape)(GString *out, const char *text);

static const char *ending_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

static Escape escape_for(const char *name)
{
    static const struct {
        const char *ending;
        Escape escape;
    } escapes[] = {{".html", tc_escape_html},   {".xml", tc_escape_html},  {".svg", tc_escape_html},
                   {".md", tc_escape_markdown}, {".json", tc_escape_json}, {".js", tc_escape_json}};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++) {
        if (g_str_equal(ending_of(name), escapes[i].ending))
            return escapes[i].escape;
    }
    return NULL;
}

static const TcMustache *find_partial(const TcMustache *from, const char *name, const void *data)
{
    const TcTemplates *templates = data;
    if (*ending_of(name) && strchr(name, '/'))
        return g_hash_table_lookup(templates->by_name, name);
    const char *caller = from->name + strlen(ROOT);
    const char *ending = *ending_of(name) ? "" : ending_of(caller);
    /* Beside the caller, or else in its top folder. */
    const char *slashes[] = {strrchr(caller, '/'), strchr(caller, '/')};
    const TcMustache *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(slashes) && !found; i++) {
        char full[512];
        g_snprintf(full, sizeof full, "%.*s/%s%s", (int)(slashes[i] - caller), caller, name,
                   ending);
        found = g_hash_table_lookup(templates->by_name, full);
    }
    return found;
}

/* Editors' backups and the like are no templates. */
static bool is_template(const char *name)
{
    return !strstr(name, "/.") && (escape_for(name) || g_str_equal(ending_of(name), ".txt"));
}

static bool load_file(TcTemplates *templates, const char *folder, const char *name,
                      GChecksum *stamp, GError **error)
{
    g_autofree char *source = tc_asset_read_text(folder, name, error);
    if (!source)
        return false;
    g_checksum_update(stamp, (const guchar *)name, (gssize)strlen(name) + 1);
    g_checksum_update(stamp, (const guchar *)source, (gssize)strlen(source) + 1);
    if (!is_template(name))
        return true;
    g_autofree char *path = g_strconcat(ROOT, name, NULL);
    TcMustache *template = tc_mustache_parse(source, path, error);
    if (!template)
        return false;
    g_ptr_array_add(templates->all, template);
    g_hash_table_insert(templates->by_name, template->name + strlen(ROOT), template);
    return true;
}

static bool load_folder(TcTemplates *templates, const char *folder, const char *prefix,
                        GChecksum *stamp, GError **error)
{
    g_autoptr(GPtrArray) names = tc_asset_list(folder, prefix, error);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        if ((is_template(name) || tc_asset_builtin(name, NULL)) &&
            !load_file(templates, folder, name, stamp, error))
            return false;
    }
    return names != NULL;
}

static bool read_calendar_line(G_GNUC_UNUSED const char *section, const char *key,
                               const char *value, void *data, GError **error)
{
    TcTemplates *templates = data;
    bool months = g_ascii_strcasecmp(key, "months") == 0;
    if (!months && g_ascii_strcasecmp(key, "weekdays") != 0)
        return tc_fail_usage(error, "unknown key \"%s\"; there are months and weekdays", key);
    GStrv *names = months ? &templates->months : &templates->weekdays;
    g_strfreev(*names);
    *names = tc_ini_list(value);
    guint wanted = months ? 12 : 7;
    return g_strv_length(*names) == wanted ||
           tc_fail_usage(error, "%s needs %u names, with commas between", key, wanted);
}

static bool load_calendar(TcTemplates *templates, const char *folder, GError **error)
{
    g_autofree char *text = tc_asset_read_text(folder, CALENDAR, error);
    if (!text || !tc_ini_parse(text, ROOT CALENDAR, read_calendar_line, templates, error))
        return false;
    return (templates->months && templates->weekdays) ||
           tc_fail_usage(error, ROOT CALENDAR " needs both months and weekdays");
}

TcTemplates *tc_templates_load(const char *folder, GError **error)
{
    g_autoptr(TcTemplates) templates = g_new0(TcTemplates, 1);
    templates->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    templates->all = g_ptr_array_new_with_free_func((GDestroyNotify)tc_mustache_free);
    g_autoptr(GChecksum) stamp = g_checksum_new(G_CHECKSUM_SHA1);
    if (!load_folder(templates, folder, "feeds/", stamp, error) ||
        !load_folder(templates, folder, "html/", stamp, error) ||
        !load_folder(templates, folder, "text/", stamp, error) ||
        !load_calendar(templates, folder, error))
        return NULL;
    TcMustacheOptions options = {.find_partial = find_partial, .data = templates};
    for (guint i = 0; i < templates->all->len; i++) {
        if (!tc_mustache_check_partials(templates->all->pdata[i], &options, error))
            return NULL;
    }
    templates->stamp = g_strdup(g_checksum_get_string(stamp));
    return g_steal_pointer(&templates);
}

void tc_templates_free(TcTemplates *templates)
{
    if (!templates)
        return;
    g_hash_table_unref(templates->by_name);
    g_ptr_array_unref(templates->all);
    g_strfreev(templates->months);
    g_strfreev(templates->weekdays);
    g_free(templates->stamp);
    g_free(templates);
}

bool tc_templates_render(const TcTemplates *templates, const char *name, const cJSON *view,
                         const cJSON *globals, GString *out, GError **error)
{
    const TcMustache *template = g_hash_table_lookup(templates->by_name, name);
    if (!template)
        return tc_fail_usage(error, "there is no " ROOT "%s", name);
    TcMustacheOptions options = {.escape = escape_for(name),
                                 .find_partial = find_partial,
                                 .data = templates,
                                 .globals = globals};
    return tc_mustache_render(template, view, &options, out, error);
}

cJSON *tc_templates_date(const TcTemplates *templates, TcDay day)
{
    GDate date = tc_day_date(day);
    cJSON *view = cJSON_CreateObject();
    tc_json_set_string(view, "iso", tc_day_iso(day).text);
    tc_json_set_number(view, "year", g_date_get_year(&date));
    tc_json_set_number(view, "month", g_date_get_month(&date));
    tc_json_set_string(view, "month_name", templates->months[g_date_get_month(&date) - 1]);
    tc_json_set_number(view, "day", g_date_get_day(&date));
    tc_json_set_string(view, "weekday", templates->weekdays[g_date_get_weekday(&date) - 1]);
    tc_json_set_string(view, "week", tc_week_iso(day).text);
    return view;
}

const char *tc_templates_stamp(const TcTemplates *templates)
{
    return templates->stamp;
}

static bool includes(const TcTemplates *templates, const TcMustache *from, const TcMustache *wanted)
{
    for (guint i = 0; i < from->nodes->len; i++) {
        const TcTemplateNode *tag = &g_array_index(from->nodes, TcTemplateNode, i);
        if ((tag->kind == TC_NODE_PARTIAL || tag->kind == TC_NODE_PARENT) &&
            find_partial(from, tag->text, templates) == wanted)
            return true;
    }
    return false;
}

void tc_templates_warn_of_unused(const TcTemplates *templates)
{
    for (guint i = 0; i < templates->all->len; i++) {
        const TcMustache *template = templates->all->pdata[i];
        bool used = tc_asset_builtin(template->name + strlen(ROOT), NULL) != NULL;
        for (guint j = 0; !used && j < templates->all->len; j++)
            used = includes(templates, templates->all->pdata[j], template);
        if (!used)
            tc_warn("%s overrides no template and none includes it; \"trunkcast init --templates\" "
                    "shows their names",
                    template->name);
    }
}
