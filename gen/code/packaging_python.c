/* A module is public unless a part of its name starts with an underscore. */
#include "base/path.h"
#include "code/packaging.h"
#include <string.h>

static const char *const manifests[] = {"pyproject.toml", "setup.py", "setup.cfg", NULL};

static bool is_package(TcSnapshot *snapshot, const char *folder)
{
    return tc_snapshot_has_file(snapshot, folder, "__init__.py") ||
           tc_snapshot_has_file(snapshot, folder, "__init__.pyi");
}

/* The folder that `import` starts from, for a file of `project`. */
static char *root_of(TcSnapshot *snapshot, const char *path, const char *project)
{
    static const char *const shelves[] = {"src/", "lib/", "python/"};
    for (size_t i = 0; i < G_N_ELEMENTS(shelves); i++) {
        g_autofree char *folder = tc_path_join(project, shelves[i]);
        if (g_str_has_prefix(tc_path_below(path, project), shelves[i]) &&
            !is_package(snapshot, folder))
            return g_steal_pointer(&folder);
    }
    return *project && is_package(snapshot, project) ? tc_path_folder(project) : g_strdup(project);
}

static char *project_of(TcSnapshot *snapshot, const char *path)
{
    char *project = tc_snapshot_find_above(snapshot, path, manifests);
    return project ? project : g_strdup("");
}

/* The file of the module that a path without an ending names, or NULL. */
static char *module_file(TcSnapshot *snapshot, const char *stem)
{
    static const char *const endings[] = {"/__init__.py", ".py", "/__init__.pyi", ".pyi"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(stem, endings[i], NULL);
        if (*stem && tc_snapshot_has_file(snapshot, "", path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* A file outside every package is a script, unless the project has nothing else or names it. */
static bool is_shipped_alone(TcSnapshot *snapshot, const char *project, const char *root,
                             const char *stem)
{
    const char *name = tc_path_below(stem, root);
    if (strchr(name, '/'))
        return false;
    g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
    g_autofree char *single_quoted = g_strdup_printf("'%s'", name);
    for (const char *const *manifest = manifests; *manifest; manifest++) {
        const char *text = tc_snapshot_text(snapshot, project, *manifest);
        if (text && (strstr(text, quoted) || strstr(text, single_quoted)))
            return true;
    }
    const GPtrArray *entries = tc_snapshot_list(snapshot, root);
    for (guint i = 0; i < entries->len; i++) {
        const TcTreeEntry *entry = entries->pdata[i];
        const TcCodeLanguage *language = tc_code_language_of(entry->name);
        g_autofree char *inside =
            g_strconcat(root, *root ? "/" : "", entry->name, "/__init__.py", NULL);
        if ((language && language->family != TC_FAMILY_PYTHON) ||
            (entry->is_folder && !tc_code_rules_exclude(snapshot->code->rules, inside, project) &&
             (is_package(snapshot, entry->name) || tc_snapshot_has_file(snapshot, "", inside) ||
              g_str_equal(entry->name, "src") || g_str_equal(entry->name, "include"))))
            return false;
    }
    return true;
}

static bool is_shipped(TcSnapshot *snapshot, const char *project, const char *root,
                       const char *stem)
{
    g_autofree char *folder = g_strdup(stem);
    for (; strlen(folder) > strlen(root); folder[MAX(tc_path_name(folder) - folder, 1) - 1] = '\0')
        if (is_package(snapshot, folder))
            return true;
    /* A package below src/ needs no __init__.py. */
    if (strlen(root) > strlen(project))
        for (const char *const *manifest = manifests; *manifest; manifest++)
            if (tc_snapshot_has_file(snapshot, project, *manifest))
                return true;
    return is_shipped_alone(snapshot, project, root, stem);
}

/* Some projects install their top folder as a package, through links in src/NAME. */
static const char *outer_package(TcSnapshot *snapshot, const char *root)
{
    const GPtrArray *sources = *root ? NULL : tc_snapshot_list(snapshot, "src");
    for (guint i = 0; sources && i < sources->len; i++) {
        const TcTreeEntry *entry = sources->pdata[i];
        const char *manifest =
            entry->is_folder ? tc_snapshot_text(snapshot, "", manifests[0]) : NULL;
        if (!manifest)
            continue;
        g_autofree char *folder = tc_path_join("src", entry->name);
        g_autofree char *line = g_strdup_printf("\nname = \"%s\"", entry->name);
        if (strstr(manifest, line) && !is_package(snapshot, folder))
            return entry->name;
    }
    return NULL;
}

/* A folder of scripts or docs is one wherever it is, unless it is a package. */
static bool is_excluded(TcSnapshot *snapshot, const char *path, const char *project)
{
    g_autofree char *folder = tc_path_folder(path);
    g_autofree char *above = tc_path_folder(folder);
    return tc_code_rules_exclude(snapshot->code->rules, path, project) ||
           (tc_code_rules_exclude(snapshot->code->rules, path, above) &&
            !is_package(snapshot, folder));
}

static void visit_module(TcSnapshot *snapshot, const char *project, const char *root,
                         const char *stem, TcEntryVisitor visit, void *data)
{
    g_autofree char *path = module_file(snapshot, stem);
    g_autofree char *name = g_strdup(tc_path_below(stem, root));
    const char *outer = outer_package(snapshot, root);
    bool is_importable = *name != '_' && !strstr(name, "/_") && !strpbrk(name, "-. ");
    if (!path || !tc_code_rules_offer(snapshot->code->rules, path,
                                      is_importable && is_shipped(snapshot, project, root, stem)))
        return;
    g_autofree char *full = g_strdelimit(tc_path_join(outer ? outer : "", name), "/", '.');
    visit(&(TcEntryPoint){full, full, full, path, TC_ENTRY_MODULE}, data);
}

/* Its own module, its public namesake, and the packages above it, which may export what it has. */
static void entries(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data)
{
    /* This spares listing the folders of tests. */
    if (tc_code_rules_exclude(snapshot->code->rules, path, ""))
        return;
    g_autofree char *project = project_of(snapshot, path);
    if (is_excluded(snapshot, path, project))
        return;
    g_autofree char *root = root_of(snapshot, path, project);
    g_autofree char *stem = g_strndup(path, strrchr(path, '.') - path);
    g_autofree char *folder = tc_path_folder(path);
    if (*tc_path_name(stem) == '_') {
        g_autofree char *namesake = tc_path_join(folder, tc_path_name(stem) + 1);
        visit_module(snapshot, project, root, namesake, visit, data);
    }
    for (; strlen(stem) > strlen(root); stem[MAX(tc_path_name(stem) - stem, 1) - 1] = '\0')
        if (!g_str_equal(tc_path_name(stem), "__init__"))
            visit_module(snapshot, project, root, stem, visit, data);
}

static TcPlace locate(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    size_t dots = strspn(name, ".");
    g_autofree char *project = project_of(snapshot, origin.file->path);
    g_autofree char *base =
        dots > 0 ? g_strdup(origin.file->path) : root_of(snapshot, origin.file->path, project);
    for (size_t i = 0; i < dots; i++)
        base[MAX(tc_path_name(base) - base, 1) - 1] = '\0';
    g_autofree char *relative = g_strdelimit(g_strdup(name + dots), ".", '/');
    g_autofree char *stem = tc_path_join(base, relative);
    g_autofree char *path = module_file(snapshot, stem);
    const char *outer = path || dots > 0 ? NULL : outer_package(snapshot, base);
    if (outer && g_str_has_prefix(stem, outer) && stem[strlen(outer)] == '/')
        path = module_file(snapshot, tc_path_below(stem, outer));
    return tc_place_of_file(snapshot, path);
}

const TcPackaging tc_packaging_python = {.entries = entries, .locate = locate};
