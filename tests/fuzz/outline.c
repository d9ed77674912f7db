/* A letter that chooses the language, then two versions of a public file with a "~" between. Each
 * is outlined in every way, and they are compared. */
#include "code/outline.h"
#include "code/code.h"
#include "code/skeleton.h"
#include "fuzz.h"
#include <string.h>

typedef struct {
    const char *name;
    char **versions;
} Project;

/* An id is the version's number, then "t" for the top, "f" for a folder or "m" for the manifest. */
static bool list(void *source, G_GNUC_UNUSED int worker, const char *id, TcTreeVisitor visit,
                 void *data)
{
    const char file[] = {id[0], '\0'};
    const char folder[] = {id[0], 'f', '\0'};
    if (id[1] == 'f') {
        visit(&(TcTreeEntry){((Project *)source)->name, false, file}, data);
        return true;
    }
    visit(&(TcTreeEntry){"include", true, folder}, data);
    visit(&(TcTreeEntry){"package.json", false, "0m"}, data);
    visit(&(TcTreeEntry){"src", true, folder}, data);
    return true;
}

static GBytes *read_file(void *source, G_GNUC_UNUSED int worker, const char *id,
                         G_GNUC_UNUSED size_t limit, size_t *size)
{
    const char *text =
        id[1] == 'm' ? "{\"name\": \"a\"}" : ((Project *)source)->versions[id[0] - '0'];
    return g_bytes_new(text, *size = strlen(text));
}

static bool differ(void *source, G_GNUC_UNUSED int worker, G_GNUC_UNUSED const char *old,
                   G_GNUC_UNUSED const char *new, GPtrArray *paths)
{
    g_ptr_array_add(paths, g_strconcat("include/", ((Project *)source)->name, NULL));
    g_ptr_array_add(paths, g_strconcat("src/", ((Project *)source)->name, NULL));
    return true;
}

static void read_every_way(const char *name, const char *text)
{
    g_autoptr(GString) head = tc_python_head(text);
    for (const char **part = (const char *[]){text, head ? head->str : NULL, NULL}; *part; part++) {
        g_autoptr(TcOutline) outline = tc_outline_read(name, *part, strlen(*part));
        const TcDefinition *found = tc_outline_at(outline, *part == text ? 5 : 1);
        g_autofree char *full_name = found ? tc_definition_name(found) : NULL;
        g_assert(!found || g_utf8_validate(full_name, -1, NULL));
        g_assert(!found || !found->doc || g_utf8_validate(found->doc, -1, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"a.h",    "a.hpp",    "__init__.py", "a.go",
                                        "lib.rs", "index.js", "index.ts",    "A.java"};
    static TcProfile *profile;
    profile = profile ? profile : tc_profile_load(NULL, NULL, NULL);
    g_autofree char *text = size > 0 ? g_strndup((const char *)data + 1, size - 1) : g_strdup("");
    g_auto(GStrv) versions = g_strsplit(text, "~", 2);
    if (g_strv_length(versions) < 2)
        return 0;
    Project project = {names[data[0] % G_N_ELEMENTS(names)], versions};
    read_every_way(project.name, versions[1]);
    g_autoptr(TcCode) code =
        tc_code_new((TcTrees){list, read_file, differ, &project}, profile, NULL);
    g_autoptr(TcComparison) comparison =
        tc_code_compare(code, &(TcCodeQuery){.old_tree = "0t", .new_tree = "1t"});
    g_autoptr(cJSON) changes = tc_interface_changes_to_json(comparison->changes);
    g_autofree char *json = tc_json_print(changes);
    g_assert(g_utf8_validate(json, -1, NULL));
    return 0;
}
