/* A package of JavaScript or TypeScript offers what its manifest's entry points export. */
#include "base/json.h"
#include "base/path.h"
#include "code/lexer.h"
#include "code/packaging.h"

#define MANIFEST "package.json"
#define MAX_CONDITION_DEPTH 8

static char *without_ending(const char *path)
{
    char *stem = g_strdup(path);
    for (char *dot; (dot = strrchr(tc_path_name(stem), '.')) &&
                    tc_word_is_in(dot, strlen(dot),
                                  " .js .mjs .cjs .jsx .ts .mts .cts .tsx .d .min .esm .umd ");)
        *dot = '\0';
    return stem;
}

/* The source file that an import of `path` leads to, or NULL. Types say more, so they come first.
 */
static char *source_of(TcSnapshot *snapshot, const char *path)
{
    static const char *const endings[] = {".ts",    ".tsx", ".mts", ".cts", ".d.ts",
                                          ".d.mts", ".js",  ".mjs", ".cjs", ".jsx"};
    g_autofree char *stem = without_ending(path);
    g_autofree char *index = tc_path_join(path, "index");
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(endings); i++) {
        g_autofree char *file = g_strconcat(i < G_N_ELEMENTS(endings) ? stem : index,
                                            endings[i % G_N_ELEMENTS(endings)], NULL);
        if (tc_snapshot_has_file(snapshot, "", file))
            return g_steal_pointer(&file);
    }
    return NULL;
}

/* A manifest names what is built, such as dist/esm/a.js, and the repository has src/a.ts. */
static char *source_of_built(TcSnapshot *snapshot, const char *package, const char *built)
{
    g_autofree char *target = tc_path_join("", built);
    g_autofree char *sources = tc_path_join(package, "src");
    for (const char *rest = target;; rest = strchr(rest, '/') + 1) {
        g_autofree char *in_sources = tc_path_join(sources, rest);
        g_autofree char *in_package = tc_path_join(package, rest);
        char *found = source_of(snapshot, rest == target ? in_package : in_sources);
        found = found ? found : source_of(snapshot, rest == target ? in_sources : in_package);
        if (found || !strchr(rest, '/'))
            return found;
    }
}

/* `target` is a path, or conditions that lead to paths. */
static char *source_of_target(TcSnapshot *snapshot, const char *package, const cJSON *target,
                              int depth)
{
    if (cJSON_IsString(target))
        return source_of_built(snapshot, package, target->valuestring);
    const cJSON *choice;
    cJSON_ArrayForEach (choice, target) {
        char *found = depth < MAX_CONDITION_DEPTH
                          ? source_of_target(snapshot, package, choice, depth + 1)
                          : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static char *main_source(TcSnapshot *snapshot, const char *package, const cJSON *manifest)
{
    static const char *const keys[] = {"exports", "types", "typings", "source", "module", "main"};
    bool is_library = !tc_json_get(manifest, "bin");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const cJSON *target = tc_json_get(manifest, keys[i]);
        is_library |= target != NULL;
        if (target && target->child && target->child->string && *target->child->string == '.')
            target = tc_json_get(target, ".");
        char *found = source_of_target(snapshot, package, target, 0);
        if (found)
            return found;
    }
    return is_library ? source_of_built(snapshot, package, "index") : NULL;
}

static void offer(TcSnapshot *snapshot, const char *name, const char *manifest, char *source,
                  TcEntryVisitor visit, void *data)
{
    g_autofree char *path = source;
    if (tc_code_rules_offer(snapshot->code->rules, path ? path : manifest, true))
        visit(&(TcEntryPoint){name, name, name, path ? path : manifest,
                              path ? TC_ENTRY_MODULE : TC_ENTRY_NAME},
              data);
}

static void entries(TcSnapshot *snapshot, const char *path, TcEntryVisitor visit, void *data)
{
    const TcCodeRules *rules = snapshot->code->rules;
    g_autofree char *package =
        tc_snapshot_find_above(snapshot, path, (const char *[]){MANIFEST, NULL});
    g_autofree char *manifest_path = tc_path_join(package ? package : "", MANIFEST);
    if (tc_code_rules_offer(rules, path, false) && tc_snapshot_has_file(snapshot, "", path) &&
        tc_code_language_of(path)) {
        g_autofree char *stem = without_ending(path);
        visit(&(TcEntryPoint){stem, stem, stem, path, TC_ENTRY_MODULE}, data);
        return;
    }
    /* What an internal folder has may be exported all the same. */
    if (!package || tc_code_rules_exclude(rules, manifest_path, ""))
        return;
    const char *text = tc_snapshot_text(snapshot, package, MANIFEST);
    g_autoptr(cJSON) manifest = text ? tc_json_parse(text, MANIFEST, NULL, NULL) : NULL;
    const char *name = tc_json_string(manifest, "name", NULL);
    if (!name || tc_json_bool(manifest, "private"))
        return;
    const cJSON *subpath;
    bool has_main = true;
    cJSON_ArrayForEach (subpath, tc_json_get(manifest, "exports")) {
        if (!subpath->string || !g_str_has_prefix(subpath->string, "./") || cJSON_IsNull(subpath) ||
            strchr(subpath->string, '*'))
            continue;
        has_main = tc_json_get(tc_json_get(manifest, "exports"), ".") != NULL;
        g_autofree char *full = g_strconcat(name, subpath->string + 1, NULL);
        offer(snapshot, full, manifest_path, source_of_target(snapshot, package, subpath, 0), visit,
              data);
    }
    if (has_main)
        offer(snapshot, name, manifest_path, main_source(snapshot, package, manifest), visit, data);
}

static TcPlace locate(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    g_autofree char *folder = tc_path_folder(origin.file->path);
    g_autofree char *target = *name == '.' ? tc_path_join(folder, name) : NULL;
    g_autofree char *path = target ? source_of(snapshot, target) : NULL;
    return tc_place_of_file(snapshot, path);
}

const TcPackaging tc_packaging_script = {MANIFEST, entries, locate, NULL};
