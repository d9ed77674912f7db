#include "pull/packages.h"
#include "base/json.h"
#include "base/path.h"
#include "base/pattern.h"
#include "history/tags.h"

static const char *const manifests[] = {"package.json", "composer.json",  "Cargo.toml",
                                        "go.mod",       "pyproject.toml", "pubspec.yaml",
                                        "Chart.yaml",   "pom.xml",        NULL};

static void free_package(void *data)
{
    TcPackage *package = data;
    g_free(package->folder);
    g_free(package->name);
    g_free(package->version);
    g_free(package);
}

static void read_manifest(const TcSource *source, const char *path, TcPackage *package)
{
    static GRegex *name_slot, *version_slot;
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE;
    g_autofree char *text =
        tc_history_read_text(source->history, 0, tc_history_origin(source->history)->tip, path);
    package->has_manifest = true;
    if (!text)
        return;
    if (g_str_has_suffix(path, ".json")) {
        g_autoptr(cJSON) json = cJSON_Parse(text);
        package->name = g_strdup(tc_json_string(json, "name", NULL));
        package->version = g_strdup(tc_json_string(json, "version", NULL));
        package->is_private = tc_json_bool(json, "private");
        return;
    }
    package->name = tc_pattern_capture(
        tc_pattern_once(&name_slot, "^name *[=:] *[\"']?([\\w.-]+)", flags), text, 1);
    package->version = tc_pattern_capture(
        tc_pattern_once(&version_slot, "^version *[=:] *[\"']?(\\d[\\w.+-]*)", flags), text, 1);
    package->is_private = strstr(text, "\npublish = false") != NULL;
}

char *tc_package_version(const TcSource *source, const char *folder)
{
    char *version = NULL;
    for (const char *const *name = manifests; *name && !version; name++) {
        g_autofree char *path = g_build_path("/", folder ? folder : "", *name, NULL);
        TcPackage package = {0};
        read_manifest(source, path, &package);
        g_free(package.name);
        version = package.version;
    }
    return version;
}

GPtrArray *tc_packages_find(const TcSource *source)
{
    static GRegex *slot;
    const GRegex *borrowed = tc_pattern_once(
        &slot, "(?:^|/)(?:node_modules|vendor|third[-_]party|_*(?:tests?|fixtures|testdata)_*)/",
        G_REGEX_RAW);
    g_autoptr(GPtrArray) paths = tc_history_paths(
        source->history, tc_history_origin(source->history)->tip, TC_PACKAGE_DEPTH + 1);
    GPtrArray *packages = g_ptr_array_new_with_free_func(free_package);
    g_autoptr(GHashTable) by_folder = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *name = tc_path_name(path);
        if (name == path || (*name && !g_strv_contains(manifests, name)) ||
            tc_pattern_matches(borrowed, path))
            continue;
        g_autofree char *folder = g_strndup(path, name - path - 1);
        TcPackage *package = g_hash_table_lookup(by_folder, folder);
        if (!package) {
            package = g_new0(TcPackage, 1);
            package->folder = g_steal_pointer(&folder);
            g_hash_table_insert(by_folder, package->folder, package);
            g_ptr_array_add(packages, package);
        }
        if (*name && !package->name && !package->version)
            read_manifest(source, path, package);
    }
    return packages;
}

static bool is_same(const char *one, const char *other)
{
    g_autofree char *first = g_strdelimit(g_strdup(one), "_", '-');
    g_autofree char *second = g_strdelimit(g_strdup(other), "_", '-');
    return g_ascii_strcasecmp(first, second) == 0;
}

/* How surely tags of this name are the package's; 0 for not at all. */
static int likeness(const TcPackage *package, const char *name)
{
    static GRegex *slot;
    if (is_same(package->folder, name) || (package->name && is_same(package->name, name)))
        return 6;
    if (package->name && is_same(tc_path_name(package->name), tc_path_name(name)))
        return 5;
    /* A project names these after itself. */
    const GRegex *mirrors = tc_pattern_once(&slot, "^(?:include|src|docs?|examples)/", G_REGEX_RAW);
    if (!package->has_manifest && tc_pattern_matches(mirrors, package->folder))
        return 0;
    const char *base = tc_path_name(package->folder);
    if (is_same(base, tc_path_name(name)))
        return 2 + 2 * package->has_manifest;
    /* lark-core is in crates/core. */
    const char *tail = strlen(name) > strlen(base) ? name + strlen(name) - strlen(base) : NULL;
    return tail && strchr("-_.", tail[-1]) && is_same(tail, base) ? 1 + 2 * package->has_manifest
                                                                  : 0;
}

const TcPackage *tc_packages_named(const GPtrArray *packages, const char *name)
{
    const TcPackage *best = NULL;
    int most = 0;
    for (guint i = 0; i < packages->len; i++) {
        const TcPackage *package = packages->pdata[i];
        int score = likeness(package, name);
        if (score > most ||
            (best && score == most && strlen(package->folder) < strlen(best->folder))) {
            best = package;
            most = score;
        }
    }
    return best;
}
