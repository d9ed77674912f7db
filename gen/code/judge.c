#include "code/judge.h"
#include "code/lexer.h"
#include "code/signature.h"
#include "code/spelling.h"

typedef struct {
    const TcPair *pair;
    const TcDefinition *old, *new;
    TcFamily family;
    TcFinding found;
    void *data;
} Case;

static void report(const Case *c, TcInterfaceVerb verb, TcEffect effect)
{
    if (effect.differs)
        c->found(verb, effect.breaks, c->old->head, c->new->head, c->data);
}

static bool is_callable(const TcDefinition *definition)
{
    return tc_definition_is_function(definition) ||
           (definition->what == TC_WHAT_MACRO && definition->parameters);
}

static bool name_has(const TcDefinition *definition, const char *word)
{
    return strcasestr(definition->name, word) != NULL;
}

static bool is_plain_value(const char *value)
{
    return *value == '"' || *value == '\'' || g_ascii_isdigit(*value) || *value == '-' ||
           g_ascii_strcasecmp(value, "true") == 0 || g_ascii_strcasecmp(value, "false") == 0;
}

/* Two calls may well give the same. */
static TcBreaks breaks_of_default(const char *before, const char *after)
{
    bool are_calls = g_str_has_suffix(before, "()") && g_str_has_suffix(after, "()");
    return are_calls ? TC_BREAKS_NOTHING : TC_BREAKS_BEHAVIOUR;
}

static void judge_function(const Case *c)
{
    g_autoptr(GArray) defaults = g_array_new(false, false, sizeof(TcChangedDefault));
    report(c, TC_INTERFACE_SIGNATURE, tc_signatures_compare(c->pair, defaults));
    for (guint i = 0; i < defaults->len; i++) {
        TcChangedDefault changed = g_array_index(defaults, TcChangedDefault, i);
        g_autofree char *before = g_strdup_printf("%s=%s", changed.old->name, changed.old->value);
        g_autofree char *after = g_strdup_printf("%s=%s", changed.new->name, changed.new->value);
        c->found(TC_INTERFACE_DEFAULT, breaks_of_default(changed.old->value, changed.new->value),
                 before, after, c->data);
    }
}

/* A field's default, or NULL: `field(default=3, doc="...")` has 3. */
static char *default_of(const TcDefinition *field)
{
    const char *value = field->value;
    const char *open = value ? strchr(value, '(') : NULL;
    if (!open || open - value < 5 || g_ascii_strncasecmp(open - 5, "field", 5) != 0 ||
        !g_str_has_suffix(value, ")"))
        return g_strdup(value);
    g_autofree char *list = g_strndup(open + 1, strlen(open) - 2);
    g_autoptr(GPtrArray) arguments = tc_split_outermost(list, ',');
    for (guint i = 0; i < arguments->len; i++) {
        const char *argument = arguments->pdata[i];
        const char *end = tc_skip_word(argument);
        if (*end != '=')
            return g_str_equal(argument, "...") ? NULL : g_strdup(argument);
        if (tc_word_is_in(argument, end - argument, " default default_factory factory init "))
            return g_strdup(end + 1);
    }
    return NULL;
}

static void judge_default(const Case *c)
{
    g_autofree char *before = default_of(c->old);
    g_autofree char *after = default_of(c->new);
    bool is_record = tc_definition_is(c->new->parent, TC_TRAIT_RECORD);
    if (before && after && tc_values_differ(c->pair, before, after))
        c->found(TC_INTERFACE_DEFAULT, breaks_of_default(before, after), before, after, c->data);
    else if (is_record && before && !after)
        report(c, TC_INTERFACE_SIGNATURE, (TcEffect){true, TC_BREAKS_SOURCE});
}

static bool is_last_of_enum(const TcDefinition *variant)
{
    return !variant->next || variant->next->what != TC_WHAT_VARIANT;
}

static TcBreaks breaks_of_value(const Case *c, bool is_certain)
{
    /* A count of the others, as the last of an enum is, grows by design. */
    bool is_count =
        c->old->what == TC_WHAT_VARIANT &&
        (name_has(c->old, "last") || name_has(c->old, "max") || name_has(c->old, "count") ||
         name_has(c->old, "num") || name_has(c->old, "end")) &&
        is_last_of_enum(c->new);
    if (!is_certain || is_count || g_str_has_suffix(c->old->name, "_LAST"))
        return TC_BREAKS_NOTHING;
    if (c->family == TC_FAMILY_C)
        return TC_BREAKS_BINARY;
    return c->old->what == TC_WHAT_VARIANT || c->family == TC_FAMILY_GO ? TC_BREAKS_BEHAVIOUR
                                                                        : TC_BREAKS_NOTHING;
}

static void judge_value(const Case *c)
{
    const TcDefinition *old = c->old;
    const TcDefinition *new = c->new;
    /* That a release has another number is no news. */
    if (name_has(old, "version") || name_has(old, "_ver_") || name_has(old, "timestamp") ||
        name_has(old, "copyright"))
        if (old->what != TC_WHAT_VARIANT)
            return;
    bool are_numbers = old->traits & new->traits &TC_TRAIT_NUMBER;
    if (are_numbers
            ? old->number == new->number
            : !old->value || !new->value || !tc_values_differ(c->pair, old->value, new->value))
        return;
    /* C's ~0 and 0xffffffff set the same bits of an int. */
    if (are_numbers && c->family == TC_FAMILY_C && MIN(old->number, new->number) < 0 &&
        (guint64)MAX(old->number, new->number) - (guint64)MIN(old->number, new->number) ==
            (guint64)G_MAXUINT32 + 1)
        return;
    bool is_certain = are_numbers || (is_plain_value(old->value) && is_plain_value(new->value));
    bool by_text =
        !are_numbers || (old->value && new->value && !tc_spelt_alike(old->value, new->value));
    g_autofree char *before =
        by_text ? g_strdup(old->value) : g_strdup_printf("%" G_GINT64_FORMAT, old->number);
    g_autofree char *after =
        by_text ? g_strdup(new->value) : g_strdup_printf("%" G_GINT64_FORMAT, new->number);
    if (is_certain && name_has(old, "default") && old->what != TC_WHAT_VARIANT)
        c->found(TC_INTERFACE_DEFAULT, TC_BREAKS_BEHAVIOUR, before, after, c->data);
    else if (is_certain || c->family == TC_FAMILY_C)
        c->found(TC_INTERFACE_VALUE, breaks_of_value(c, is_certain), before, after, c->data);
}

static TcEffect compare_data(const Case *c)
{
    if (tc_definition_is(c->old, TC_TRAIT_OPAQUE) || tc_definition_is(c->new, TC_TRAIT_OPAQUE))
        return (TcEffect){0};
    /* Where a type is left out, it is that of the value. An inner struct speaks for itself. */
    bool is_inferred = (!c->old->type || !c->new->type) && c->old->what != TC_WHAT_VARIANT &&
                       c->old->what != TC_WHAT_STRUCT;
    TcEffect effect =
        is_inferred || (c->old->members && c->new->members && c->family != TC_FAMILY_RUST)
            ? (TcEffect){0}
            : tc_types_compare(c->pair, c->old->type, c->new->type, TC_FLOW_BOTH);
    if (c->family == TC_FAMILY_PYTHON && c->old->what == TC_WHAT_VARIABLE && c->old->value &&
        strstr(c->old->value, "Literal["))
        effect = tc_types_compare(c->pair, c->old->value, c->new->value, TC_FLOW_BOTH);
    if (c->family == TC_FAMILY_SCRIPT && (c->old->traits ^ c->new->traits) & TC_TRAIT_OPTIONAL)
        effect =
            tc_effect_worst(effect, (TcEffect){true, tc_definition_is(c->old, TC_TRAIT_OPTIONAL)
                                                         ? TC_BREAKS_SOURCE
                                                         : TC_BREAKS_NOTHING});
    return effect;
}

static void judge_data(const Case *c)
{
    report(c, TC_INTERFACE_TYPE, compare_data(c));
    if (tc_definition_is(c->old, TC_TRAIT_OPAQUE | TC_TRAIT_PROPERTY) ||
        tc_definition_is(c->new, TC_TRAIT_OPAQUE | TC_TRAIT_PROPERTY))
        return;
    bool is_default = c->old->what == TC_WHAT_FIELD && c->old->type &&
                      c->family != TC_FAMILY_JAVA && !tc_definition_is(c->old, TC_TRAIT_STATIC);
    if (is_default)
        judge_default(c);
    else if (c->old->what != TC_WHAT_TYPE)
        judge_value(c);
}

/* The names of the fields that both versions have, in this one's order. */
static char *order_of(const TcDefinition *type, const TcCodeScope *other)
{
    GString *order = g_string_new(NULL);
    for (const TcDefinition *field = type->members; field; field = field->next)
        if (field->what == TC_WHAT_FIELD &&
            !tc_definition_is(field, TC_TRAIT_STATIC | TC_TRAIT_OPTIONAL) &&
            g_hash_table_contains(other->by_name, field->name))
            g_string_append_printf(order, "%s%s", order->len > 0 ? ", " : "", field->name);
    return g_string_free(order, false);
}

static char *positions_of(const TcDefinition *record)
{
    GString *list = g_string_new(NULL);
    for (const TcDefinition *field = record->members; field; field = field->next) {
        if (g_strrstr(field->type ? field->type : "", "KW_ONLY"))
            break;
        if (field->what == TC_WHAT_FIELD && field->type &&
            !tc_definition_is(field, TC_TRAIT_PROPERTY) && !strstr(field->head, "ClassVar") &&
            !strstr(field->head, "init=False") && !strstr(field->head, "kw_only=True"))
            g_string_append_printf(list, "%s, ", field->name);
    }
    return g_string_free(list, false);
}

/* A dataclass takes its fields in order, so new ones must come last. */
static void judge_positions(const Case *c, const TcCodeScope *after)
{
    g_autofree char *before = positions_of(c->old);
    g_autofree char *now = positions_of(c->new);
    if (!*now || g_str_has_prefix(now, before) || g_str_has_prefix(before, now) ||
        g_hash_table_contains(after->by_name, "__init__"))
        return;
    g_autofree char *old_call =
        g_strdup_printf("%s(%.*s)", c->old->name, (int)strlen(before) - 2, before);
    g_autofree char *new_call =
        g_strdup_printf("%s(%.*s)", c->new->name, (int)strlen(now) - 2, now);
    c->found(TC_INTERFACE_SIGNATURE, TC_BREAKS_SOURCE, old_call, new_call, c->data);
}

static void judge_bases(const Case *c, const TcCodeScope *before, const TcCodeScope *after)
{
    bool is_structural = c->family == TC_FAMILY_SCRIPT && c->old->what != TC_WHAT_CLASS;
    if (is_structural || (c->family == TC_FAMILY_GO && c->old->what == TC_WHAT_INTERFACE) ||
        tc_scope_knows_less(after, before))
        return;
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(before->ancestors), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        if (GPOINTER_TO_INT(g_hash_table_lookup(before->ancestors, name->data)) !=
                TC_REACH_PUBLIC ||
            g_hash_table_contains(after->ancestors, name->data) ||
            tc_scope_may_hide(after, name->data))
            continue;
        /* Rust's traits are not in the head, and those of a type that a macro touches may be
         * anywhere. */
        g_autofree char *implementation =
            g_strdup_printf("impl %s for %s", (char *)name->data, c->old->name);
        if (c->family == TC_FAMILY_RUST && c->old->what != TC_WHAT_INTERFACE) {
            if (!tc_scope_may_hide(after, c->new->name))
                c->found(TC_INTERFACE_TYPE, TC_BREAKS_SOURCE, implementation, NULL, c->data);
        } else if (c->family != TC_FAMILY_RUST && !tc_spelt_alike(c->old->head, c->new->head)) {
            report(c, TC_INTERFACE_TYPE, (TcEffect){true, TC_BREAKS_SOURCE});
            return;
        } else if (c->family == TC_FAMILY_GO) {
            c->found(TC_INTERFACE_TYPE, TC_BREAKS_SOURCE, name->data, NULL, c->data);
        }
    }
}

static void judge_type(const Case *c)
{
    const TcCodeScope *before = tc_scope_of(c->pair->old_tree, c->pair->old);
    const TcCodeScope *after = tc_scope_of(c->pair->new_tree, c->pair->new);
    unsigned gained = c->new->traits & ~c->old->traits;
    bool counts_generics = c->family == TC_FAMILY_GO || c->family == TC_FAMILY_RUST;
    if (gained & (TC_TRAIT_FINAL | TC_TRAIT_ABSTRACT) ||
        (counts_generics &&
         tc_generics_required(c->old->generics) != tc_generics_required(c->new->generics)))
        report(c, TC_INTERFACE_TYPE, (TcEffect){true, TC_BREAKS_SOURCE});
    else if (c->old->what == TC_WHAT_TYPE || c->family == TC_FAMILY_RUST)
        report(c, TC_INTERFACE_TYPE, compare_data(c));
    if (gained & TC_TRAIT_EXTENSIBLE &&
        tc_judge_new_member(
            &(TcPair){c->pair->old_tree, c->pair->old_tree, c->pair->old, c->pair->old},
            &(TcDefinition){.what =
                                c->old->what == TC_WHAT_ENUM ? TC_WHAT_VARIANT : TC_WHAT_FIELD})) {
        g_autofree char *marked = g_strconcat("#[non_exhaustive] ", c->new->head, NULL);
        c->found(TC_INTERFACE_TYPE, TC_BREAKS_SOURCE, c->old->head, marked, c->data);
    }
    judge_bases(c, before, after);
    if ((c->old->traits | c->new->traits) & TC_TRAIT_PARTIAL)
        return;
    if (c->old->traits & c->new->traits &TC_TRAIT_BY_POSITION)
        judge_positions(c, after);
    if (c->family != TC_FAMILY_C || c->old->what == TC_WHAT_UNION)
        return;
    g_autofree char *old_order = order_of(c->old, after);
    g_autofree char *new_order = order_of(c->new, before);
    if (strlen(old_order) == strlen(new_order) && !g_str_equal(old_order, new_order))
        c->found(TC_INTERFACE_TYPE, TC_BREAKS_BINARY, old_order, new_order, c->data);
}

/* A function has become a field, a struct an interface, or the like. */
static TcEffect compare_kinds(const Case *c)
{
    const TcDefinition *old = c->old;
    const TcDefinition *new = c->new;
    bool is_property =
        tc_definition_is(old, TC_TRAIT_PROPERTY) || tc_definition_is(new, TC_TRAIT_PROPERTY);
    bool is_nominal = c->pair->new.file->outline->language->typing == TC_TYPES_NOMINAL;
    if (!is_nominal)
        return is_property && c->family == TC_FAMILY_PYTHON &&
                       (is_callable(old) || is_callable(new))
                   ? (TcEffect){true, TC_BREAKS_SOURCE}
                   : (TcEffect){0};
    if (c->family == TC_FAMILY_C) {
        /* Programs that were linked to the function look for a symbol that is gone. */
        if (old->what == TC_WHAT_FUNCTION && new->what == TC_WHAT_MACRO)
            return (TcEffect){true, g_str_has_prefix(old->head, "static") ? TC_BREAKS_NOTHING
                                                                          : TC_BREAKS_BINARY};
        return (TcEffect){0};
    }
    /* An alias, or a variable that holds the function, may serve as well. */
    bool may_serve = new->value && (new->what == TC_WHAT_TYPE || new->what == TC_WHAT_VARIABLE) &&
                     old->what != TC_WHAT_CONSTANT;
    may_serve |= old->value && old->what == TC_WHAT_TYPE;
    return may_serve ? (TcEffect){0} : (TcEffect){true, TC_BREAKS_SOURCE};
}

static Case case_of(const TcPair *pair, TcFinding found, void *data)
{
    return (Case){
        pair, pair->old.definition, pair->new.definition, tc_place_family(pair->old), found, data};
}

static bool are_of_a_kind(const Case *c)
{
    if (is_callable(c->old) || is_callable(c->new))
        return is_callable(c->old) == is_callable(c->new) &&
               (c->old->what == TC_WHAT_MACRO) == (c->new->what == TC_WHAT_MACRO);
    bool are_types = tc_definition_is_type(c->old) && tc_definition_is_type(c->new);
    if (c->family == TC_FAMILY_C || c->family == TC_FAMILY_PYTHON || c->family == TC_FAMILY_SCRIPT)
        return are_types ? c->family != TC_FAMILY_C ||
                               (c->old->what == TC_WHAT_TYPE) == (c->new->what == TC_WHAT_TYPE)
                         : !tc_definition_is_type(c->old) && !tc_definition_is_type(c->new);
    return c->old->what == c->new->what;
}

void tc_judge_pair(const TcPair *pair, TcFinding found, void *data)
{
    Case c = case_of(pair, found, data);
    if (!are_of_a_kind(&c))
        report(&c, TC_INTERFACE_TYPE, compare_kinds(&c));
    else if (is_callable(c.old))
        judge_function(&c);
    else if (tc_definition_is_type(c.old))
        judge_type(&c);
    else if (c.old->what != TC_WHAT_MODULE)
        judge_data(&c);
}

static void note_effect(G_GNUC_UNUSED TcInterfaceVerb verb, TcBreaks breaks,
                        G_GNUC_UNUSED const char *before, G_GNUC_UNUSED const char *after,
                        void *data)
{
    *(TcEffect *)data = tc_effect_worst(*(TcEffect *)data, (TcEffect){true, breaks});
}

TcEffect tc_judge_overload(const TcPair *pair)
{
    TcEffect effect = {0};
    Case c = case_of(pair, note_effect, &effect);
    if (!are_of_a_kind(&c))
        return (TcEffect){true, TC_BREAKS_SOURCE};
    tc_judge_pair(pair, note_effect, &effect);
    return effect;
}

/* Whether it has a field, variant or method that users cannot name, so they cannot list them all.
 */
static bool is_sealed(const TcCodeScope *scope, TcWhat what)
{
    for (guint i = 0; i < scope->bindings->len; i++) {
        const TcBinding *binding = scope->bindings->pdata[i];
        if (binding->reach != TC_REACH_PUBLIC &&
            g_array_index(binding->places, TcPlace, 0).definition->what == what)
            return true;
    }
    return false;
}

static bool has_optional_member(const TcDefinition *type)
{
    for (const TcDefinition *member = type->members; member; member = member->next)
        if (tc_definition_is(member, TC_TRAIT_OPTIONAL))
            return true;
    return false;
}

TcBreaks tc_judge_new_member(const TcPair *holders, const TcDefinition *member)
{
    const TcDefinition *holder = holders->old.definition;
    if (!holder || holder->what == TC_WHAT_MODULE ||
        tc_definition_is(member, TC_TRAIT_STATIC | TC_TRAIT_OPTIONAL))
        return TC_BREAKS_NOTHING;
    TcFamily family = tc_place_family(holders->old);
    const TcCodeScope *before = tc_scope_of(holders->old_tree, holders->old);
    bool is_field = member->what == TC_WHAT_FIELD &&
                    !tc_definition_is(member, TC_TRAIT_PROPERTY | TC_TRAIT_HOISTED);
    bool breaks = false;
    if (tc_definition_is(member, TC_TRAIT_ABSTRACT)) {
        breaks = !(family == TC_FAMILY_GO && is_sealed(before, TC_WHAT_METHOD)) &&
                 !g_hash_table_contains(before->ancestors, "Sealed");
    } else if (family == TC_FAMILY_C) {
        return is_field && holder->what != TC_WHAT_UNION && holder->members ? TC_BREAKS_BINARY
                                                                            : TC_BREAKS_NOTHING;
    } else if (family == TC_FAMILY_RUST) {
        breaks = (is_field || member->what == TC_WHAT_VARIANT) &&
                 !tc_definition_is(holder, TC_TRAIT_EXTENSIBLE) &&
                 !is_sealed(before, member->what) &&
                 (holder->members || !strchr(holder->head, '('));
    } else if (is_field && family == TC_FAMILY_SCRIPT) {
        /* What has optional members is something that users fill in. */
        breaks = holder->what != TC_WHAT_CLASS && has_optional_member(holder);
    } else if (is_field && tc_definition_is(holder, TC_TRAIT_RECORD) && member->type) {
        g_autofree char *value = default_of(member);
        breaks = !value && !strstr(member->type, "ClassVar");
    }
    return breaks ? TC_BREAKS_SOURCE : TC_BREAKS_NOTHING;
}
