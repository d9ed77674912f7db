#include "code/types.h"
#include "base/text.h"
#include "code/lexer.h"
#include "code/spelling.h"

#define MAX_ALIAS_DEPTH 4
#define MAX_TYPE_BYTES 8192

#define NOISE " struct enum union class typename dyn signed register final readonly "
#define PRIMITIVES " string number boolean bigint symbol null undefined void true false "

/* The names of the type parameters that are in force, from the outermost. */
static void add_generics(GPtrArray *names, const TcDefinition *definition)
{
    if (definition->parent)
        add_generics(names, definition->parent);
    if (!definition->generics)
        return;
    g_autofree char *inner =
        g_strndup(definition->generics + 1, MAX(strlen(definition->generics), 2) - 2);
    g_autoptr(GPtrArray) parameters = tc_split_outermost(inner, ',');
    for (guint i = 0; i < parameters->len; i++) {
        const char *name = parameters->pdata[i];
        name += g_str_has_prefix(name, "const ") ? strlen("const ") : 0;
        if (*name != '\'')
            g_ptr_array_add(names, g_strndup(name, tc_skip_word(name) - name));
    }
}

guint tc_generics_required(const char *generics)
{
    g_autofree char *inner =
        generics ? g_strndup(generics + 1, MAX(strlen(generics), 2) - 2) : g_strdup("");
    g_autoptr(GPtrArray) parameters = tc_split_outermost(inner, ',');
    guint count = 0;
    for (guint i = 0; i < parameters->len; i++) {
        g_autoptr(GPtrArray) sides = tc_split_outermost(parameters->pdata[i], '=');
        count += sides->len == 1 && *(const char *)parameters->pdata[i] != '\'';
    }
    return count;
}

static const char *skip_path(const char *at, const char **last)
{
    for (*last = at; *(at = tc_skip_word(at)) == '.' || (at[0] == ':' && at[1] == ':');) {
        const char *next = at + (*at == '.' ? 1 : 2);
        if (!tc_is_word_char(*next))
            break;
        *last = at = next;
    }
    return at;
}

/* `typedef struct tag name` or `typedef void name`, where the tag is nobody's business. */
static bool is_opaque_handle(TcPlace place, const char *plain_type)
{
    const TcDefinition *definition = place.definition;
    return definition->what == TC_WHAT_TYPE && definition->type && !strpbrk(plain_type, "*([") &&
           (g_str_has_prefix(definition->type, "struct ") || g_str_equal(definition->type, "void"));
}

/* What a type's name is short for, or NULL. */
static const char *alias_text(TcPlace place)
{
    const TcDefinition *definition = place.definition;
    if (!definition || definition->generics || definition->members)
        return NULL;
    if (tc_place_family(place) == TC_FAMILY_C)
        return definition->what == TC_WHAT_TYPE    ? definition->type
               : definition->what == TC_WHAT_MACRO ? definition->value
                                                   : NULL;
    return definition->what == TC_WHAT_TYPE || (definition->what == TC_WHAT_VARIABLE &&
                                                tc_place_family(place) == TC_FAMILY_PYTHON)
               ? definition->value
               : NULL;
}

/* Appends a string, in double quotes, or any other sign but a space. Returns what follows. */
static const char *put_sign(GString *out, const char *at)
{
    const char *end = *at == '"' || *at == '\'' ? tc_skip_string(at) : at + 1;
    for (bool is_space = *at == ' '; at < end && !is_space; at++)
        g_string_append_c(out, *at == '\'' ? '"' : *at);
    return end;
}

/* Appends `type` with a space after each word, and without qualifiers, lifetimes and the names of
 * type parameters. With a snapshot, aliases give way to what they stand for. */
static void put_plain(GString *out, TcSnapshot *snapshot, TcPlace origin, const char *type,
                      int depth)
{
    g_autoptr(GPtrArray) generics = g_ptr_array_new_with_free_func(g_free);
    add_generics(generics, origin.definition);
    TcFamily family = tc_place_family(origin);
    const char *literals_end = type;
    for (const char *at = type, *end; *at && out->len < MAX_TYPE_BYTES; at = end) {
        if (*at == '\'' && family == TC_FAMILY_RUST) {
            end = tc_skip_word(at + 1);
            end += *end == ',';
            continue;
        }
        /* Python quotes a type that is not defined yet. */
        if (family == TC_FAMILY_PYTHON && strchr("'\"", *at) && at >= literals_end) {
            end = at + 1;
            continue;
        }
        if (!tc_is_word_char(*at)) {
            end = put_sign(out, at);
            continue;
        }
        const char *last;
        end = skip_path(at, &last);
        literals_end = g_str_has_prefix(last, "Literal[") ? strchrnul(end, ']') : literals_end;
        g_autofree char *path = g_strndup(at, end - at);
        guint index;
        TcPlace found = snapshot && depth < MAX_ALIAS_DEPTH
                            ? tc_scope_look_up(snapshot, origin, path)
                            : (TcPlace){0};
        if (g_ptr_array_find_with_equal_func(generics, path, g_str_equal, &index))
            g_string_append_printf(out, "$%u ", index);
        else if (alias_text(found) && found.definition != origin.definition)
            put_plain(out, snapshot, found, alias_text(found), depth + 1);
        else if (found.definition && found.definition->what == TC_WHAT_ENUM &&
                 family == TC_FAMILY_C && !origin.file->outline->language->has_overloads)
            g_string_append(out, "int ");
        else if (found.definition && tc_definition_is_type(found.definition))
            g_string_append_printf(out, "%s ", found.definition->name);
        else if (!tc_word_is_in(at, end - at, NOISE))
            g_string_append_printf(out, "%.*s ", (int)(end - last), last);
    }
}

/* Go's `(a, b int)` has lost its names, and is `(int, int)`. */
static void repeat_shared_types(GString *type)
{
    for (size_t i = type->len; i-- > 1 && type->len < MAX_TYPE_BYTES;) {
        if (type->str[i] != ',' || !strchr("(,", type->str[i - 1]))
            continue;
        g_autofree char *shared = g_strndup(type->str + i + 1, strcspn(type->str + i + 1, ",)"));
        g_string_insert(type, (gssize)i, shared);
    }
}

static char *plain(TcSnapshot *snapshot, TcPlace origin, const char *type)
{
    static const char *const synonyms[][2] = {{"interface {}", "any "},
                                              {"unsigned int ", "unsigned "},
                                              {"long int ", "long "},
                                              {"short int ", "short "},
                                              {"<>", ""},
                                              {"(void )", "()"},
                                              {"mut self ", "self "}};
    GString *out = g_string_new(NULL);
    put_plain(out, snapshot, origin, type ? type : "", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (!g_str_has_prefix(out->str, "&mut self"))
            g_string_replace(out, synonyms[i][0], synonyms[i][1], 0);
    const TcDefinition *holder = origin.definition->parent;
    if (holder && tc_place_family(origin) == TC_FAMILY_RUST && holder->what != TC_WHAT_MODULE) {
        g_autofree char *own = g_strconcat(holder->name, " ", NULL);
        char *at = strstr(out->str, own);
        for (; at; at = strstr(at + 1, own)) {
            if (at > out->str && tc_is_word_char(at[-1]))
                continue;
            const char *arguments = at + strlen(own);
            size_t generic = *arguments == '<' ? strspn(arguments, "<$0123456789 ,") : 0;
            gssize start = at - out->str;
            g_string_erase(
                out, start,
                (gssize)(strlen(own) + (generic && arguments[generic] == '>' ? generic + 1 : 0)));
            at = g_string_insert(out, start, "Self ")->str + start + strlen("Self");
        }
    }
    if (tc_place_family(origin) == TC_FAMILY_GO)
        repeat_shared_types(out);
    if (tc_place_family(origin) == TC_FAMILY_GO && out->str[0] == '(' && !strchr(out->str, ',') &&
        out->len > 1)
        g_string_erase(g_string_truncate(out, out->len - 1), 0, 1);
    return g_string_free(out, false);
}

static char *without(const char *type, const char *word)
{
    GString *out = g_string_new(type);
    g_string_replace(out, word, "", 0);
    return g_string_free(out, false);
}

/* The bytes of an integer type on the usual 64-bit systems; negative for a floating one, and 0 if
 * it is no number. */
static int width_of(const char *type)
{
    static const struct {
        const char *names;
        int bytes;
    } widths[] = {
        {" double ", -8},
        {" float ", -4},
        {" long size_t ssize_t off_t time_t ptrdiff_t intptr_t uintptr_t int64_t uint64_t ", 8},
        {" short int16_t uint16_t ", 2},
        {" char bool int8_t uint8_t ", 1},
        {" int unsigned int32_t uint32_t ", 4}};
    size_t first = G_N_ELEMENTS(widths);
    for (const char *at = type, *end; *at; at = end + 1) {
        end = tc_skip_word(at);
        size_t row = 0;
        while (row < G_N_ELEMENTS(widths) && !tc_word_is_in(at, end - at, widths[row].names))
            row++;
        if (*end != ' ' || row == G_N_ELEMENTS(widths))
            return 0;
        first = MIN(first, row);
    }
    return first < G_N_ELEMENTS(widths) ? widths[first].bytes : 0;
}

static TcEffect compare_in_c(const char *old, const char *new, TcFlow flow)
{
    g_autofree char *old_bare = without(old, "const ");
    g_autofree char *new_bare = without(new, "const ");
    if (g_str_equal(old_bare, new_bare)) {
        bool gained = strlen(new) > strlen(old);
        if (!strpbrk(old, "*&[") && flow != TC_FLOW_BOTH)
            return (TcEffect){0};
        bool is_harmless = !strchr(old, '(') && gained == (flow == TC_FLOW_IN);
        return (TcEffect){true, is_harmless ? TC_BREAKS_NOTHING : TC_BREAKS_SOURCE};
    }
    /* C++ passes a value and a reference to a constant alike. */
    g_autofree char *old_value = without(old_bare, strstr(old, "const ") ? "&" : "const ");
    g_autofree char *new_value = without(new_bare, strstr(new, "const ") ? "&" : "const ");
    if (flow != TC_FLOW_BOTH && g_str_equal(old_value, new_value))
        return (TcEffect){true, TC_BREAKS_BINARY};
    /* Code that ignored a result goes on compiling, as does code that passes another number. */
    if ((flow == TC_FLOW_OUT && g_str_equal(old, "void ")) ||
        (width_of(old_bare) && width_of(old_bare) == width_of(new_bare)))
        return (TcEffect){true, TC_BREAKS_NOTHING};
    bool converts = (width_of(old_bare) && width_of(new_bare)) ||
                    (strchr(old, '[') && strncmp(old, new, strcspn(old, "[") + 1) == 0);
    return (TcEffect){true, converts ? TC_BREAKS_BINARY : TC_BREAKS_SOURCE};
}

static void add_alternatives(GPtrArray *into, const char *type, int depth)
{
    g_autoptr(GPtrArray) parts = tc_split_outermost(type, '|');
    for (guint i = 0; i < parts->len; i++) {
        char *part = parts->pdata[i];
        char *list = strchr(part, '[');
        bool is_list = list && list > part && g_str_has_suffix(part, "]") &&
                       depth < MAX_ALIAS_DEPTH &&
                       tc_word_is_in(part, list - part - 1, " Literal Union Optional Annotated ");
        if (*part == '(' && g_str_has_suffix(part, ")") && !strstr(part, "=>") &&
            depth < MAX_ALIAS_DEPTH) {
            part[strlen(part) - 1] = '\0';
            add_alternatives(into, part + 1, depth + 1);
            continue;
        }
        if (!is_list) {
            g_ptr_array_add(into, g_strdup(part));
            continue;
        }
        part[strlen(part) - 1] = '\0';
        g_autoptr(GPtrArray) items = tc_split_outermost(list + 1, ',');
        for (guint k = 0; k < (*part == 'A' ? MIN(items->len, 1) : items->len); k++)
            add_alternatives(into, items->pdata[k], depth + 1);
    }
}

static bool is_literal(const char *type)
{
    return *type == '"' || *type == '-' || g_ascii_isdigit(*type);
}

static bool is_simple(const char *type)
{
    return is_literal(type) || tc_word_is_in(type, strlen(type), PRIMITIVES);
}

/* What no value of another kind can be taken for; NULL for a name that might stand for anything. */
static const char *kind_of(const char *type)
{
    static const char *const kinds[][2] = {
        {"Array ", "array"}, {"ReadonlyArray ", "array"}, {"[", "array"},   {"Map ", "map"},
        {"Set ", "set"},     {"Promise ", "promise"},     {"\"", "string"}, {"true", "boolean"},
        {"false", "boolean"}};
    if (strstr(type, "=>") && strchr("(<", *type))
        return "function";
    if (g_str_has_suffix(type, "[]"))
        return "array";
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(type, kinds[i][0]))
            return kinds[i][1];
    return is_literal(type)                               ? "number"
           : is_simple(type) || g_str_equal(type, "None") ? type
           : *type == '{'                                 ? "object"
                                                          : NULL;
}

/* The names of an object type's members, each between spaces. */
static char *keys_of(const char *type)
{
    GString *keys = g_string_new(" ");
    int depth = 0;
    for (const char *at = type, *end; *at; at = MAX(end, at + 1)) {
        end = tc_skip_word(at);
        depth += (strchr("{([", *at) != NULL) - (strchr("})]", *at) != NULL);
        if (depth == 1 && end > at && *end && end[1] && strchr("?:(", end[1]))
            g_string_append_len(keys, at, end - at + 1);
    }
    return g_string_free(keys, false);
}

static bool has_keys_of(const char *object, const char *other)
{
    g_autofree char *own = keys_of(object);
    g_autofree char *wanted = keys_of(other);
    for (const char *at = wanted + 1, *end; (end = strchr(at, ' ')); at = end + 1)
        if (!tc_word_is_in(at, end - at, own))
            return false;
    return true;
}

static bool admits(const char *type, const char *given, TcFlow flow)
{
    if (g_str_equal(type, given) || is_literal(type))
        return g_str_equal(type, given);
    if (*type == '{' && *given == '{')
        return flow == TC_FLOW_OUT ? has_keys_of(given, type) : has_keys_of(type, given);
    return g_strcmp0(kind_of(type), kind_of(given)) == 0 &&
           !(is_simple(type) && is_simple(given) && strcmp(type, kind_of(type)) != 0);
}

/* Whether `to` certainly refuses something that `from` admits. */
static bool loses(const GPtrArray *from, const GPtrArray *to, TcFlow flow, bool only_literals)
{
    for (guint i = 0; i < to->len; i++)
        if (!kind_of(to->pdata[i]) &&
            (!tc_strings_contain(from, to->pdata[i]) ||
             tc_word_is_in(to->pdata[i], strlen(to->pdata[i]), " any unknown str int ")))
            return false;
    for (guint i = 0; i < from->len; i++) {
        const char *type = from->pdata[i];
        bool is_lost =
            only_literals ? is_literal(type)
                          : kind_of(type) && !tc_word_is_in(type, strlen(type), " void undefined ");
        for (guint k = 0; is_lost && k < to->len; k++)
            is_lost = !admits(to->pdata[k], type, flow);
        if (is_lost)
            return true;
    }
    return false;
}

static TcEffect compare_unions(const char *old, const char *new, TcFlow flow, bool only_literals)
{
    g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) after = g_ptr_array_new_with_free_func(g_free);
    add_alternatives(before, old, 0);
    add_alternatives(after, new, 0);
    bool differs = false;
    for (guint i = 0; i < before->len + after->len; i++) {
        const char *type = i < before->len ? before->pdata[i] : after->pdata[i - before->len];
        differs |= !tc_strings_contain(i < before->len ? after : before, type) &&
                   (!only_literals || is_literal(type));
    }
    bool breaks = flow == TC_FLOW_OUT ? !only_literals && !g_str_equal(old, "void ") &&
                                            loses(after, before, flow, false)
                                      : loses(before, after, flow, only_literals);
    return (TcEffect){differs, breaks ? TC_BREAKS_SOURCE : TC_BREAKS_NOTHING};
}

TcEffect tc_types_compare(const TcPair *pair, const char *old, const char *new, TcFlow flow)
{
    TcTyping typing =
        MIN(pair->old.file->outline->language->typing, pair->new.file->outline->language->typing);
    TcFamily family = tc_place_family(pair->old);
    if (tc_spelt_alike(old, new) || (typing != TC_TYPES_NOMINAL && (!old || !new)))
        return (TcEffect){0};
    g_autofree char *old_plain = plain(NULL, pair->old, old);
    g_autofree char *new_plain = plain(NULL, pair->new, new);
    if (g_str_equal(old_plain, new_plain))
        return (TcEffect){0};
    g_autofree char *before = plain(pair->old_tree, pair->old, old);
    g_autofree char *after = plain(pair->new_tree, pair->new, new);
    /* A type that was renamed may have kept its old name too. */
    g_autofree char *before_now = plain(pair->new_tree, pair->new, old);
    if (g_str_equal(before, after) || g_str_equal(before_now, after))
        return (TcEffect){0};
    if (typing != TC_TYPES_NOMINAL)
        return compare_unions(before, after, flow, typing == TC_TYPES_ADVISORY);
    if (family == TC_FAMILY_C && is_opaque_handle(pair->old, before) &&
        is_opaque_handle(pair->new, after))
        return (TcEffect){true, TC_BREAKS_NOTHING};
    if (family == TC_FAMILY_C)
        return compare_in_c(before, after, flow);
    /* A parameter that becomes generic still takes what it took, as a rule. */
    bool widens = flow == TC_FLOW_IN && family != TC_FAMILY_JAVA &&
                  (strstr(after, "impl ") || (strchr(after, '$') && !strchr(before, '$')));
    g_autofree char *erased = g_strndup(before, strcspn(before, "<"));
    widens |= family == TC_FAMILY_JAVA && g_str_has_prefix(after, erased) &&
              strchr("<", after[strlen(erased)]);
    return (TcEffect){true, widens ? TC_BREAKS_NOTHING : TC_BREAKS_SOURCE};
}

static const char *value_behind(TcSnapshot *snapshot, TcPlace origin, const char *value)
{
    for (int depth = 0; depth < MAX_ALIAS_DEPTH; depth++) {
        const char *last;
        TcPlace found =
            *skip_path(value, &last) ? (TcPlace){0} : tc_scope_look_up(snapshot, origin, value);
        if (!found.definition || !found.definition->value ||
            found.definition->what == TC_WHAT_VARIANT)
            break;
        origin = found;
        value = found.definition->value;
    }
    return value;
}

bool tc_values_differ(const TcPair *pair, const char *old, const char *new)
{
    if (!old || !new || tc_spelt_alike(old, new))
        return !old != !new;
    /* `os.sep` may have become `sep`. */
    const char *old_last;
    const char *new_last;
    if (!*skip_path(old, &old_last) && !*skip_path(new, &new_last) &&
        g_str_equal(old_last, new_last) && (old_last == old || new_last == new) &&
        !g_ascii_isdigit(*old))
        return false;
    old += g_str_has_prefix(old, "u\"") || g_str_has_prefix(old, "u'");
    old = value_behind(pair->old_tree, pair->old, old);
    new = value_behind(pair->new_tree, pair->new, new);
    char *old_end;
    char *new_end;
    bool is_same_number =
        g_ascii_strtod(old, &old_end) == g_ascii_strtod(new, &new_end) && !*old_end && !*new_end;
    return !is_same_number && !tc_spelt_alike(old, new);
}
