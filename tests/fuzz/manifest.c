/* A letter that chooses the file, then two versions of a manifest with a "~" between. It stands
 * beside a source file of its language, and the two trees are compared. */
#include "code/code.h"
#include "fuzz.h"
#include <string.h>

typedef struct {
    const char *manifest, *source, *code;
} Layout;

typedef struct {
    const Layout *layout;
    char **versions;
} Project;

/* An id is "t" and the version's number for the top, that number for its manifest, "f" for a folder
 * or "c" for the code. */
static bool list(void *source, G_GNUC_UNUSED int worker, const char *id, TcTreeVisitor visit,
                 void *data)
{
    const Layout *layout = ((Project *)source)->layout;
    if (id[0] == 't') {
        visit(&(TcTreeEntry){layout->manifest, false, id + 1}, data);
        visit(&(TcTreeEntry){"src", true, "f"}, data);
    } else {
        visit(&(TcTreeEntry){layout->source, false, "c"}, data);
    }
    return true;
}

static GBytes *read_file(void *source, G_GNUC_UNUSED int worker, const char *id,
                         G_GNUC_UNUSED size_t limit, size_t *size)
{
    const Project *project = source;
    const char *text = id[0] == 'c' ? project->layout->code : project->versions[id[0] - '0'];
    return g_bytes_new(text, *size = strlen(text));
}

static bool differ(void *source, G_GNUC_UNUSED int worker, G_GNUC_UNUSED const char *old,
                   G_GNUC_UNUSED const char *new, GPtrArray *paths)
{
    g_ptr_array_add(paths, g_strdup(((Project *)source)->layout->manifest));
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Layout layouts[] = {
        {"package.json", "index.ts", "export function a() {}"},
        {"Cargo.toml", "lib.rs", "pub fn a() {}"},
        {"pyproject.toml", "a.py", "def a(): pass"},
        {"setup.py", "a.py", "def a(): pass"},
        {"go.mod", "a.go", "package a\nfunc A() {}"},
        {"CMakeLists.txt", "a.h", "int a(void);"},
        {"meson.build", "a.h", "int a(void);"},
        {"configure.ac", "a.h", "int a(void);"},
    };
    static TcProfile *profile;
    profile = profile ? profile : tc_profile_load(NULL, NULL, NULL);
    g_autofree char *text = size > 0 ? g_strndup((const char *)data + 1, size - 1) : g_strdup("");
    g_auto(GStrv) versions = g_strsplit(text, "~", 2);
    if (g_strv_length(versions) < 2)
        return 0;
    Project project = {&layouts[data[0] % G_N_ELEMENTS(layouts)], versions};
    g_autoptr(TcCode) code =
        tc_code_new((TcTrees){list, read_file, differ, &project}, profile, NULL);
    g_autoptr(TcComparison) comparison =
        tc_code_compare(code, &(TcCodeQuery){.old_tree = "t0", .new_tree = "t1"});
    g_assert(strcmp(versions[0], versions[1]) != 0 || comparison->changes->len == 0);
    g_autoptr(cJSON) changes = tc_interface_changes_to_json(comparison->changes);
    g_autofree char *json = tc_json_print(changes);
    g_assert(g_utf8_validate(json, -1, NULL));
    return 0;
}
