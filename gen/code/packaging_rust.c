/* A library crate offers what can be reached from its root. */
#include "base/path.h"
#include "code/packaging.h"
#include <string.h>

#define MANIFEST "Cargo.toml"

/* A plain value in a table of a manifest, or NULL. */
static char *setting(const char *manifest, const char *table, const char *key)
{
    const char *at = manifest;
    while (at && !g_str_has_prefix(at, table))
        at = (at = strstr(at, "\n[")) ? at + 1 : NULL;
    while (at && (at = strchr(at, '\n')) && *++at != '[') {
        const char *rest = at + strspn(at, " \t");
        if (strncmp(rest, key, strlen(key)) != 0)
            continue;
        rest += strlen(key) + strspn(rest + strlen(key), " \t");
        if (*rest != '=')
            continue;
        rest += strspn(rest, "= \t\"'");
        return g_strndup(rest, strcspn(rest, "\"' \n"));
    }
    return NULL;
}

/* The root file of the library that holds `path`, or NULL. Sets the crate's folder. */
static char *root_of(TcSnapshot *snapshot, const char *path, char **folder)
{
    *folder = tc_snapshot_find_above(snapshot, path, (const char *[]){MANIFEST, NULL});
    *folder = *folder ? *folder : g_strdup("");
    g_autofree char *named =
        setting(tc_snapshot_text(snapshot, *folder, MANIFEST), "[lib]", "path");
    g_autofree char *root = tc_path_join(*folder, named ? named : "src/lib.rs");
    return tc_snapshot_has_file(snapshot, "", root) ? g_steal_pointer(&root) : NULL;
}

static void entries(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data)
{
    const TcCodeRules *rules = snapshot->code->rules;
    g_autofree char *folder = NULL;
    g_autofree char *root = root_of(snapshot, path, &folder);
    g_autofree char *sources = root ? tc_path_folder(root) : NULL;
    if (!root || tc_code_rules_exclude(rules, root, folder) ||
        !(g_str_has_prefix(path, sources) || g_str_has_suffix(path, MANIFEST)))
        return;
    const char *manifest = tc_snapshot_text(snapshot, folder, MANIFEST);
    g_autofree char *published = setting(manifest, "[package]", "publish");
    g_autofree char *name = setting(manifest, "[lib]", "name");
    name = name ? name : setting(manifest, "[package]", "name");
    name = g_strdelimit(name ? name : g_strdup("crate"), "-", '_');
    if (tc_code_rules_offer(rules, root, g_strcmp0(published, "false") != 0))
        visit(&(TcEntryPoint){name, name, name, root, TC_ENTRY_MODULE}, data);
}

static TcPlace module_in(TcSnapshot *snapshot, const char *folder)
{
    g_autofree char *beside = g_strconcat(folder, ".rs", NULL);
    g_autofree char *inside = tc_path_join(folder, "mod.rs");
    return tc_place_of_file(snapshot, tc_snapshot_has_file(snapshot, "", beside) ? beside : inside);
}

/* `name` is `crate`, `self`, `super`, or that of a module which `origin` declares. */
static TcPlace locate(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    const char *path = origin.file->path;
    g_autofree char *crate = NULL;
    g_autofree char *root = root_of(snapshot, path, &crate);
    if (g_str_equal(name, "self"))
        return origin;
    if (!root || g_str_equal(name, "crate"))
        return tc_place_of_file(snapshot, root);
    if (g_str_equal(name, "super") && origin.definition->parent)
        return (TcPlace){origin.file, origin.definition->parent};

    bool owns_folder = g_str_equal(path, root) || g_str_equal(tc_path_name(path), "mod.rs");
    g_autofree char *folder =
        owns_folder ? tc_path_folder(path) : g_strndup(path, strlen(path) - 3);
    if (g_str_equal(name, "super")) {
        g_autofree char *above = tc_path_folder(folder);
        g_autofree char *sources = tc_path_folder(root);
        return g_str_equal(above, sources) ? tc_place_of_file(snapshot, root)
                                           : module_in(snapshot, above);
    }
    g_autoptr(GString) below = g_string_new(name);
    for (const TcDefinition *module = origin.definition; module->parent; module = module->parent)
        g_string_prepend(g_string_prepend_c(below, '/'), module->name);
    g_autofree char *stem = tc_path_join(folder, below->str);
    return module_in(snapshot, stem);
}

const TcPackaging tc_packaging_rust = {MANIFEST, entries, locate, NULL};
