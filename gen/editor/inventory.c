#include "editor/inventory.h"
#include "base/text.h"
#include "code/heads.h"
#include "code/outline.h"

enum { MAX_LABELS = 400 };

void tc_inventory_free(TcInventory *inventory)
{
    g_free(inventory->files);
    g_ptr_array_unref(inventory->added);
    g_ptr_array_unref(inventory->removed);
    g_ptr_array_unref(inventory->touched);
    g_ptr_array_unref(inventory->new_tests);
    g_free(inventory);
}

char *tc_patch_side(const char *patch, char sign)
{
    GString *side = g_string_sized_new(strlen(patch));
    for (const char *line = patch, *next = NULL; *line; line = next) {
        next = tc_text_next_line(line);
        if (*line == '@')
            g_string_append(side, "@@\n");
        else if (*line == sign || *line == ' ')
            g_string_append_len(side, line + 1, next - line - 1);
    }
    return g_string_free(side, FALSE);
}

/* Whether `name` stands in the line as it does where it is defined, and not where it is called. */
static bool defines(const char *line, const char *name)
{
    name = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    const char *at = memmem(line, strcspn(line, "=\n"), name, strlen(name));
    return at && at > line && strchr(" *:", at[-1]) && strchr("(<", at[strlen(name)]) &&
           !tc_line_is_statement(line);
}

const char *tc_inventory_function(const TcInventory *inventory, const TcFileChange *change,
                                  const char *line)
{
    while ((line = tc_patch_line_around(change->patch, line))) {
        const char *head = *line == '@' ? memmem(line, strcspn(line, "\n"), " @@ ", 4) : NULL;
        const char *text = head ? head + 4 : line + 1 + strspn(line + 1, " \t");
        for (guint i = 0; i < inventory->code->symbols->len; i++) {
            const TcSymbol *symbol = inventory->code->symbols->pdata[i];
            if (symbol->status != 'D' && g_str_equal(symbol->path, change->path) &&
                defines(text, symbol->name))
                return symbol->name;
        }
    }
    return NULL;
}

char *tc_inventory_folder(const TcInventory *inventory)
{
    const char *first = NULL;
    size_t length = 0;
    for (guint i = 0; i < inventory->file_count; i++) {
        const char *path = inventory->files[i].change->path;
        if (inventory->has_source && inventory->files[i].role != TC_ROLE_SOURCE &&
            inventory->files[i].role != TC_ROLE_EXAMPLE)
            continue;
        size_t same = 0;
        while (path[same] && (!first || (same < length && path[same] == first[same])))
            same++;
        first = first ? first : path;
        length = same;
    }
    const char *slash = first ? memrchr(first, '/', length) : NULL;
    return slash ? g_strndup(first, slash - first) : NULL;
}

/* For the languages that no parser reads. */
static void add_labelled_tests(const TcPhrases *calls, const char *patch, GPtrArray *tests)
{
    int replaced = 0; /* a test that takes the line of another has been renamed */
    g_autofree char *before = tc_patch_side(patch, '-');
    for (const char *line = patch; *line && tests->len < MAX_LABELS;
         line = tc_text_next_line(line)) {
        bool is_changed = *line == '+' || *line == '-';
        g_autofree char *label = is_changed ? tc_line_test_label(calls, line + 1) : NULL;
        replaced = is_changed ? replaced : 0;
        if (!label)
            continue;
        bool is_new = *line == '+' && replaced == 0;
        replaced += *line == '-' ? 1 : -(replaced > 0);
        if (is_new && !strstr(before, label) && !tc_strings_contain(tests, label))
            g_ptr_array_add(tests, g_steal_pointer(&label));
    }
}

static TcListedFile describe_file(const TcConventions *conventions, const TcRoles *roles,
                                  const TcFileChange *change, const GPtrArray *interface)
{
    TcListedFile file = {
        .change = change,
        .role = tc_path_role(roles, change->path),
        .is_code = tc_outline_language(change->path) || tc_heads_can_read(change->path),
    };
    for (const char *part = change->path; *part && !file.is_private; part += *part == '/') {
        size_t length = strcspn(part, "/");
        size_t stem = part[length] ? length : 1 + strcspn(part + 1, ".");
        file.is_private =
            tc_phrases_label(conventions->phrases[TC_PHRASES_PRIVATE_PATHS], part, stem) &&
            !g_str_has_prefix(part, "__");
        part += length;
    }
    for (guint i = 0; i < interface->len && !file.is_public; i++)
        file.is_public =
            g_str_equal(((const TcInterfaceChange *)interface->pdata[i])->path, change->path);
    return file;
}

/* Whether the table of the interface has it, or the type that it came or went with stands for it.
 */
static bool is_told(const TcCodeFacts *code, const TcSymbol *symbol)
{
    size_t length = strlen(symbol->name);
    for (guint i = 0; i < code->interface->len; i++) {
        const TcInterfaceChange *change = code->interface->pdata[i];
        size_t full = strlen(change->name);
        if (g_str_has_suffix(change->name, symbol->name) &&
            (full == length || change->name[full - length - 1] == '.'))
            return true;
    }
    for (guint i = 0; i < code->symbols->len; i++) {
        const TcSymbol *type = code->symbols->pdata[i];
        if (type->status == symbol->status && g_str_has_prefix(symbol->name, type->name) &&
            symbol->name[strlen(type->name)] == '.')
            return true;
    }
    return false;
}

static bool lists(const GPtrArray *symbols, const TcSymbol *symbol)
{
    for (guint i = 0; i < symbols->len; i++)
        if (g_str_equal(((const TcSymbol *)symbols->pdata[i])->name, symbol->name))
            return true;
    return false;
}

static void sort_symbols(TcInventory *inventory, const TcCodeFacts *code)
{
    for (guint i = 0; i < code->symbols->len; i++) {
        TcSymbol *symbol = code->symbols->pdata[i];
        GPtrArray *side = symbol->status == 'A' ? inventory->added : inventory->removed;
        if (symbol->is_test && !tc_strings_contain(inventory->new_tests, symbol->name))
            g_ptr_array_add(inventory->new_tests, g_strdup(symbol->name));
        else if (symbol->status == 'M' && !tc_strings_contain(inventory->touched, symbol->name))
            g_ptr_array_add(inventory->touched, symbol->name);
        else if (!symbol->is_test && symbol->status != 'M' && !is_told(code, symbol) &&
                 !lists(side, symbol))
            g_ptr_array_add(side, symbol);
    }
}

TcInventory *tc_inventory_new(const TcConventions *conventions, const TcRoles *roles,
                              const TcCommit *commit)
{
    TcInventory *inventory = g_new(TcInventory, 1);
    *inventory = (TcInventory){
        .files = g_new(TcListedFile, commit->files->len),
        .file_count = commit->files->len,
        .code = commit->code,
        .added = g_ptr_array_new(),
        .removed = g_ptr_array_new(),
        .touched = g_ptr_array_new(),
        .new_tests = g_ptr_array_new_with_free_func(g_free),
    };
    sort_symbols(inventory, commit->code);
    for (guint i = 0; i < inventory->file_count; i++) {
        const TcFileChange *change = commit->files->pdata[i];
        inventory->files[i] = describe_file(conventions, roles, change, commit->code->interface);
        inventory->has_source |= inventory->files[i].role == TC_ROLE_SOURCE;
        if (inventory->files[i].role == TC_ROLE_TEST && change->patch &&
            tc_heads_can_read(change->path) && !tc_outline_language(change->path))
            add_labelled_tests(conventions->phrases[TC_PHRASES_SHELL_TESTS], change->patch,
                               inventory->new_tests);
    }
    return inventory;
}
