#include "editor/inventory.h"

enum { MAX_NAMES = 400 };

/* The sides of the diff on which a name is defined. Higher bits count its changed lines. */
enum { SEEN_BEFORE = 1, SEEN_AFTER = 2, ONE_CHANGED_LINE = 4 };

typedef struct {
    const TcConventions *conventions;
    TcInventory *inventory;
    GHashTable *symbols, *tests; /* an interned name -> SEEN_ flags */
    GPtrArray *touched;
} Scanner;

void tc_inventory_free(TcInventory *inventory)
{
    g_free(inventory->files);
    g_array_unref(inventory->added);
    g_array_unref(inventory->removed);
    g_ptr_array_unref(inventory->touched);
    g_ptr_array_unref(inventory->new_tests);
    g_string_chunk_free(inventory->names);
    g_free(inventory);
}

char *tc_patch_side(const char *patch, char sign)
{
    GString *side = g_string_sized_new(strlen(patch));
    for (const char *line = patch, *next = NULL; *line; line = next) {
        next = tc_line_after(line);
        if (*line == '@')
            g_string_append(side, "@@\n");
        else if (*line == sign || *line == ' ')
            g_string_append_len(side, line + 1, next - line - 1);
    }
    return g_string_free(side, FALSE);
}

static int seen(GHashTable *names, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(names, name));
}

/* Returns whether the flags are new for that name. */
static bool mark(GHashTable *names, const char *name, int flags)
{
    int before = seen(names, name);
    g_hash_table_insert(names, (void *)name, GINT_TO_POINTER(before | flags));
    return (before & flags) != flags;
}

static int side_flags(char sign)
{
    return (sign != '+' ? SEEN_BEFORE : 0) | (sign != '-' ? SEEN_AFTER : 0);
}

static const char *note_definition(const Scanner *scanner, const TcListedFile *file,
                                   TcDefinition definition, char sign)
{
    TcInventory *inventory = scanner->inventory;
    g_autofree char *copy = g_strndup(definition.name, definition.length);
    const char *name = g_string_chunk_insert_const(inventory->names, copy);
    mark(scanner->symbols, name, side_flags(sign));
    /* A method's name means little without its class, unless the language marks it as public. */
    bool stands_alone =
        !definition.is_member || (definition.is_exported && file->language != TC_LANGUAGE_PYTHON);
    GArray *side = sign == '+' ? inventory->added : inventory->removed;
    if (stands_alone && (sign == '+' || sign == '-') && side->len < MAX_NAMES &&
        (definition.is_scope || file->is_public || *name != g_ascii_toupper(*name))) {
        TcLineSymbol symbol = {name, file, definition.is_exported};
        g_array_append_val(side, symbol);
    }
    return name;
}

static void note_change(const Scanner *scanner, const char *scope)
{
    int before = seen(scanner->symbols, scope);
    if (before < ONE_CHANGED_LINE)
        g_ptr_array_add(scanner->touched, (void *)scope);
    g_hash_table_insert(scanner->symbols, (void *)scope,
                        GINT_TO_POINTER(before + ONE_CHANGED_LINE));
}

static const char *hunk_context(const char *header)
{
    const char *end = memmem(header + 2, strcspn(header + 2, "\n"), "@@ ", 3);
    return end ? end + 3 : "";
}

/* Whether the next line on this line's side of the patch is a closing brace. */
static bool ends_list(const char *line)
{
    char other_side = *line == '-' ? '+' : '-';
    const char *next = tc_line_after(line);
    while (*next == other_side)
        next = tc_line_after(next);
    return *next && next[1 + strspn(next + 1, " \t")] == '}';
}

static TcDefinition definition_on(TcLanguage language, const char *line, const char *code)
{
    TcDefinition definition = tc_line_definition(language, code);
    if (definition.name || language != TC_LANGUAGE_HEADER || *line == '@')
        return definition;
    TcDefinition last = tc_line_last_enumerator(code);
    return last.name && ends_list(line) ? last : definition;
}

static void scan_source(const Scanner *scanner, const TcListedFile *file)
{
    const char *scope = NULL;
    size_t scope_indent = 0;
    for (const char *line = file->change->patch; *line; line = tc_line_after(line)) {
        const char *code = *line == '@' ? hunk_context(line) : line + (*line != '\n');
        size_t indent = strspn(code, " \t");
        TcDefinition definition = definition_on(file->language, line, code);
        const char *name =
            definition.name ? note_definition(scanner, file, definition, *line) : NULL;
        bool is_outside = indent <= scope_indent && code[indent] &&
                          (code[indent] == '}' || tc_is_word_byte(code[indent])) &&
                          (code[indent + strcspn(code + indent, ": \n")] != ':');
        /* A change in `__init__` is better told by its class. */
        if (name && definition.is_scope && !g_str_has_prefix(name, "__")) {
            scope = name;
            scope_indent = indent;
        } else if (*line == '@' || is_outside) {
            scope = NULL;
        }
        if (scope && (*line == '+' || *line == '-') && !tc_line_is_trivial(code) &&
            code[0] != '#' && code[indent] != '@')
            note_change(scanner, scope);
    }
}

static void scan_tests(const Scanner *scanner, const TcListedFile *file)
{
    int replaced = 0; /* a test that takes the line of another has been renamed */
    for (const char *line = file->change->patch; *line; line = tc_line_after(line)) {
        g_autofree char *found =
            *line == '+' || *line == '-'
                ? tc_line_test_name(scanner->conventions->phrases[TC_PHRASES_SHELL_TESTS],
                                    file->language, line + 1)
                : NULL;
        replaced = *line == '+' || *line == '-' ? replaced : 0;
        if (!found)
            continue;
        bool is_renamed = *line == '+' && replaced > 0;
        replaced += (*line == '-') - is_renamed;
        char *name = g_string_chunk_insert_const(scanner->inventory->names, found);
        if (mark(scanner->tests, name, side_flags(*line)) && *line == '+' && !is_renamed)
            g_ptr_array_add(scanner->inventory->new_tests, name);
    }
}

static int rank(const TcLineSymbol *symbol)
{
    return 4 * tc_symbol_is_public(symbol) + 2 * (symbol->file->role == TC_ROLE_SOURCE) +
           symbol->is_exported;
}

static int compare_symbols(gconstpointer a, gconstpointer b)
{
    return rank(b) - rank(a);
}

/* Keeps each name once, if it is defined on side `flag` alone. */
static void keep_one_sided(GArray *symbols, GHashTable *names, int flag, bool can_tell)
{
    g_array_sort(symbols, compare_symbols);
    guint kept = 0;
    for (guint i = 0; can_tell && i < symbols->len; i++) {
        TcLineSymbol symbol = g_array_index(symbols, TcLineSymbol, i);
        if (seen(names, symbol.name) % ONE_CHANGED_LINE == flag) {
            g_hash_table_remove(names, symbol.name);
            g_array_index(symbols, TcLineSymbol, kept++) = symbol;
        }
    }
    g_array_set_size(symbols, kept);
}

static TcListedFile describe_file(const TcConventions *conventions, const TcRoles *roles,
                                  const TcFileChange *change)
{
    TcListedFile file = {change, tc_path_role(roles, change->path), tc_language_of(change->path),
                         false, false};
    for (const char *part = change->path; *part && !file.is_private; part += *part == '/') {
        size_t length = strcspn(part, "/");
        size_t stem = part[length] ? length : 1 + strcspn(part + 1, ".");
        file.is_private =
            tc_phrases_label(conventions->phrases[TC_PHRASES_PRIVATE_PATHS], part, stem) &&
            !g_str_has_prefix(part, "__");
        part += length;
    }
    file.is_public = file.role == TC_ROLE_SOURCE && file.language && !file.is_private &&
                     change->patch &&
                     tc_conventions_matches(conventions, TC_PATTERNS_PUBLIC_PATH, change->path);
    return file;
}

static int compare_changes(gconstpointer a, gconstpointer b, void *symbols)
{
    return seen(symbols, *(char *const *)b) - seen(symbols, *(char *const *)a);
}

static void conclude(const Scanner *scanner, bool sees_all_removed)
{
    TcInventory *inventory = scanner->inventory;
    for (guint i = 0; i < scanner->touched->len; i++)
        if (seen(scanner->symbols, scanner->touched->pdata[i]) % ONE_CHANGED_LINE ==
            (SEEN_BEFORE | SEEN_AFTER))
            g_ptr_array_add(inventory->touched, scanner->touched->pdata[i]);
    g_ptr_array_sort_with_data(inventory->touched, compare_changes, scanner->symbols);
    keep_one_sided(inventory->added, scanner->symbols, SEEN_AFTER, sees_all_removed);
    keep_one_sided(inventory->removed, scanner->symbols, SEEN_BEFORE, inventory->sees_all_added);
    guint kept = 0;
    for (guint i = 0; i < inventory->new_tests->len; i++)
        if (seen(scanner->tests, inventory->new_tests->pdata[i]) == SEEN_AFTER)
            inventory->new_tests->pdata[kept++] = inventory->new_tests->pdata[i];
    g_ptr_array_set_size(inventory->new_tests, (int)kept);
}

TcInventory *tc_inventory_new(const TcConventions *conventions, const TcRoles *roles,
                              const TcCommit *commit)
{
    TcInventory *inventory = g_new0(TcInventory, 1);
    inventory->file_count = commit->files->len;
    inventory->files = g_new(TcListedFile, inventory->file_count);
    inventory->added = g_array_new(FALSE, FALSE, sizeof(TcLineSymbol));
    inventory->removed = g_array_new(FALSE, FALSE, sizeof(TcLineSymbol));
    inventory->touched = g_ptr_array_new();
    inventory->new_tests = g_ptr_array_new();
    inventory->names = g_string_chunk_new(1024);

    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tests = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) touched = g_ptr_array_new();
    Scanner scanner = {conventions, inventory, symbols, tests, touched};
    bool sees_all_removed = inventory->sees_all_added =
        commit->file_count <= (int)commit->files->len;
    for (guint i = 0; i < inventory->file_count; i++) {
        const TcFileChange *change = commit->files->pdata[i];
        TcListedFile *file = &inventory->files[i];
        *file = describe_file(conventions, roles, change);
        bool is_code =
            file->language && (file->role == TC_ROLE_SOURCE || file->role == TC_ROLE_EXAMPLE ||
                               file->role == TC_ROLE_BUILD);
        if (is_code && (change->patch_cut || !change->patch)) {
            inventory->sees_all_added &= change->added == 0 || change->status == 'D';
            sees_all_removed &= change->deleted == 0 || change->status == 'A';
        }
        if (is_code && change->patch)
            scan_source(&scanner, file);
        else if (file->role == TC_ROLE_TEST && file->language && change->patch)
            scan_tests(&scanner, file);
    }
    conclude(&scanner, sees_all_removed);
    return inventory;
}
