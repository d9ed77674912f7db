/* A folder is a package, and public unless it is a program or internal. */
#include "base/path.h"
#include "base/pattern.h"
#include "code/packaging.h"
#include <string.h>

#define MANIFEST "go.mod"

/* The folder of the module that holds `path`. Sets `*name`, which is "" if it has no manifest. */
static char *module_of(TcSnapshot *snapshot, const char *path, char **name)
{
    static GRegex *declaration;
    char *folder = tc_snapshot_find_above(snapshot, path, (const char *[]){MANIFEST, NULL});
    const char *text = folder ? tc_snapshot_text(snapshot, folder, MANIFEST) : NULL;
    tc_pattern_once(&declaration, "^module\\s+\"?([^\\s\"]+)", G_REGEX_MULTILINE | G_REGEX_RAW);
    *name = text ? tc_pattern_capture(declaration, text, 1) : NULL;
    *name = *name ? *name : g_strdup("");
    return folder ? folder : g_strdup("");
}

static const char *package_of(const TcSourceFile *file)
{
    const TcDefinition *top = file && file->outline ? file->outline->top : NULL;
    if (top && tc_definition_is(top, TC_TRAIT_UNLISTED))
        return "main";
    return top && top->members && top->members->what == TC_WHAT_MODULE ? top->members->name : NULL;
}

static bool is_compiled(const char *name)
{
    return g_str_has_suffix(name, ".go") && !g_str_has_suffix(name, "_test.go") && *name != '_';
}

static void fellows(TcSnapshot *snapshot, const char *path, GPtrArray *paths)
{
    g_autofree char *folder = tc_path_folder(path);
    const GPtrArray *entries = tc_snapshot_list(snapshot, folder);
    for (guint i = 0; i < entries->len; i++) {
        const TcTreeEntry *entry = entries->pdata[i];
        g_autofree char *fellow = tc_path_join(folder, entry->name);
        if (is_compiled(entry->name) &&
            g_strcmp0(package_of(tc_snapshot_source(snapshot, fellow)), "main") != 0)
            g_ptr_array_add(paths, g_steal_pointer(&fellow));
    }
}

/* A file of the package that `folder` offers, or NULL if it has none or is a program. */
static const TcSourceFile *first_file(TcSnapshot *snapshot, const char *folder)
{
    const GPtrArray *entries = tc_snapshot_list(snapshot, folder);
    for (guint i = 0; i < entries->len; i++) {
        const TcTreeEntry *entry = entries->pdata[i];
        g_autofree char *path = tc_path_join(folder, entry->name);
        const TcSourceFile *file =
            is_compiled(entry->name) ? tc_snapshot_source(snapshot, path) : NULL;
        if (file && (!file->outline || !tc_definition_is(file->outline->top, TC_TRAIT_UNLISTED)))
            return g_strcmp0(package_of(file), "main") == 0 ? NULL : file;
    }
    return NULL;
}

/* An application's packages are its insides, whatever they export. */
static bool is_application(TcSnapshot *snapshot, const char *root)
{
    return tc_snapshot_has_file(snapshot, root, "main.go") && !first_file(snapshot, root);
}

static void entries(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data)
{
    const TcCodeRules *rules = snapshot->code->rules;
    g_autofree char *module = NULL;
    g_autofree char *root = module_of(snapshot, path, &module);
    if (tc_code_rules_exclude(rules, path, root))
        return;
    if (g_str_equal(tc_path_name(path), MANIFEST)) {
        if (*module && tc_snapshot_has_file(snapshot, "", path))
            visit(&(TcEntryPoint){path, module, "", path, TC_ENTRY_NAME}, data);
        return;
    }
    g_autofree char *folder = tc_path_folder(path);
    bool is_importable = *path != '_' && !strstr(path, "/_") && !is_application(snapshot, root);
    const TcSourceFile *file =
        tc_code_rules_offer(rules, path, is_importable) ? first_file(snapshot, folder) : NULL;
    if (!file)
        return;
    const char *below = tc_path_below(folder, root);
    const char *prefix = *below || !package_of(file) ? below : package_of(file);
    g_autofree char *name = g_strconcat(module, *module && *below ? "/" : "", below, NULL);
    g_autofree char *key = g_strconcat(folder, "/", NULL);
    visit(&(TcEntryPoint){key, *name ? name : prefix, prefix, file->path, TC_ENTRY_MODULE}, data);
}

/* `name` is what the code calls a package, which is all but always its folder's name. */
static TcPlace locate(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    g_autofree char *module = NULL;
    g_autofree char *root = module_of(snapshot, origin.file->path, &module);
    for (const TcDefinition *import = origin.file->outline->top->members; import && *module;
         import = import->next) {
        if (!import->from || !g_str_has_prefix(import->from, module) ||
            !g_str_equal(strchr(import->name, '/') ? tc_path_name(import->from) : import->name,
                         name))
            continue;
        g_autofree char *folder = tc_path_join(root, import->from + strlen(module));
        const TcSourceFile *file = first_file(snapshot, folder);
        return tc_place_of_file(snapshot, file ? file->path : NULL);
    }
    return (TcPlace){0};
}

const TcPackaging tc_packaging_go = {MANIFEST, entries, locate, fellows};
