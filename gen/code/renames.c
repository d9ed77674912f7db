#include "code/renames.h"
#include <string.h>

/* The removals and additions that look alike in one way. */
typedef struct {
    const TcLooseEnd *removed, *added;
    guint count;
} Group;

static const char *last_part(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

void tc_change_make_rename(TcInterfaceChange *change, const char *old_name, const char *new_name)
{
    char *before = g_strdup(old_name);
    char *after = g_strdup(new_name);
    g_free(change->name);
    g_free(change->before);
    g_free(change->after);
    change->name = g_strdup(before);
    change->before = before;
    change->after = after;
    bool is_move =
        change->what == TC_WHAT_MODULE || g_str_equal(last_part(before), last_part(after));
    change->change = is_move ? TC_INTERFACE_MOVED : TC_INTERFACE_RENAMED;
}

/* A struct's field is known by where it is, whatever it is called. */
static bool has_a_place(const TcDefinition *definition)
{
    return definition->what == TC_WHAT_FIELD && definition->parent->what == TC_WHAT_STRUCT &&
           definition->parent->members->next;
}

static guint place_of(const TcDefinition *field)
{
    guint place = 0;
    for (const TcDefinition *other = field->parent->members; other && other != field;
         other = other->next)
        place++;
    return place;
}

/* All that it has but its name, or NULL if that is too little to know it by. */
static char *shape_of(const TcDefinition *definition)
{
    g_autoptr(GString) shape = g_string_new(definition->type);
    if (definition->value)
        g_string_append_printf(shape, "=%s", definition->value);
    if (tc_definition_is(definition, TC_TRAIT_NUMBER))
        g_string_append_printf(shape, "#%" G_GINT64_FORMAT, definition->number);
    if (has_a_place(definition))
        g_string_append_printf(shape, "@%u", place_of(definition));
    for (const TcDefinition *parameter = definition->parameters; parameter;
         parameter = parameter->next)
        g_string_append_printf(shape, "(%s", parameter->head);
    for (const TcDefinition *member = definition->members; member; member = member->next)
        g_string_append_printf(shape, "{%s", member->name);
    return shape->len > 0 && !g_str_equal(shape->str, "(self") ? g_strdup(shape->str) : NULL;
}

/* Whether at least half of the shorter name begins or ends the longer. All of a C library's names
 * begin with its own, which shows nothing. */
static bool are_names_alike(const char *one, const char *other, bool is_c)
{
    size_t prefix = strcspn(one, "_") + 1;
    if (is_c && one[prefix - 1] && strncmp(one, other, prefix) == 0) {
        one += prefix;
        other += prefix;
    }
    size_t lengths[] = {strlen(one), strlen(other)};
    size_t shorter = MIN(lengths[0], lengths[1]);
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && g_ascii_tolower(one[head]) == g_ascii_tolower(other[head]))
        head++;
    while (head + tail < shorter && g_ascii_tolower(one[lengths[0] - 1 - tail]) ==
                                        g_ascii_tolower(other[lengths[1] - 1 - tail]))
        tail++;
    return head + tail >= 3 && 2 * (head + tail) >= shorter;
}

static char *key_of(const TcLooseEnd *end, bool by_name)
{
    const TcInterfaceChange *change = end->change;
    if (!end->definition) {
        const char *slash = strrchr(change->name, '/');
        bool is_header =
            !g_str_has_suffix(change->path, ".py") && g_str_has_suffix(change->path, change->name);
        return by_name ? g_strconcat(slash       ? slash + 1
                                     : is_header ? change->name
                                                 : last_part(change->name),
                                     " ", end->landmark, NULL)
                       : NULL;
    }
    bool is_top = !end->definition->parent || end->definition->parent->what == TC_WHAT_MODULE;
    if (by_name)
        return is_top ? g_strdup_printf("%d %s", change->what, last_part(change->name)) : NULL;
    g_autofree char *shape = shape_of(end->definition);
    return shape ? g_strdup_printf("%p %d %s", end->holder, change->what, shape) : NULL;
}

static void join(const GArray *loose, bool by_name, GHashTable *gone)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < loose->len; i++) {
        const TcLooseEnd *end = &g_array_index(loose, TcLooseEnd, i);
        bool is_loose = end->change->change <= TC_INTERFACE_REMOVED &&
                        !g_hash_table_contains(gone, end->change);
        g_autofree char *key = is_loose ? key_of(end, by_name) : NULL;
        if (!key)
            continue;
        Group *group = g_hash_table_lookup(groups, key);
        if (!group)
            g_hash_table_insert(groups, g_steal_pointer(&key), group = g_new0(Group, 1));
        *(end->change->change == TC_INTERFACE_ADDED ? &group->added : &group->removed) = end;
        group->count++;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (Group *group; g_hash_table_iter_next(&each, NULL, (void **)&group);) {
        if (group->count != 2 || !group->added || !group->removed)
            continue;
        const TcDefinition *old = group->removed->definition, *new = group->added->definition;
        bool is_c = g_str_has_suffix(group->added->change->path, ".h");
        if (!by_name && !(is_c && has_a_place(new)) && !are_names_alike(old->name, new->name, is_c))
            continue;
        tc_change_make_rename(group->removed->change, group->removed->change->name,
                              group->added->change->name);
        g_hash_table_add(gone, group->added->change);
    }
}

static void fold_modules(const GArray *loose, GHashTable *gone)
{
    g_autoptr(GHashTable) removed = g_hash_table_new(g_str_hash, g_str_equal);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < loose->len; i++) {
            TcInterfaceChange *change = g_array_index(loose, TcLooseEnd, i).change;
            if (change->what != TC_WHAT_MODULE || change->change != TC_INTERFACE_REMOVED)
                continue;
            g_autofree char *package =
                g_strndup(change->name, MAX(last_part(change->name) - change->name, 1) - 1);
            if (pass == 0)
                g_hash_table_add(removed, change->name);
            else if (g_hash_table_contains(removed, package))
                g_hash_table_add(gone, change);
        }
    }
}

void tc_renames_join(const GArray *loose, GPtrArray *changes)
{
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    join(loose, true, gone);
    join(loose, false, gone);
    fold_modules(loose, gone);
    for (guint i = changes->len; i-- > 0;)
        if (g_hash_table_contains(gone, changes->pdata[i]))
            g_ptr_array_remove_index_fast(changes, i);
}
