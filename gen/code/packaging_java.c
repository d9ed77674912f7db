/* A file's public types are public, unless a module's descriptor leaves their package out. */
#include "base/path.h"
#include "code/packaging.h"
#include <string.h>

#define DESCRIPTOR "module-info.java"

static const char *package_of(const TcSourceFile *file)
{
    const TcDefinition *first = file && file->outline ? file->outline->top->members : NULL;
    return first && first->what == TC_WHAT_MODULE && !first->from ? first->name : "";
}

static bool is_exported(TcSnapshot *snapshot, const char *path, const char *package)
{
    g_autofree char *root =
        tc_snapshot_find_above(snapshot, path, (const char *[]){DESCRIPTOR, NULL});
    g_autofree char *descriptor = root ? tc_path_join(root, DESCRIPTOR) : NULL;
    TcPlace module = tc_place_of_file(snapshot, descriptor);
    for (const TcDefinition *export = module.definition ? module.definition->members : NULL; export;
         export = export->next)
        if (g_str_equal(export->name, package))
            return true;
    return !module.definition;
}

static void entries(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data)
{
    const TcCodeRules *rules = snapshot->code->rules;
    /* Below a root of sources, folders spell a package: com/example/ holds no examples. */
    const char *sources = strstr(path, "/java/");
    g_autofree char *project =
        sources ? g_strndup(path, sources + strlen("/java/") - path) : g_strdup(path);
    if (strchr(tc_path_name(path), '-') || tc_code_rules_exclude(rules, project, ""))
        return;
    const TcSourceFile *file = tc_snapshot_source(snapshot, path);
    const char *package = package_of(file);
    if (!file ||
        !tc_code_rules_offer(rules, path,
                             !strstr(path, "/internal/") && is_exported(snapshot, path, package)))
        return;
    visit(&(TcEntryPoint){sources ? sources : path, package, package, path, TC_ENTRY_MEMBERS},
          data);
}

/* `name` is a type: in full, or alone if it is in the same package. */
static TcPlace locate(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    g_autofree char *folder = tc_path_folder(origin.file->path);
    const char *package = package_of(origin.file);
    if (strchr(name, '.') && strlen(folder) >= strlen(package))
        folder[strlen(folder) - strlen(package)] = '\0';
    g_autofree char *stem = g_strdelimit(g_strdup(name), ".", '/');
    g_autofree char *file = g_strconcat(stem, ".java", NULL);
    g_autofree char *path = tc_path_join(folder, file);
    return tc_place_of_file(snapshot, path);
}

const TcPackaging tc_packaging_java = {.entries = entries, .locate = locate};
