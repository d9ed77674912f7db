#include "code/walk.h"
#include "base/path.h"
#include "base/text.h"
#include "code/judge.h"
#include "code/renames.h"

#define MAX_CODE_CHARS 600
/* Past this, overloads are not matched one with another. */
#define MAX_OVERLOADS 64
/* Of a Python module that users are likely to import: `lark.config`. */
#define MAX_PROMINENT_DEPTH 2

/* The order in which names are taken up. */
enum { DIRECT, IMPORTED, INHERITED, ADDED, ADDED_ELSEWHERE, RANK_COUNT };

/* A module or type in both trees. */
typedef struct {
    TcPair pair;
    const TcCodeScope *old, *new;
    char *name, *module;
    bool prominent;
} Holder;

typedef struct {
    const Holder *holder;
    TcBinding *old, *new; /* either may be NULL */
} Task;

typedef struct {
    TcSnapshot *old, *new;
    GPtrArray *holders;
    GQueue tasks[RANK_COUNT];
    GHashTable
        *told; /* two definitions, or one and nothing -> the name that they were told under */
    GHashTable *kept;     /* a new definition that stands for an old one -> the old one's name */
    GHashTable *exported; /* names that were met again as a prominent one */
    GHashTable *touched;  /* the names at the top of the files that changed */
    GArray *loose;        /* TcLooseEnd */
    GPtrArray *changes;
} Walk;

/* What a finding is about. */
typedef struct {
    Walk *walk;
    const Holder *holder;
    const TcBinding *binding;
    TcPlace place;
} Subject;

static char *join(const char *prefix, const char *name)
{
    return g_strconcat(prefix, *prefix ? "." : "", name, NULL);
}

static guint depth_of(const char *name)
{
    guint depth = 1;
    for (const char *at = name; (at = strchr(at, '.')); at++)
        depth++;
    return depth;
}

/* In Python everything is public, and in C so is every macro that a header needs for itself. */
static bool is_prominent(const Subject *subject)
{
    const TcDefinition *definition = subject->place.definition;
    bool is_documented = tc_definition_is(definition, TC_TRAIT_DOCUMENTED);
    if (tc_place_family(subject->place) != TC_FAMILY_PYTHON)
        return is_documented || definition->what != TC_WHAT_MACRO ||
               tc_place_family(subject->place) != TC_FAMILY_C;
    guint depth = depth_of(subject->holder->module);
    return subject->holder->prominent || (is_documented && depth <= MAX_PROMINENT_DEPTH) ||
           (subject->binding->is_exported && (is_documented || depth <= MAX_PROMINENT_DEPTH + 1));
}

/* C has no modules, but users know its headers. */
static const char *module_of(const Subject *subject)
{
    const char *path = subject->place.file->path;
    if (tc_place_family(subject->place) != TC_FAMILY_C)
        return subject->holder->module;
    const char *include = g_strrstr(path, "include/");
    return include ? include + strlen("include/") : path;
}

static TcInterfaceChange *add_change(GPtrArray *changes, const TcInterfaceChange *like)
{
    TcInterfaceChange *change = tc_interface_change_copy(like);
    char **texts[] = {&change->name, &change->module, &change->path, &change->before,
                      &change->after};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *raw = *texts[i];
        g_autofree char *clean = raw ? tc_text_clean(raw, -1) : NULL;
        *texts[i] = raw ? tc_text_shorten(g_strdelimit(clean, "\n", ' '), MAX_CODE_CHARS) : NULL;
    }
    g_ptr_array_add(changes, change);
    return change;
}

static TcInterfaceChange *tell(const Subject *subject, TcInterfaceVerb verb, TcBreaks breaks,
                               const char *before, const char *after)
{
    const TcDefinition *definition = subject->place.definition;
    const Holder *holder = subject->holder;
    bool is_constructor = tc_definition_is(definition, TC_TRAIT_CONSTRUCTOR) && definition->parent;
    /* A constructor's change is its class's, which neither came nor went. */
    if (is_constructor && (verb == TC_INTERFACE_ADDED || verb == TC_INTERFACE_REMOVED))
        verb = TC_INTERFACE_SIGNATURE;
    g_autofree char *name =
        is_constructor ? g_strdup(holder->name) : join(holder->name, subject->binding->name);
    bool is_foreign = tc_definition_is(definition, TC_TRAIT_IMPORT) && definition->target;
    TcWhat what = is_constructor ? definition->parent->what
                  : is_foreign   ? TC_WHAT_VARIABLE
                                 : definition->what;
    return add_change(subject->walk->changes,
                      &(TcInterfaceChange){verb, what, name, (char *)module_of(subject),
                                           subject->place.file->path, (char *)before, (char *)after,
                                           breaks, .prominent = is_prominent(subject)});
}

static void found(TcInterfaceVerb verb, TcBreaks breaks, const char *before, const char *after,
                  void *subject)
{
    tell(subject, verb, breaks, before, after);
}

/* False if these two were met before, under another name. */
static bool is_first_meeting(const Subject *subject, TcPlace old, TcPlace new)
{
    Walk *walk = subject->walk;
    g_autofree char *key = g_strdup_printf("%p %p %p %p", (void *)old.file, (void *)old.definition,
                                           (void *)new.file, (void *)new.definition);
    const char *earlier = g_hash_table_lookup(walk->told, key);
    if (earlier && is_prominent(subject))
        g_hash_table_add(walk->exported, (char *)earlier);
    if (!earlier)
        g_hash_table_insert(walk->told, g_steal_pointer(&key),
                            join(subject->holder->name, subject->binding->name));
    return !earlier;
}

static const TcDefinition *first_of(const TcBinding *binding)
{
    return g_array_index(binding->places, TcPlace, 0).definition;
}

static void enqueue(Walk *walk, const Holder *holder, TcBinding *old, TcBinding *new)
{
    const TcBinding *binding = old ? old : new;
    bool is_imported =
        tc_definition_is(first_of(binding), TC_TRAIT_IMPORT) ||
        (binding->is_exported &&
         first_of(binding)->parent != (old ? holder->pair.old : holder->pair.new).definition);
    int rank = binding->is_inherited ? INHERITED : is_imported ? IMPORTED : DIRECT;
    rank = old ? rank : rank == DIRECT ? ADDED : ADDED_ELSEWHERE;
    g_queue_push_tail(&walk->tasks[rank], g_memdup2(&(Task){holder, old, new}, sizeof(Task)));
}

static void enter(Walk *walk, TcPlace old, TcPlace new, const char *name, const char *module,
                  bool prominent)
{
    Holder *holder = g_new(Holder, 1);
    *holder = (Holder){{walk->old, walk->new, old, new},
                       tc_scope_of(walk->old, old),
                       tc_scope_of(walk->new, new),
                       g_strdup(name),
                       g_strdup(module),
                       prominent};
    g_ptr_array_add(walk->holders, holder);
    for (guint i = 0; i < holder->old->bindings->len; i++) {
        TcBinding *binding = holder->old->bindings->pdata[i];
        TcBinding *now = g_hash_table_lookup(holder->new->by_name, binding->name);
        if (binding->reach == TC_REACH_PUBLIC)
            enqueue(walk, holder, binding, now && now->reach > TC_REACH_NONE ? now : NULL);
    }
    for (guint i = 0; i < holder->new->bindings->len; i++) {
        TcBinding *binding = holder->new->bindings->pdata[i];
        const TcBinding *then = g_hash_table_lookup(holder->old->by_name, binding->name);
        if (binding->reach == TC_REACH_PUBLIC && (!then || then->reach == TC_REACH_NONE))
            enqueue(walk, holder, NULL, binding);
    }
}

static bool has_private_module(const TcBinding *binding)
{
    for (guint i = 0; i < binding->places->len; i++) {
        const TcDefinition *definition = g_array_index(binding->places, TcPlace, i).definition;
        if (definition->what == TC_WHAT_MODULE &&
            !tc_definition_is(definition, TC_TRAIT_IMPORT | TC_TRAIT_PUBLIC))
            return true;
    }
    return false;
}

/* Those of a binding's definitions that users are to call: not a private overload, a setter or a
 * stub, nor a typedef beside its struct. Empty if one of them did not parse. */
static GArray *versions_of(TcSnapshot *snapshot, TcBinding *binding)
{
    const GArray *all = tc_binding_resolve(snapshot, binding);
    GArray *versions = g_array_new(false, false, sizeof(TcPlace));
    int best = G_MININT;
    for (guint i = 0; i < all->len; i++) {
        TcPlace place = g_array_index(all, TcPlace, i);
        const TcDefinition *definition = place.definition;
        if (tc_definition_is(definition, TC_TRAIT_BROKEN))
            return g_array_set_size(versions, 0);
        bool is_private =
            tc_definition_is(definition, TC_TRAIT_PRIVATE) ||
            (definition->parent && tc_definition_is(definition->parent, TC_TRAIT_CLOSED) &&
             definition->parent->what != TC_WHAT_MODULE &&
             !tc_definition_is(definition, TC_TRAIT_PUBLIC));
        /* Rust lets a function have the name of the private module that it comes from. */
        is_private |=
            definition->what == TC_WHAT_MODULE && all->len > 1 && has_private_module(binding);
        bool is_stand_in = tc_place_family(place) == TC_FAMILY_C &&
                           (definition->what == TC_WHAT_TYPE || definition->what == TC_WHAT_MACRO);
        int rank = -8 * is_private - 4 * tc_definition_is(definition, TC_TRAIT_IMPORT) -
                   2 * tc_definition_is(definition, TC_TRAIT_UNLISTED) -
                   (is_stand_in || (definition->what == TC_WHAT_FIELD &&
                                    tc_definition_is(definition, TC_TRAIT_HOISTED)));
        if (rank > best)
            g_array_set_size(versions, 0);
        best = MAX(best, rank);
        if (rank == best && versions->len < MAX_OVERLOADS)
            g_array_append_val(versions, place);
    }
    return versions;
}

/* `old = new`, `#define OLD NEW` and `type Old = New` keep a name alive. */
static TcPlace behind_alias(TcSnapshot *snapshot, TcPlace place, const TcDefinition *was)
{
    const TcDefinition *alias = place.definition;
    const char *text =
        alias->what == TC_WHAT_TYPE && !alias->value && tc_place_family(place) == TC_FAMILY_C
            ? alias->type
            : alias->value;
    if (!text || alias->members || g_strcmp0(text, was->value) == 0 ||
        (was->what == TC_WHAT_TYPE && g_strcmp0(text, was->type) == 0) || strchr(text, '(') ||
        strchr(text, '*') || strchr(text, '['))
        return place;
    text += g_str_has_prefix(text, "struct ") ? strlen("struct ") : 0;
    TcPlace holder = {place.file, alias->parent};
    TcBinding *sibling = g_hash_table_lookup(tc_scope_of(snapshot, holder)->by_name, text);
    TcPlace target = sibling && alias->parent->what != TC_WHAT_MODULE
                         ? g_array_index(sibling->places, TcPlace, 0)
                         : tc_scope_look_up(snapshot, holder, text);
    bool is_alike = target.definition && target.definition != alias &&
                    (target.definition->what == was->what ||
                     (tc_definition_is_type(was) && tc_definition_is_type(target.definition)));
    return is_alike && (was->what != alias->what || was->what == TC_WHAT_TYPE) ? target : place;
}

static bool has_members(const TcDefinition *definition, TcFamily family)
{
    /* In `a: Named & {b: 1}`, a member may have gone to the named type. */
    if (!tc_definition_is_type(definition) && family == TC_FAMILY_SCRIPT && definition->type &&
        strstr(definition->type, "& {"))
        return false;
    return definition->members || (tc_definition_is_type(definition) &&
                                   (definition->what != TC_WHAT_TYPE || definition->bases ||
                                    (family == TC_FAMILY_GO && !definition->value)));
}

static void compare_versions(Subject *subject, TcPlace old, TcPlace new)
{
    Walk *walk = subject->walk;
    const TcDefinition *named = new.definition;
    TcFamily family = tc_place_family(old);
    new = behind_alias(walk->new, new, old.definition);
    subject->place = new;
    if (!is_first_meeting(subject, old, new) || tc_definition_is(old.definition, TC_TRAIT_IMPORT) ||
        tc_definition_is(new.definition, TC_TRAIT_IMPORT | TC_TRAIT_BROKEN))
        return;
    g_autofree char *name = join(subject->holder->name, subject->binding->name);
    if (!g_hash_table_contains(walk->kept, new.definition))
        g_hash_table_insert(walk->kept, (void *)new.definition, g_strdup(name));
    if (old.definition->what == TC_WHAT_MODULE || new.definition->what == TC_WHAT_MODULE) {
        /* Python's modules are entry points of their own. */
        if (old.definition->what == new.definition->what && family != TC_FAMILY_PYTHON)
            enter(walk, old, new, name, name, true);
        return;
    }
    if (tc_definition_is(named, TC_TRAIT_DEPRECATED) &&
        !tc_definition_is(old.definition, TC_TRAIT_DEPRECATED))
        tell(subject, TC_INTERFACE_DEPRECATED, TC_BREAKS_NOTHING, NULL, named->head);
    tc_judge_pair(&(TcPair){walk->old, walk->new, old, new}, found, subject);
    if (has_members(old.definition, family) && has_members(new.definition, family))
        enter(walk, old, new, name, subject->holder->module, is_prominent(subject));
}

/* The index of the version that serves best for `old`, which is as a rule `likely`. Sets the effect
 * of the change. */
static guint best_match(const Walk *walk, TcPlace old, guint likely, const GArray *versions,
                        const bool *taken, TcEffect *effect)
{
    guint best = 0;
    int best_cost = G_MAXINT;
    for (guint tried = 0; tried < versions->len && best_cost > 0; tried++) {
        guint i = (likely + tried) % versions->len;
        TcEffect one = tc_judge_overload(
            &(TcPair){walk->old, walk->new, old, g_array_index(versions, TcPlace, i)});
        int cost = 4 * (int)one.breaks + 2 * one.differs + taken[i];
        if (cost < best_cost) {
            best = i;
            best_cost = cost;
            *effect = one;
        }
    }
    return best;
}

/* Those that are unchanged pair off first; each of the others is compared with one that is left. */
static void compare_overloads(Subject *subject, const GArray *before, const GArray *after)
{
    bool taken[MAX_OVERLOADS] = {0};
    bool matched[MAX_OVERLOADS] = {0};
    TcPlace first = g_array_index(before, TcPlace, 0);
    bool are_overloads =
        tc_definition_is_function(first.definition) && first.file->outline->language->has_overloads;
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < before->len; i++) {
            TcPlace old = g_array_index(before, TcPlace, i);
            TcEffect effect = {0};
            guint match = matched[i] ? 0 : best_match(subject->walk, old, i, after, taken, &effect);
            if (matched[i] || (round == 0 && effect.differs))
                continue;
            matched[i] = true;
            subject->place = old;
            if (!taken[match] || !effect.differs)
                compare_versions(subject, old, g_array_index(after, TcPlace, match));
            else if (are_overloads && effect.breaks && is_first_meeting(subject, old, (TcPlace){0}))
                tell(subject, TC_INTERFACE_SIGNATURE, effect.breaks, old.definition->head, NULL);
            taken[match] = true;
        }
    }
    for (guint i = 0; are_overloads && i < after->len; i++) {
        subject->place = g_array_index(after, TcPlace, i);
        if (!taken[i] && is_first_meeting(subject, (TcPlace){0}, subject->place))
            tell(subject, TC_INTERFACE_SIGNATURE, TC_BREAKS_NOTHING, NULL,
                 subject->place.definition->head);
    }
}

/* Whether an import of Python is the same in both trees, and names nothing that a changed file has.
 * That spares reading a whole package for the sake of its __init__.py. */
static bool is_untouched(const Walk *walk, const Task *task)
{
    const TcDefinition *old = first_of(task->old);
    const TcDefinition *new = first_of(task->new);
    return tc_place_family(g_array_index(task->old->places, TcPlace, 0)) == TC_FAMILY_PYTHON &&
           old->target && g_strcmp0(old->from, new->from) == 0 &&
           g_strcmp0(old->target, new->target) == 0 &&
           !g_hash_table_contains(walk->touched, old->target) &&
           !g_hash_table_contains(walk->touched, "*");
}

static void take_up_kept(Walk *walk, const Task *task)
{
    if (is_untouched(walk, task))
        return;
    g_autoptr(GArray) before = versions_of(walk->old, task->old);
    g_autoptr(GArray) after = versions_of(walk->new, task->new);
    Subject subject = {walk, task->holder, task->old, {0}};
    if (before->len == 1 && after->len == 1)
        compare_versions(&subject, g_array_index(before, TcPlace, 0),
                         g_array_index(after, TcPlace, 0));
    else if (before->len > 0 && after->len > 0 &&
             !tc_scope_may_hide(task->holder->new, task->old->name))
        compare_overloads(&subject, before, after);
}

/* Whether a binding that only one tree has may be in the other too, unseen. */
static bool may_be_unseen(const TcBinding *binding, const TcCodeScope *own,
                          const TcCodeScope *other)
{
    const TcDefinition *definition = first_of(binding);
    return (tc_scope_may_hide(other, binding->name) &&
            !g_hash_table_contains(other->by_name, binding->name)) ||
           tc_scope_knows_less(other, own) || tc_definition_is(definition, TC_TRAIT_OVERRIDE);
}

static void note_loose_end(const Subject *subject, TcInterfaceChange *change)
{
    if (change->change != TC_INTERFACE_SIGNATURE)
        g_array_append_vals(subject->walk->loose,
                            &(TcLooseEnd){change, subject->place.definition, subject->holder, NULL},
                            1);
}

static void take_up_removed(Walk *walk, const Task *task)
{
    const Holder *holder = task->holder;
    g_autoptr(GArray) versions = versions_of(walk->old, task->old);
    if (versions->len == 0)
        return;
    Subject subject = {walk, holder, task->old, g_array_index(versions, TcPlace, 0)};
    if (may_be_unseen(task->old, holder->old, holder->new)) {
        if (tc_scope_warns_of(holder->new, task->old->name) &&
            is_first_meeting(&subject, subject.place, (TcPlace){0}))
            tell(&subject, TC_INTERFACE_DEPRECATED, TC_BREAKS_NOTHING,
                 subject.place.definition->head, NULL);
        return;
    }
    const TcDefinition *definition = subject.place.definition;
    /* Without its own constructor a class has another, which may take the same arguments. */
    bool is_implied = tc_definition_is(definition, TC_TRAIT_CONSTRUCTOR) &&
                      (!definition->parameters ||
                       subject.place.file->outline->language->typing != TC_TYPES_NOMINAL);
    bool is_entry = !definition->parent && tc_place_family(subject.place) == TC_FAMILY_PYTHON;
    if (!is_implied && !is_entry && is_first_meeting(&subject, subject.place, (TcPlace){0}))
        note_loose_end(&subject, tell(&subject, TC_INTERFACE_REMOVED, TC_BREAKS_SOURCE,
                                      definition->head, NULL));
}

static void take_up_added(Walk *walk, const Task *task)
{
    const Holder *holder = task->holder;
    g_autoptr(GArray) versions = versions_of(walk->new, task->new);
    if (versions->len == 0 || may_be_unseen(task->new, holder->new, holder->old))
        return;
    Subject subject = {walk, holder, task->new, g_array_index(versions, TcPlace, 0)};
    const TcDefinition *definition = subject.place.definition;
    bool is_entry = !definition->parent && tc_place_family(subject.place) == TC_FAMILY_PYTHON;
    const char *old_name = g_hash_table_lookup(walk->kept, definition);
    if (is_entry || tc_definition_is(definition, TC_TRAIT_INCIDENTAL) ||
        (old_name && task->new->is_inherited) ||
        !is_first_meeting(&subject, (TcPlace){0}, subject.place))
        return;
    if (old_name && !tc_definition_is(first_of(task->new), TC_TRAIT_IMPORT)) {
        /* A macro keeps the old name for the compiler, but not for the linker. */
        bool is_linked =
            tc_place_family(subject.place) == TC_FAMILY_C && definition->what == TC_WHAT_FUNCTION;
        TcInterfaceChange *change =
            tell(&subject, TC_INTERFACE_ADDED, is_linked ? TC_BREAKS_BINARY : TC_BREAKS_NOTHING,
                 NULL, NULL);
        tc_change_make_rename(change, old_name, change->name);
        return;
    }
    note_loose_end(&subject,
                   tell(&subject, TC_INTERFACE_ADDED,
                        tc_judge_new_member(&holder->pair, definition), NULL, definition->head));
}

static const char *landmark_of(TcSnapshot *snapshot, const TcEntryPoint *entry)
{
    const TcDefinition *top = tc_place_of_file(snapshot, entry->path).definition;
    for (const TcDefinition *member = top ? top->members : NULL; member; member = member->next)
        if (tc_definition_is_function(member) || tc_definition_is_type(member))
            return member->name;
    return NULL;
}

static void tell_of_entry(Walk *walk, const TcEntryPair *entry, const TcEntryPoint *one)
{
    bool is_renamed = entry->old && entry->new && one->has == TC_ENTRY_NAME &&
                      !g_str_equal(entry->old->name, entry->new->name);
    if (one->has == TC_ENTRY_MEMBERS || (entry->old && entry->new && !is_renamed))
        return;
    TcInterfaceChange *change = add_change(
        walk->changes,
        &(TcInterfaceChange){.change = entry->old ? TC_INTERFACE_REMOVED : TC_INTERFACE_ADDED,
                             .what = TC_WHAT_MODULE,
                             .name = (char *)one->name,
                             .module = (char *)one->name,
                             .path = (char *)one->path,
                             .breaks = entry->old ? TC_BREAKS_SOURCE : TC_BREAKS_NOTHING,
                             .prominent = !g_str_has_suffix(one->path, ".py") ||
                                          depth_of(one->name) <= MAX_PROMINENT_DEPTH + 1});
    if (is_renamed)
        tc_change_make_rename(change, entry->old->name, entry->new->name);
    else
        g_array_append_vals(
            walk->loose,
            &(TcLooseEnd){change, NULL, NULL, landmark_of(entry->old ? walk->old : walk->new, one)},
            1);
}

static void enter_entry(Walk *walk, const TcEntryPair *entry)
{
    const TcEntryPoint *one = entry->old ? entry->old : entry->new;
    g_assert(one);
    tell_of_entry(walk, entry, one);
    if ((entry->old && entry->old->has == TC_ENTRY_NAME) ||
        (entry->new && entry->new->has == TC_ENTRY_NAME) ||
        (!entry->new && one->has == TC_ENTRY_MODULE))
        return;
    TcPlace old = tc_place_of_file(walk->old, entry->old ? entry->old->path : NULL);
    TcPlace new = tc_place_of_file(walk->new, entry->new ? entry->new->path : NULL);
    enter(walk, old, new, one->prefix, entry->new ? entry->new->name : one->name, false);
}

static void note_touched(Walk *walk, TcSnapshot *snapshot)
{
    for (guint i = 0; i < snapshot->changed->len; i++) {
        const char *path = snapshot->changed->pdata[i];
        const TcCodeLanguage *language = tc_code_language_of(path);
        const TcDefinition *top = language && language->family == TC_FAMILY_PYTHON
                                      ? tc_place_of_file(snapshot, path).definition
                                      : NULL;
        bool is_front = g_str_has_prefix(tc_path_name(path), "__init__.");
        for (const TcDefinition *member = top ? top->members : NULL; member; member = member->next)
            if (is_front || !member->from || *member->name == '*')
                g_hash_table_add(walk->touched, (char *)member->name);
    }
}

static void mark_exported(const Walk *walk, TcInterfaceChange *change)
{
    g_autofree char *name = g_strdup(change->name);
    for (char *dot = name + strlen(name); dot && !change->prominent; dot = strrchr(name, '.')) {
        *dot = '\0';
        change->prominent = g_hash_table_contains(walk->exported, name);
    }
}

static void free_holder(void *data)
{
    Holder *holder = data;
    g_free(holder->name);
    g_free(holder->module);
    g_free(holder);
}

static Task *next_task(Walk *walk)
{
    Task *task = NULL;
    for (int rank = 0; rank < RANK_COUNT && !task; rank++)
        task = g_queue_pop_head(&walk->tasks[rank]);
    return task;
}

void tc_walk(TcSnapshot *old, TcSnapshot *new, const GPtrArray *entries, GPtrArray *changes)
{
    g_autoptr(GPtrArray) holders = g_ptr_array_new_with_free_func(free_holder);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) kept = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) exported = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) touched = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) loose = g_array_new(false, false, sizeof(TcLooseEnd));
    Walk walk = {.old = old,
                 .new = new,
                 .holders = holders,
                 .told = told,
                 .kept = kept,
                 .exported = exported,
                 .touched = touched,
                 .loose = loose,
                 .changes = changes};
    note_touched(&walk, old);
    note_touched(&walk, new);
    for (guint i = 0; i < entries->len; i++)
        enter_entry(&walk, entries->pdata[i]);
    for (Task *task; (task = next_task(&walk)); g_free(task)) {
        if (task->old && task->new)
            take_up_kept(&walk, task);
        else if (task->old)
            take_up_removed(&walk, task);
        else
            take_up_added(&walk, task);
    }
    for (guint i = 0; i < changes->len; i++)
        mark_exported(&walk, changes->pdata[i]);
    tc_renames_join(loose, changes);
}
