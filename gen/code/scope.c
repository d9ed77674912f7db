#include "code/scope.h"
#include "base/path.h"
#include "code/lexer.h"

/* Imports and bases that are followed one from another. */
#define MAX_DEPTH 40
#define MAX_NEIGHBOURS 200

static const TcCodeScope *scope_at(TcSnapshot *snapshot, TcPlace place, int depth);
static TcPlace look_up(TcSnapshot *snapshot, TcPlace origin, const char *name, int depth);
static const GArray *resolve(TcSnapshot *snapshot, TcBinding *binding, int depth);

static void free_binding(void *data)
{
    TcBinding *binding = data;
    g_free(binding->name);
    g_array_unref(binding->places);
    g_clear_pointer(&binding->resolved, g_array_unref);
    g_free(binding);
}

static void free_scope(void *data)
{
    TcCodeScope *scope = data;
    g_hash_table_unref(scope->by_name);
    g_ptr_array_unref(scope->bindings);
    g_ptr_array_unref(scope->files);
    g_hash_table_unref(scope->unknown);
    g_hash_table_unref(scope->mapped);
    g_hash_table_unref(scope->ancestors);
    g_free(scope);
}

static TcPlace holder_of(TcPlace place)
{
    return (TcPlace){place.file, place.definition->parent};
}

static TcPlace locate(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    const TcPackaging *packaging = tc_packaging_of(tc_place_family(origin));
    return packaging->locate && name ? packaging->locate(snapshot, origin, name) : (TcPlace){0};
}

/* The module that an import names. Rust's paths lead through other imports. */
static TcPlace module_of(TcSnapshot *snapshot, TcPlace import, int depth)
{
    const TcDefinition *definition = import.definition;
    if (tc_place_family(import) == TC_FAMILY_RUST && tc_definition_is(definition, TC_TRAIT_IMPORT))
        return look_up(snapshot, holder_of(import), definition->from, depth + 1);
    return locate(snapshot, holder_of(import), definition->from);
}

/* Whether a module of Python is there to hand on what others define. */
static bool is_a_front(const TcSourceFile *file)
{
    const TcDefinition *member = file->outline->top->members;
    while (member && tc_definition_is(member, TC_TRAIT_IMPORT | TC_TRAIT_UNLISTED))
        member = member->next;
    return !member || g_str_has_prefix(tc_path_name(file->path), "__init__.");
}

static TcReach reach_in_python(TcSnapshot *snapshot, TcPlace place, const char *name)
{
    const TcDefinition *definition = place.definition;
    GHashTable *exports = definition->parent->parent ? NULL : place.file->outline->exports;
    bool is_import = tc_definition_is(definition, TC_TRAIT_IMPORT);
    if (exports && g_hash_table_contains(exports, name))
        return TC_REACH_PUBLIC;
    if ((exports && !g_hash_table_contains(exports, "*")) ||
        tc_definition_is(definition, TC_TRAIT_UNLISTED) ||
        (*name == '_' && !(name[1] == '_' && g_str_has_suffix(name, "__"))))
        return TC_REACH_UNLISTED;
    bool is_offered = !is_import || tc_definition_is(definition, TC_TRAIT_PUBLIC) ||
                      (is_a_front(place.file) && locate(snapshot, place, definition->from).file);
    return is_offered ? TC_REACH_PUBLIC : TC_REACH_UNLISTED;
}

/* `name` is the definition's own, or one that it imports with a `*`. */
static TcReach reach_of(TcSnapshot *snapshot, TcPlace place, const char *name)
{
    const TcDefinition *definition = place.definition;
    TcFamily family = tc_place_family(place);
    if (family == TC_FAMILY_PYTHON)
        return reach_in_python(snapshot, place, name);
    if (tc_definition_is(definition, TC_TRAIT_PRIVATE) || *name == '#' ||
        (family == TC_FAMILY_GO && !g_unichar_isupper(g_utf8_get_char(name))) ||
        (tc_definition_is(definition->parent, TC_TRAIT_CLOSED) &&
         !tc_definition_is(definition, TC_TRAIT_PUBLIC)))
        return TC_REACH_NONE;
    return tc_definition_is(definition, TC_TRAIT_UNLISTED) || *name == '_' ? TC_REACH_UNLISTED
                                                                           : TC_REACH_PUBLIC;
}

static TcBinding *bind(TcCodeScope *scope, const char *name)
{
    TcBinding *binding = g_hash_table_lookup(scope->by_name, name);
    if (binding)
        return binding;
    binding = g_new0(TcBinding, 1);
    binding->name = g_strdup(name);
    binding->places = g_array_new(false, false, sizeof(TcPlace));
    g_ptr_array_add(scope->bindings, binding);
    g_hash_table_insert(scope->by_name, binding->name, binding);
    return binding;
}

static void add_place(TcSnapshot *snapshot, TcCodeScope *scope, const char *name, TcPlace place,
                      TcReach at_most)
{
    TcBinding *binding = bind(scope, name);
    TcReach reach = MIN(reach_of(snapshot, place, place.definition->name), at_most);
    GHashTable *exports = place.file->outline->exports;
    g_array_append_val(binding->places, place);
    binding->reach = MAX(binding->reach, reach);
    binding->is_exported |=
        tc_definition_is(place.definition, TC_TRAIT_IMPORT) ||
        (exports && !place.definition->parent->parent && reach == TC_REACH_PUBLIC);
}

/* Takes over a binding of another scope, unless this one has the name. */
static TcBinding *borrow(TcCodeScope *scope, const TcBinding *other, TcReach reach)
{
    if (g_hash_table_contains(scope->by_name, other->name))
        return NULL;
    TcBinding *binding = bind(scope, other->name);
    g_array_append_vals(binding->places, other->places->data, other->places->len);
    binding->reach = reach;
    return binding;
}

static void add_names(GHashTable *to, GHashTable *from)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, from);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        g_hash_table_add(to, g_strdup(name));
}

static void draw_on(TcCodeScope *scope, const TcCodeScope *other)
{
    add_names(scope->unknown, other->unknown);
    add_names(scope->mapped, other->mapped);
    for (guint i = 0; i < other->files->len; i++)
        if (!g_ptr_array_find(scope->files, other->files->pdata[i], NULL))
            g_ptr_array_add(scope->files, other->files->pdata[i]);
}

static void import_all(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace import, int depth)
{
    TcPlace module = import.definition->from ? module_of(snapshot, import, depth) : (TcPlace){0};
    TcReach own = reach_of(snapshot, import, "*");
    const TcCodeScope *other = module.file ? scope_at(snapshot, module, depth + 1) : scope;
    if (!module.file && own > TC_REACH_NONE)
        g_hash_table_add(scope->unknown, g_strdup(import.definition->head));
    if (other == scope)
        return;
    if (own > TC_REACH_NONE)
        draw_on(scope, other);
    for (guint i = 0; i < other->bindings->len; i++) {
        const TcBinding *source = other->bindings->pdata[i];
        TcReach reach = MIN(source->reach, reach_of(snapshot, import, source->name));
        bool is_handed_on =
            tc_place_family(import) != TC_FAMILY_SCRIPT || !g_str_equal(source->name, "default");
        TcBinding *binding =
            is_handed_on && source->reach > TC_REACH_NONE ? borrow(scope, source, reach) : NULL;
        if (binding)
            binding->is_exported = true;
    }
}

/* `a::Base<T>` is `Base`. */
static char *bare_name(const char *name)
{
    const char *end = name + strcspn(name, "<[(");
    const char *start = end;
    while (start > name && tc_is_word_char(start[-1]))
        start--;
    return g_strndup(start, end - start);
}

static bool mentions(const char *code, const char *name)
{
    for (const char *at = code; code && *name && (at = strstr(at, name)); at++)
        if (at > code && strchr("'\"", at[-1]) && at[strlen(name)] == at[-1])
            return true;
    return false;
}

static void map_names(TcCodeScope *scope, GHashTable *names, const char *mapping)
{
    bool picks = strstr(mapping, "Pick<") != NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        if (mentions(mapping, name) == picks)
            g_hash_table_add(scope->mapped, g_strdup(name));
}

/* TypeScript makes types of others: `Readonly<Omit<A, 'b'>>` has the members of A but one, though
 * what it does to their types is not known. */
static void map_types(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace type, const char *mapping,
                      int depth)
{
    int braces = 0;
    for (const char *at = mapping, *end; *at; at = MAX(end, at + 1)) {
        end = tc_skip_word(at);
        braces += (*at == '{') - (*at == '}');
        g_autofree char *word = end > at && braces == 0 ? g_strndup(at, end - at) : NULL;
        TcPlace found = word ? look_up(snapshot, holder_of(type), word, depth + 1) : (TcPlace){0};
        const TcCodeScope *other = found.definition && tc_definition_is_type(found.definition)
                                       ? scope_at(snapshot, found, depth + 1)
                                       : scope;
        if (other != scope) {
            map_names(scope, other->by_name, mapping);
            map_names(scope, other->mapped, mapping);
        }
    }
}

static void inherit(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace type,
                    const TcDefinition *base, int depth)
{
    bool is_opaque = tc_definition_is(base, TC_TRAIT_OPAQUE);
    TcPlace found = look_up(snapshot, holder_of(type), base->name, depth + 1);
    bool is_read = found.definition && tc_definition_is_type(found.definition) &&
                   found.definition != type.definition;
    /* An alias says no more than what it stands for. */
    is_read = is_read && (found.definition->what != TC_WHAT_TYPE ||
                          (tc_place_family(type) == TC_FAMILY_GO && !found.definition->value) ||
                          found.definition->members || found.definition->bases);
    if (!is_read && tc_definition_is(base, TC_TRAIT_INCIDENTAL))
        return;
    TcReach reach = is_read ? reach_of(snapshot, found, found.definition->name) : TC_REACH_PUBLIC;
    g_hash_table_insert(scope->ancestors, bare_name(is_read ? found.definition->name : base->name),
                        GINT_TO_POINTER(reach));
    if (!is_read && tc_place_family(type) == TC_FAMILY_SCRIPT &&
        type.definition->what != TC_WHAT_CLASS)
        map_types(snapshot, scope, type, base->name, depth);
    if (!is_read && !is_opaque)
        g_hash_table_add(scope->unknown, bare_name(base->name));
    const TcCodeScope *other = is_read && !is_opaque ? scope_at(snapshot, found, depth + 1) : scope;
    if (other == scope)
        return;
    draw_on(scope, other);
    GHashTableIter each;
    g_hash_table_iter_init(&each, other->ancestors);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);)
        g_hash_table_insert(scope->ancestors, g_strdup(name), value);
    for (guint i = 0; i < other->bindings->len; i++) {
        const TcBinding *source = other->bindings->pdata[i];
        const TcDefinition *member = g_array_index(source->places, TcPlace, 0).definition;
        bool stays = tc_definition_is(member, TC_TRAIT_CONSTRUCTOR) &&
                     type.file->outline->language->typing == TC_TYPES_NOMINAL;
        TcBinding *binding = stays ? NULL : borrow(scope, source, source->reach);
        if (binding)
            binding->is_inherited = true;
    }
}

/* The namespaces of C++ are open, and can be spelt in two ways, so what they hold is bound under
 * its whole name. */
static void add_members(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace holder,
                        const char *prefix, TcReach at_most)
{
    for (const TcDefinition *member = holder.definition->members; member; member = member->next) {
        TcPlace place = {holder.file, member};
        g_autofree char *name = g_strconcat(prefix, member->name, NULL);
        if (tc_definition_is(member, TC_TRAIT_EXTENSION) || g_str_equal(member->name, "*") ||
            (member->what != TC_WHAT_MODULE && strstr(member->name, "::")))
            continue;
        if (member->what != TC_WHAT_MODULE || member->target ||
            tc_place_family(holder) != TC_FAMILY_C) {
            add_place(snapshot, scope, member->what == TC_WHAT_MACRO ? member->name : name, place,
                      at_most);
            continue;
        }
        g_autoptr(GString) inner = g_string_append_c(g_string_new(name), '.');
        g_string_replace(inner, "::", ".", 0);
        add_members(snapshot, scope, place, inner->str,
                    MIN(at_most, reach_of(snapshot, place, member->name)));
    }
}

/* Adds what `holder`, a module, adds to `type`: Go's methods and Rust's impls. */
static void extend(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace type, TcPlace holder,
                   int depth)
{
    for (const TcDefinition *member = holder.definition ? holder.definition->members : NULL; member;
         member = member->next) {
        TcPlace place = {holder.file, member};
        if (member->what == TC_WHAT_MODULE && !tc_definition_is(member, TC_TRAIT_PRIVATE))
            extend(snapshot, scope, type, place, depth);
        if (!tc_definition_is(member, TC_TRAIT_EXTENSION) ||
            tc_definition_is(member, TC_TRAIT_PRIVATE) ||
            !g_str_equal(member->target ? member->target : member->name, type.definition->name))
            continue;
        if (member->target) {
            add_place(snapshot, scope, member->name, place, TC_REACH_PUBLIC);
        } else if (look_up(snapshot, holder, member->name, depth + 1).definition ==
                   type.definition) {
            add_members(snapshot, scope, place, "",
                        reach_of(snapshot, place, "") == TC_REACH_UNLISTED ? TC_REACH_UNLISTED
                                                                           : TC_REACH_PUBLIC);
            if (member->bases)
                inherit(snapshot, scope, place, member->bases, depth);
        }
    }
}

static void add_file(TcCodeScope *scope, const TcSourceFile *file)
{
    if (!file->outline || file->outline->past_limit)
        g_hash_table_add(scope->unknown, g_strdup(file->id));
    else
        g_ptr_array_add(scope->files, (void *)file);
}

static void fill_type(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace type, int depth)
{
    TcFamily family = tc_place_family(type);
    add_file(scope, type.file);
    add_members(snapshot, scope, type, "", TC_REACH_PUBLIC);
    /* Go's methods are anywhere in the package. Rust's impls are anywhere in the crate, and those
     * in other files that did not change cannot differ. */
    if (family == TC_FAMILY_GO) {
        const TcCodeScope *package = scope_at(snapshot, holder_of(type), depth + 1);
        draw_on(scope, package);
        for (guint i = 0; i < package->files->len; i++) {
            const TcSourceFile *file = package->files->pdata[i];
            extend(snapshot, scope, type, (TcPlace){file, file->outline->top}, depth);
        }
    } else if (family == TC_FAMILY_RUST) {
        extend(snapshot, scope, type, (TcPlace){type.file, type.file->outline->top}, depth);
        for (guint i = 0; i < snapshot->changed->len; i++) {
            const char *path = snapshot->changed->pdata[i];
            if (g_str_has_suffix(path, ".rs") && !g_str_equal(path, type.file->path))
                extend(snapshot, scope, type, tc_place_of_file(snapshot, path), depth);
        }
    } else if (family == TC_FAMILY_SCRIPT && type.definition->what == TC_WHAT_TYPE &&
               type.definition->type && !type.definition->bases) {
        map_types(snapshot, scope, type, type.definition->type, depth);
    }
    for (const TcDefinition *base = type.definition->bases; base; base = base->next)
        inherit(snapshot, scope, type, base, depth);
}

static void fill_module(TcSnapshot *snapshot, TcCodeScope *scope, TcPlace module, int depth)
{
    const TcPackaging *packaging = tc_packaging_of(tc_place_family(module));
    g_autoptr(GPtrArray) fellows = g_ptr_array_new_with_free_func(g_free);
    if (packaging->fellows && (!module.definition || !module.definition->parent))
        packaging->fellows(snapshot, module.file->path, fellows);
    for (guint i = 0; i < MAX(fellows->len, 1); i++) {
        TcPlace part = fellows->len > 0 ? tc_place_of_file(snapshot, fellows->pdata[i]) : module;
        if (part.file)
            add_file(scope, part.file);
        if (part.definition)
            add_members(snapshot, scope, part, "", TC_REACH_PUBLIC);
    }
    for (const TcDefinition *member = module.definition ? module.definition->members : NULL; member;
         member = member->next)
        if (g_str_equal(member->name, "*"))
            import_all(snapshot, scope, (TcPlace){module.file, member}, depth);
}

static char *key_of(TcPlace place)
{
    if (!place.file)
        return g_strdup("");
    if (place.definition && place.definition->parent)
        return g_strdup_printf("%p %p", (void *)place.file, (void *)place.definition);
    TcFamily family = tc_place_family(place);
    int length = family == TC_FAMILY_C    ? 0
                 : family == TC_FAMILY_GO ? (int)(tc_path_name(place.file->path) - place.file->path)
                                          : (int)strlen(place.file->path);
    return g_strdup_printf("%d %.*s", family, length, place.file->path);
}

/* A scope is on record before it is filled, so a cycle of imports or bases ends. */
static const TcCodeScope *scope_at(TcSnapshot *snapshot, TcPlace place, int depth)
{
    if (!snapshot->scopes)
        snapshot->scopes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_scope);
    g_autofree char *key = key_of(place);
    TcCodeScope *scope = g_hash_table_lookup(snapshot->scopes, key);
    if (scope)
        return scope;
    scope = g_new(TcCodeScope, 1);
    *scope = (TcCodeScope){g_ptr_array_new_with_free_func(free_binding),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_ptr_array_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_hash_table_insert(snapshot->scopes, g_steal_pointer(&key), scope);
    if (place.file && depth > MAX_DEPTH)
        g_hash_table_add(scope->unknown, g_strdup(place.file->id));
    else if (place.definition && place.definition->what != TC_WHAT_MODULE)
        fill_type(snapshot, scope, place, depth);
    else if (place.file)
        fill_module(snapshot, scope, place, depth);
    return scope;
}

const TcCodeScope *tc_scope_of(TcSnapshot *snapshot, TcPlace place)
{
    return scope_at(snapshot, place, 0);
}

static const GArray *member_of(TcSnapshot *snapshot, TcPlace holder, const char *name, int depth)
{
    TcBinding *binding = g_hash_table_lookup(scope_at(snapshot, holder, depth + 1)->by_name, name);
    const GArray *places = binding ? resolve(snapshot, binding, depth + 1) : NULL;
    return places && places->len > 0 ? places : NULL;
}

static void follow(TcSnapshot *snapshot, TcPlace import, GArray *into, int depth)
{
    const TcDefinition *definition = import.definition;
    TcFamily family = tc_place_family(import);
    const char *target = definition->target;
    if (!target && tc_definition_is(definition, TC_TRAIT_OPTIONAL))
        target = "default";
    TcPlace found = {0};
    if (!definition->from || family == TC_FAMILY_C) {
        g_autofree char *name =
            g_strconcat(definition->from ? definition->from : "", "::", target, NULL);
        found = look_up(snapshot, holder_of(import), name, depth + 1);
    } else {
        found = module_of(snapshot, import, depth);
    }
    if (definition->from && family != TC_FAMILY_C && target) {
        const GArray *places = found.file ? member_of(snapshot, found, target, depth) : NULL;
        if (places) {
            g_array_append_vals(into, places->data, places->len);
            return;
        }
        g_autofree char *submodule = g_strconcat(
            definition->from, g_str_has_suffix(definition->from, ".") ? "" : ".", target, NULL);
        found = family == TC_FAMILY_PYTHON ? locate(snapshot, import, submodule) : (TcPlace){0};
    }
    g_array_append_vals(into, found.definition ? &found : &import, 1);
}

static bool is_import(const TcDefinition *definition)
{
    return definition->from || tc_definition_is(definition, TC_TRAIT_IMPORT);
}

/* What it defines itself comes first, and is there before imports are followed, since `export {a}`
 * leads back to the same binding. */
static const GArray *resolve(TcSnapshot *snapshot, TcBinding *binding, int depth)
{
    if (binding->resolved || depth > MAX_DEPTH)
        return binding->resolved;
    const TcPlace *places = (const TcPlace *)binding->places->data;
    binding->resolved = g_array_new(false, false, sizeof(TcPlace));
    for (guint i = 0; i < binding->places->len; i++)
        if (!is_import(places[i].definition))
            g_array_append_val(binding->resolved, places[i]);
    for (guint i = 0; i < binding->places->len; i++) {
        const TcDefinition *definition = places[i].definition;
        bool is_self = !definition->from && g_strcmp0(definition->target, definition->name) == 0;
        if (!is_import(definition) || (is_self && binding->places->len > 1))
            continue;
        g_autoptr(GArray) found = g_array_new(false, false, sizeof(TcPlace));
        follow(snapshot, places[i], found, depth);
        g_array_append_vals(binding->resolved, found->data, found->len);
    }
    if (binding->resolved->len == 0)
        g_array_append_val(binding->resolved, places[0]);
    return binding->resolved;
}

const GArray *tc_binding_resolve(TcSnapshot *snapshot, TcBinding *binding)
{
    return resolve(snapshot, binding, 0);
}

/* Of several definitions of a name, the one that has most to it: a struct, and not its typedef. */
static TcPlace chief(const GArray *places)
{
    TcPlace best = {0};
    for (guint i = 0; places && i < places->len; i++) {
        TcPlace place = g_array_index(places, TcPlace, i);
        if (!is_import(place.definition) &&
            (!best.file || place.definition->what < best.definition->what))
            best = place;
    }
    return best;
}

static TcPlace find_in_folder(TcSnapshot *snapshot, const char *folder, const char *name)
{
    const GPtrArray *entries = tc_snapshot_list(snapshot, folder);
    TcPlace best = {0};
    for (guint i = 0; entries->len <= MAX_NEIGHBOURS && i < entries->len; i++) {
        g_autofree char *path =
            tc_path_join(folder, ((const TcTreeEntry *)entries->pdata[i])->name);
        TcPlace header =
            g_str_has_suffix(path, ".h") ? tc_place_of_file(snapshot, path) : (TcPlace){0};
        for (const TcDefinition *member = header.definition ? header.definition->members : NULL;
             member; member = member->next)
            if (g_str_equal(member->name, name) && !is_import(member) &&
                (!best.file || member->what < best.definition->what))
                best = (TcPlace){header.file, member};
    }
    return best;
}

/* C's scope has only the headers that changed, but a typedef may be in one near them. */
static TcPlace look_up_nearby(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    if (origin.file->outline->language->has_overloads ||
        tc_word_is_in(name, strlen(name),
                      " void char short int long unsigned float double const struct "))
        return (TcPlace){0};
    g_autofree char *folder = tc_path_folder(origin.file->path);
    g_autofree char *above = tc_path_folder(folder);
    TcPlace found = find_in_folder(snapshot, folder, name);
    return found.file || !*above ? found : find_in_folder(snapshot, above, name);
}

static TcPlace look_up_in_c(TcSnapshot *snapshot, TcPlace origin, char **parts, int depth)
{
    g_autofree char *rest = g_strjoinv(".", parts);
    TcPlace top = {origin.file, origin.file->outline->top};
    for (const TcDefinition *holder = origin.definition; holder; holder = holder->parent) {
        g_autoptr(GString) name = g_string_new(rest);
        for (const TcDefinition *outer = holder; outer->parent; outer = outer->parent)
            g_string_prepend(g_string_prepend_c(name, '.'), outer->name);
        g_string_replace(name, "::", ".", 0);
        TcPlace found = chief(tc_definition_is_type(holder)
                                  ? member_of(snapshot, (TcPlace){origin.file, holder}, rest, depth)
                                  : member_of(snapshot, top, name->str, depth));
        if (found.file)
            return found;
    }
    return look_up_nearby(snapshot, origin, rest);
}

static TcPlace look_up_first(TcSnapshot *snapshot, TcPlace origin, const char *name, int depth)
{
    TcFamily family = tc_place_family(origin);
    for (TcPlace holder = origin; holder.definition; holder = holder_of(holder)) {
        bool is_module = holder.definition->what == TC_WHAT_MODULE;
        if (family == TC_FAMILY_RUST && is_module &&
            tc_word_is_in(name, strlen(name), " crate self super "))
            return locate(snapshot, holder, name);
        TcPlace found = is_module || family == TC_FAMILY_JAVA
                            ? chief(member_of(snapshot, holder, name, depth))
                            : (TcPlace){0};
        if (found.file)
            return found;
    }
    TcPlace module = family == TC_FAMILY_JAVA || family == TC_FAMILY_GO
                         ? locate(snapshot, origin, name)
                         : (TcPlace){0};
    return module.file && family == TC_FAMILY_JAVA ? chief(member_of(snapshot, module, name, depth))
                                                   : module;
}

static TcPlace look_up(TcSnapshot *snapshot, TcPlace origin, const char *name, int depth)
{
    g_autoptr(GString) path = g_string_new_len(name, (gssize)strcspn(name, "<[("));
    g_string_replace(path, "::", ".", 0);
    g_auto(GStrv) parts = g_strsplit(path->str + strspn(path->str, ".*"), ".", -1);
    if (!*parts || depth > MAX_DEPTH)
        return (TcPlace){0};
    if (tc_place_family(origin) == TC_FAMILY_C)
        return look_up_in_c(snapshot, origin, parts, depth);
    TcPlace place = look_up_first(snapshot, origin, parts[0], depth);
    for (char **part = parts + 1; *part && place.definition; part++)
        place = g_str_equal(*part, "super") ? locate(snapshot, place, *part)
                                            : chief(member_of(snapshot, place, *part, depth));
    return place.definition ? place : (TcPlace){0};
}

TcPlace tc_scope_look_up(TcSnapshot *snapshot, TcPlace origin, const char *name)
{
    return look_up(snapshot, origin, name, 0);
}

bool tc_scope_may_hide(const TcCodeScope *scope, const char *name)
{
    if (g_hash_table_contains(scope->mapped, name) && !g_hash_table_contains(scope->by_name, name))
        return true;
    const char *dot = strrchr(name, '.');
    bool is_dynamic = g_hash_table_contains(scope->by_name, "__getattr__");
    for (guint i = 0; i < scope->files->len; i++) {
        const TcOutline *outline = ((const TcSourceFile *)scope->files->pdata[i])->outline;
        if (g_hash_table_contains(outline->unparsed, dot ? dot + 1 : name) ||
            (is_dynamic && outline->exports && g_hash_table_contains(outline->exports, name)))
            return true;
    }
    for (guint i = 0; is_dynamic && i < scope->bindings->len; i++) {
        const TcBinding *binding = scope->bindings->pdata[i];
        if (mentions(g_array_index(binding->places, TcPlace, 0).definition->value, name))
            return true;
    }
    return false;
}

bool tc_scope_warns_of(const TcCodeScope *scope, const char *name)
{
    const TcBinding *binding = g_hash_table_lookup(scope->by_name, "__getattr__");
    const char *body =
        binding ? g_array_index(binding->places, TcPlace, 0).definition->value : NULL;
    return body && mentions(body, name) && strstr(body, "DeprecationWarning");
}

bool tc_scope_knows_less(const TcCodeScope *scope, const TcCodeScope *other)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, scope->unknown);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        if (!g_hash_table_contains(other->unknown, name))
            return true;
    return false;
}
