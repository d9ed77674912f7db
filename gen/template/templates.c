#include "template/templates.h"
#include "base/assets.h"
#include "base/error.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/ini.h"
#include "base/notice.h"
#include "template/tree.h"
#include <string.h>

/* Errors name a template by its path from the publication's folder. */
#define ROOT "templates/"
#define CALENDAR "text/calendar.ini"

struct TcTemplates {
    GHashTable *by_name; /* without ROOT */
    GPtrArray *all;      /* owns them */
    GPtrArray *unused;   /* the names of the user's templates that nothing includes */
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

enum { MAX_NAME_BYTES = 512, PLACES = 2 };

/* What a partial's `name` may stand for: a file beside the caller, or else in its top folder. */
static void name_partial(const TcMustache *from, const char *name, int place, char *full)
{
    const char *caller = from->name + strlen(ROOT);
    const char *slash = place == 0 ? strrchr(caller, '/') : strchr(caller, '/');
    if (*ending_of(name) && strchr(name, '/'))
        g_strlcpy(full, name, MAX_NAME_BYTES);
    else
        g_snprintf(full, MAX_NAME_BYTES, "%.*s/%s%s", (int)(slash - caller), caller, name,
                   *ending_of(name) ? "" : ending_of(caller));
}

static const TcMustache *find_partial(const TcMustache *from, const char *name, const void *data)
{
    const TcTemplates *templates = data;
    const TcMustache *found = NULL;
    for (int place = 0; place < PLACES && !found; place++) {
        char full[MAX_NAME_BYTES];
        name_partial(from, name, place, full);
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
    g_autofree char *own = folder ? g_build_filename(folder, name, NULL) : NULL;
    g_autofree char *source = tc_asset_builtin(name, NULL) ? tc_asset_read_text(folder, name, error)
                                                           : tc_file_read_text(own, error);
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

/* Loads those that have a built-in name. The user's others are only noted, until one is included.
 */
static bool load_folder(TcTemplates *templates, const char *folder, const char *prefix,
                        GChecksum *stamp, GError **error)
{
    g_autoptr(GPtrArray) names = tc_asset_list(NULL, prefix, error);
    for (guint i = 0; i < names->len; i++) {
        if (!load_file(templates, folder, names->pdata[i], stamp, error))
            return false;
    }
    if (!folder)
        return true;
    g_autofree char *below = g_build_filename(folder, prefix, NULL);
    g_autoptr(GPtrArray) own = tc_file_list(below, error);
    for (guint i = 0; own && i < own->len; i++) {
        g_autofree char *name = g_strconcat(prefix, own->pdata[i], NULL);
        if (is_template(name) && !tc_asset_builtin(name, NULL))
            g_ptr_array_add(templates->unused, g_steal_pointer(&name));
    }
    return own != NULL;
}

static bool load_included(TcTemplates *templates, const char *folder, const TcMustache *from,
                          GChecksum *stamp, GError **error)
{
    for (guint i = 0; i < from->nodes->len && templates->unused->len > 0; i++) {
        const TcTemplateNode *tag = &g_array_index(from->nodes, TcTemplateNode, i);
        if (tag->kind != TC_NODE_PARTIAL && tag->kind != TC_NODE_PARENT)
            continue;
        for (int place = 0; place < PLACES; place++) {
            char full[MAX_NAME_BYTES];
            guint index = 0;
            name_partial(from, tag->text, place, full);
            if (!g_ptr_array_find_with_equal_func(templates->unused, full, g_str_equal, &index))
                continue;
            g_ptr_array_remove_index(templates->unused, index);
            if (!load_file(templates, folder, full, stamp, error))
                return false;
        }
    }
    return true;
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
    templates->unused = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GChecksum) stamp = g_checksum_new(G_CHECKSUM_SHA1);
    if (!load_folder(templates, folder, "feeds/", stamp, error) ||
        !load_folder(templates, folder, "html/", stamp, error) ||
        !load_folder(templates, folder, "text/", stamp, error) ||
        !load_calendar(templates, folder, error))
        return NULL;
    TcMustacheOptions options = {.find_partial = find_partial, .data = templates};
    for (guint i = 0; i < templates->all->len; i++) {
        if (!load_included(templates, folder, templates->all->pdata[i], stamp, error) ||
            !tc_mustache_check_partials(templates->all->pdata[i], &options, error))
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
    g_ptr_array_unref(templates->unused);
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

void tc_templates_warn_of_unused(const TcTemplates *templates, const char *folder)
{
    tc_assets_warn_of_unused(folder);
    for (guint i = 0; i < templates->unused->len; i++) {
        g_autofree char *own = tc_asset_override(folder, templates->unused->pdata[i]);
        if (own)
            tc_warn(ROOT "%s overrides no template and none includes it; \"trunkcast init "
                         "--templates\" lists their names",
                    (const char *)templates->unused->pdata[i]);
    }
}
