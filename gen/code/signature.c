#include "code/signature.h"
#include <string.h>

#define VARIADIC (TC_TRAIT_REST | TC_TRAIT_KEYWORDS)

static const TcEffect harmless = {true, TC_BREAKS_NOTHING};
static const TcEffect fatal = {true, TC_BREAKS_SOURCE};

/* Those that callers give: not Python's `self`, `/` and `*`, nor C's `void`. */
static GPtrArray *parameters_of(TcPlace place)
{
    const TcDefinition *function = place.definition;
    bool is_python = tc_place_family(place) == TC_FAMILY_PYTHON;
    bool is_bound = is_python && function->what == TC_WHAT_METHOD &&
                    !tc_definition_is(function, TC_TRAIT_STATIC);
    GPtrArray *parameters = g_ptr_array_new();
    for (const TcDefinition *one = function->parameters; one; one = one->next)
        if (!(is_python && !*one->name) && g_strcmp0(one->head, "void") != 0 &&
            !(is_bound && one == function->parameters && !tc_definition_is(one, VARIADIC)))
            g_ptr_array_add(parameters, (void *)one);
    return parameters;
}

static const TcDefinition *nth(const GPtrArray *parameters, guint index)
{
    return index < parameters->len ? parameters->pdata[index] : NULL;
}

static bool has_one(const GPtrArray *parameters, unsigned trait)
{
    for (guint i = 0; i < parameters->len; i++)
        if (tc_definition_is(nth(parameters, i), trait))
            return true;
    return false;
}

static TcEffect compare_parameter(const TcPair *pair, const TcDefinition *old,
                                  const TcDefinition *new, GArray *defaults)
{
    TcEffect effect = tc_types_compare(pair, old->type, new->type, TC_FLOW_IN);
    bool was_optional = tc_definition_is(old, TC_TRAIT_OPTIONAL);
    if (was_optional != tc_definition_is(new, TC_TRAIT_OPTIONAL))
        return tc_effect_worst(effect,
                               was_optional && !tc_definition_is(new, VARIADIC) ? fatal : harmless);
    /* Another parameter may have taken its place. */
    bool is_same = g_str_equal(old->name, new->name) || !effect.differs;
    if (defaults && is_same && old->value &&
        new->value &&tc_values_differ(pair, old->value, new->value))
        g_array_append_vals(defaults, &(TcChangedDefault){old, new}, 1);
    return effect;
}

/* The place of the new parameter that takes what `old` did, or one past the last. */
static guint successor(const TcDefinition *old, guint place, const GPtrArray *parameters,
                       bool is_positional)
{
    for (guint i = 0; i < parameters->len; i++) {
        const TcDefinition *new = nth(parameters, i);
        if ((old->traits & VARIADIC) == (new->traits &VARIADIC) &&
            (tc_definition_is(old, VARIADIC) ||
             (is_positional ? i == place : g_str_equal(old->name, new->name))))
            return i;
    }
    return parameters->len;
}

static TcEffect compare_by_name(const TcPair *pair, const GPtrArray *before, const GPtrArray *after,
                                GArray *defaults)
{
    TcEffect effect = {0};
    g_autofree bool *taken = g_new0(bool, after->len + 1);
    const char *function = pair->old.definition->name;
    bool is_operator =
        g_str_has_prefix(function, "__") && !strstr(" __init__ __new__ __call__ ", function);
    for (guint i = 0; i < before->len; i++) {
        const TcDefinition *old = nth(before, i);
        bool by_keyword = tc_definition_is(old, TC_TRAIT_BY_KEYWORD);
        bool by_position = !by_keyword && (tc_definition_is(old, TC_TRAIT_BY_POSITION) ||
                                           is_operator || g_str_has_prefix(old->name, "__"));
        guint place = successor(old, i, after, by_position);
        const TcDefinition *new = nth(after, place);
        taken[place] = true;
        if (!new) {
            bool is_swallowed = !tc_definition_is(old, VARIADIC) &&
                                (by_keyword || has_one(after, TC_TRAIT_REST)) &&
                                (by_position || has_one(after, TC_TRAIT_KEYWORDS));
            effect = tc_effect_worst(
                effect, is_swallowed || (by_keyword && *old->name == '_') ? harmless : fatal);
        } else if (!tc_definition_is(old, VARIADIC)) {
            bool lost_place =
                !by_keyword && (place != i || tc_definition_is(new, TC_TRAIT_BY_KEYWORD));
            bool lost_name = !by_position && tc_definition_is(new, TC_TRAIT_BY_POSITION);
            effect = tc_effect_worst(effect, lost_place || lost_name
                                                 ? fatal
                                                 : compare_parameter(pair, old, new, defaults));
        }
    }
    for (guint i = 0; i < after->len; i++)
        if (!taken[i])
            effect = tc_effect_worst(
                effect,
                tc_definition_is(nth(after, i), TC_TRAIT_OPTIONAL | VARIADIC) ? harmless : fatal);
    return effect;
}

static TcEffect compare_by_position(const TcPair *pair, const GPtrArray *before,
                                    const GPtrArray *after, GArray *defaults)
{
    TcTyping typing = pair->new.file->outline->language->typing;
    TcFamily family = tc_place_family(pair->new);
    TcEffect effect = {0};
    for (guint i = 0; i < MAX(before->len, after->len); i++) {
        const TcDefinition *old = nth(before, i);
        const TcDefinition *new = nth(after, i);
        TcEffect one = fatal;
        if (old && new && (old->traits & VARIADIC) == (new->traits &VARIADIC))
            one = compare_parameter(pair, old, new, defaults);
        else if (family == TC_FAMILY_SCRIPT && has_one(after, TC_TRAIT_REST))
            one = harmless;
        else if (!old && tc_definition_is(new, TC_TRAIT_OPTIONAL))
            one.breaks = family == TC_FAMILY_C ? TC_BREAKS_BINARY : TC_BREAKS_NOTHING;
        else if (new &&tc_definition_is(new, TC_TRAIT_REST) && family != TC_FAMILY_GO)
            one.breaks =
                pair->new.definition->what == TC_WHAT_MACRO ? TC_BREAKS_NOTHING : TC_BREAKS_BINARY;
        /* JavaScript passes and drops arguments without complaint. */
        if (typing == TC_TYPES_ADVISORY && one.breaks)
            one.breaks = old ? TC_BREAKS_BEHAVIOUR : TC_BREAKS_NOTHING;
        effect = tc_effect_worst(effect, one);
    }
    return effect;
}

TcEffect tc_signatures_compare(const TcPair *pair, GArray *defaults)
{
    const TcDefinition *old = pair->old.definition;
    const TcDefinition *new = pair->new.definition;
    g_autoptr(GPtrArray) before = parameters_of(pair->old);
    g_autoptr(GPtrArray) after = parameters_of(pair->new);
    TcFamily family = tc_place_family(pair->old);
    TcEffect effect = family == TC_FAMILY_PYTHON
                          ? compare_by_name(pair, before, after, defaults)
                          : compare_by_position(pair, before, after, defaults);
    if (!tc_definition_is(old, TC_TRAIT_CONSTRUCTOR))
        effect = tc_effect_worst(effect, tc_types_compare(pair, old->type, new->type, TC_FLOW_OUT));
    /* What a header defines is compiled with its caller. */
    if (effect.breaks == TC_BREAKS_BINARY && family == TC_FAMILY_C &&
        (strstr(old->head, "inline ") || g_str_has_prefix(old->head, "constexpr ")))
        effect.breaks = TC_BREAKS_NOTHING;
    unsigned lost = old->traits & ~new->traits;
    unsigned gained = new->traits & ~old->traits;
    /* A function that says it returns a promise may do so with or without `async`. */
    bool is_awaited =
        family == TC_FAMILY_SCRIPT && (lost & TC_TRAIT_ASYNC || (old->type && new->type));
    if ((!is_awaited && (lost | gained) & TC_TRAIT_ASYNC) ||
        gained & (TC_TRAIT_ABSTRACT | TC_TRAIT_FINAL | TC_TRAIT_RECEIVER) ||
        (lost & TC_TRAIT_STATIC && family != TC_FAMILY_PYTHON))
        effect = tc_effect_worst(
            effect,
            gained & TC_TRAIT_FINAL && tc_definition_is(old, TC_TRAIT_STATIC) ? harmless : fatal);
    return effect;
}
