#include "code/macros.h"
#include "code/lexer.h"

#define MAX_WORDS 24
#define MAX_PARAMETER_DEPTH 8

/* They say nothing of a type. */
#define LEADERS                                                                                    \
    " typedef extern static inline virtual explicit friend constexpr consteval template "          \
    "namespace "                                                                                   \
    "using public private protected ~ "
#define QUALIFIERS                                                                                 \
    " const volatile restrict register mutable typename struct union enum class final override "   \
    "noexcept thread_local "
#define BUILT_IN " void char short int long float double signed unsigned bool auto "
#define NOT_MACROS " _Bool _Atomic _Alignas _Static_assert __int64 __int128 __typeof__ "

typedef struct {
    TcMasking *masking;
    char *text;
    const TcSpan *tokens;
    guint count;
    guint *partners;     /* for a bracket that opens, the one that closes it, or the last token */
    bool *ends_type;     /* for a brace, whether the names of a struct or the like follow it */
    GHashTable *classes; /* the names of those that have begun */
    bool deprecated;     /* the declaration at hand lost a macro that said so */
} Code;

/* A name in a declaration, with its arguments if it has any: the tokens from `first` to `last`. */
typedef struct {
    guint first, last;
    bool is_macro;
    bool may_be_macro; /* though it is in small letters, as `lib_public` */
} Word;

static char at(const Code *code, guint index)
{
    return index < code->count ? code->text[code->tokens[index].start] : '\0';
}

static bool is_in(const Code *code, guint index, const char *list)
{
    return index < code->count &&
           tc_word_is_in(code->text + code->tokens[index].start,
                         code->tokens[index].end - code->tokens[index].start, list);
}

static bool is_name(const Code *code, guint index)
{
    return tc_is_word_char(at(code, index)) && !g_ascii_isdigit(at(code, index));
}

static bool holds(const Code *code, guint first, guint last, const char *text)
{
    guint start = code->tokens[first].start;
    return memmem(code->text + start, code->tokens[last].end - start, text, strlen(text)) != NULL;
}

/* API, PyAPI_FUNC, __nonnull, _In_. */
static bool is_macro(const Code *code, guint index)
{
    if (!is_name(code, index) || is_in(code, index, NOT_MACROS))
        return false;
    const char *start = code->text + code->tokens[index].start;
    const char *end = code->text + code->tokens[index].end;
    const char *tail = end;
    while (tail > start && !g_ascii_islower(tail[-1]))
        tail--;
    return (start[0] == '_' && (start[1] == '_' || g_ascii_isupper(start[1]))) ||
           (tail == start ? end - start >= 2
                          : *tail == '_' && end - tail > 3 && g_ascii_isupper(tail[1]));
}

static char *name_at(const Code *code, guint index)
{
    TcSpan token = code->tokens[index];
    return g_strndup(code->text + token.start, token.end - token.start);
}

static bool is_class(const Code *code, guint index)
{
    g_autofree char *name = name_at(code, index);
    return g_hash_table_contains(code->classes, name);
}

static void blank(Code *code, guint first, guint last)
{
    tc_blank(code->text, code->tokens[first].start, code->tokens[last].end);
}

static void remove_macro(Code *code, Word word)
{
    code->deprecated |=
        holds(code, word.first, word.first, "DEPRECATED") ||
        (at(code, word.first) == '_' && holds(code, word.first, word.last, "deprecated"));
    if (word.last > word.first)
        tc_collect_words(code->masking->hidden, code->text + code->tokens[word.first + 1].start,
                         code->text + code->tokens[word.last].start);
    blank(code, word.first, word.last);
}

/* `M(int)` becomes `int`. */
static void unwrap(Code *code, Word word)
{
    code->deprecated |= holds(code, word.first, word.first, "DEPRECATED");
    blank(code, word.first, word.first + 1);
    blank(code, word.last, word.last);
}

static guint next_token(const Code *code, guint index)
{
    return MAX(code->partners[index], index) + 1;
}

static guint skip_template_arguments(const Code *code, guint index, guint end)
{
    for (int depth = 0; index < end; index = next_token(code, index))
        if ((depth += (at(code, index) == '<') - (at(code, index) == '>')) == 0)
            break;
    return index;
}

static void mask_declaration(Code *code, guint first, guint end, int depth);

static void mask_parameters(Code *code, guint open, int depth)
{
    bool deprecated = code->deprecated;
    guint close = code->partners[open];
    for (guint first = open + 1, i = first; i <= close && depth < MAX_PARAMETER_DEPTH;
         i = next_token(code, i)) {
        if (i == close || at(code, i) == ',') {
            mask_declaration(code, first, i, depth + 1);
            first = i + 1;
        }
    }
    code->deprecated = deprecated;
}

/* Whether the macro with arguments at `index` is dealt with: it has one of the shapes
 * `M(name)(int)` and `name M((int))`, which hold a declarator, or it is an attribute. */
static bool mask_call(Code *code, Word word, guint words_before)
{
    guint open = word.first + 1;
    if (word.last == open + 2 && is_name(code, open + 1) && at(code, word.last + 1) == '(') {
        blank(code, word.first, open);
        memcpy(code->text + code->tokens[open].start - 1, "(*", 2);
        return true;
    }
    if (at(code, open + 1) == '(' && words_before >= 2 &&
        !holds(code, word.first, word.first, "attr")) {
        unwrap(code, word);
        return true;
    }
    if (is_name(code, open + 1) && !is_in(code, word.first, " __declspec "))
        return false;
    if (word.last == open + 1 && words_before == 1)
        return false;
    remove_macro(code, word);
    return true;
}

/* The words that may be its type and its name. `*rest` is what follows them. */
static guint find_words(Code *code, guint first, guint end, Word *words, guint *rest)
{
    guint count = 0;
    guint i = first;
    for (; i < end && count < MAX_WORDS && !strchr("=:,([", at(code, i)); i = next_token(code, i)) {
        Word word = {i, at(code, i + 1) == '(' ? code->partners[i + 1] : i, is_macro(code, i),
                     false};
        if (at(code, i) == '<')
            i = skip_template_arguments(code, i, end);
        while (is_in(code, i + 1, " :: ") && i + 2 < end)
            word = (Word){word.first, i += 2, false, false};
        while (is_in(code, i, LEADERS) && count > 0 && words[count - 1].is_macro)
            remove_macro(code, words[--count]);
        if (!is_name(code, word.first) || is_in(code, i, LEADERS QUALIFIERS) ||
            (is_in(code, i, BUILT_IN) && count > 0 &&
             is_in(code, words[count - 1].first, BUILT_IN)))
            continue;
        if (!word.is_macro) {
            bool may_be_macro = i == word.first && is_name(code, i + 1) &&
                                (is_name(code, i + 2) || at(code, i + 2) == '*') &&
                                holds(code, i, i, "_");
            words[count++] = (Word){word.first, i, false, may_be_macro};
            if (is_in(code, i, " operator ")) {
                for (i += 2; i < end && at(code, i) != '(';)
                    i++;
                break;
            }
        } else if (word.last > i && count == 0 && is_macro(code, word.last + 1) &&
                   holds(code, i, word.last, ",")) {
            remove_macro(code, word);
            i = word.last;
        } else if (word.last == i || !mask_call(code, word, count)) {
            words[count++] = word;
            i = word.last;
        }
    }
    *rest = i;
    return count;
}

/* Of those that could go, what looks most like an attribute goes first: `API BOOL WINAPI f()`. */
static int dispensability(const Code *code, const Word *word, bool is_last)
{
    if (!word->is_macro)
        return word->may_be_macro;
    static const char *const signs[] = {"API", "EXPORT", "EXTERN", "CALL", "DECL", "DEPRECATED"};
    int rank = is_last ? 2 : 3 + holds(code, word->first, word->first, "_");
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (word->first == word->last && holds(code, word->first, word->first, signs[i]))
            return 6;
    return word->first < word->last && holds(code, word->first, word->first, "DEPRECATED") ? 5
                                                                                           : rank;
}

/* After its name, a declaration has its parameters, and no word of its own. */
static void mask_tail(Code *code, guint first, guint end, int depth)
{
    for (guint i = first; i < end && !strchr("=:,-", at(code, i)); i = next_token(code, i)) {
        if (at(code, i) == '(' && at(code, code->partners[i] + 1) == '(' && is_macro(code, i + 1) &&
            at(code, i + 2) == '*')
            blank(code, i + 1, i + 1);
        else if (at(code, i) == '(')
            mask_parameters(code, i, depth);
        else if (is_macro(code, i) && i > first && !is_in(code, i - 1, " requires "))
            remove_macro(code, (Word){.first = i,
                                      .last = at(code, i + 1) == '(' ? code->partners[i + 1] : i});
    }
}

static void remove_surplus(Code *code, Word *words, guint count, guint wanted)
{
    for (guint left = count; left > wanted; left--) {
        guint best = 0;
        int best_rank = 0;
        for (guint i = 0; i < count; i++) {
            int rank = dispensability(code, &words[i], i + 1 == count);
            best = rank > best_rank ? i : best;
            best_rank = MAX(rank, best_rank);
        }
        if (best_rank == 0)
            break;
        remove_macro(code, words[best]);
        words[best].is_macro = words[best].may_be_macro = false;
    }
}

static void mask_declaration(Code *code, guint first, guint end, int depth)
{
    Word words[MAX_WORDS];
    guint rest;
    guint count = find_words(code, first, end, words, &rest);
    bool is_pointer_to_function =
        at(code, rest) == '(' &&
        (at(code, code->partners[rest] + 1) == '(' || at(code, rest + 1) == '*');
    bool opens_type = at(code, end) == '{' && at(code, rest) != '(' && at(code, rest) != '=' &&
                      count > 0 && words[count - 1].first == words[count - 1].last;
    bool names_type = first > 0 && code->ends_type[first - 1];
    bool is_constructor =
        count > 0 && at(code, rest) == '(' && is_class(code, words[count - 1].last);
    guint wanted = is_pointer_to_function || opens_type || names_type || is_constructor ? 1 : 2;
    if (opens_type && code->masking->is_cpp)
        g_hash_table_add(code->classes, name_at(code, words[count - 1].first));
    /* Macros alone, as in `BEGIN_DECLS` or `DECLARE(a);`, unless they head a body. */
    bool is_bare = depth == 0 && !names_type && rest >= end && at(code, end) != '{' &&
                   (at(code, end) != ';' || (count == 1 && words[0].first == first));
    wanted = is_bare ? 0 : wanted;
    if (is_bare && count > 0 && words[0].is_macro && at(code, end) == ';')
        blank(code, end, end);

    remove_surplus(code, words, count, wanted);
    for (guint i = 0; i + (is_pointer_to_function ? 0 : 1) < count; i++)
        if (words[i].is_macro && words[i].last > words[i].first)
            unwrap(code, words[i]);
    mask_tail(code, rest, end, depth);
}

static void note_deprecation(Code *code, guint first, guint end)
{
    for (guint i = first; i < end && code->deprecated; i++) {
        if (is_name(code, i) && !is_in(code, i, " typedef template typename ")) {
            g_array_append_vals(code->masking->notes,
                                &(TcTraitNote){code->tokens[i].start, TC_TRAIT_DEPRECATED, NULL},
                                1);
            break;
        }
    }
    code->deprecated = false;
}

/* `M(NAME, 1)` becomes `NAME=( 1)`, and `NAME M(...)` becomes `NAME`. */
static void mask_enumerator(Code *code, guint first, guint end)
{
    g_autofree char *macro = name_at(code, first);
    const char *prefix = g_hash_table_lookup(code->masking->prefixes, macro);
    /* Where its name cannot be worked out, it is left for the grammar to refuse. */
    if (prefix && !*prefix)
        return;
    if (at(code, first + 1) == '(' && is_macro(code, first + 2) && at(code, first + 3) == ',' &&
        code->tokens[first + 2].start == code->tokens[first + 1].end) {
        code->deprecated = holds(code, first, first, "DEPRECATED");
        blank(code, first, first + 1);
        blank(code, first + 3, first + 3);
        guint close = code->partners[first + 1];
        /* A version or a message ends the part that gives the value. */
        for (guint i = first + 4, comma = first + 3; i < close; i++) {
            comma = at(code, i) == ',' ? i : comma;
            if (strchr(".\"", at(code, i)))
                blank(code, comma, close - 1);
        }
        TcSpan name = code->tokens[first + 2];
        memmove(code->text + name.start - 1, code->text + name.start, name.end - name.start);
        memcpy(code->text + name.end - 1, "=(", 2);
        if (prefix)
            g_array_append_vals(code->masking->notes, &(TcTraitNote){name.start, 0, prefix}, 1);
    } else if (first + 1 < end && is_name(code, first) && is_macro(code, first + 1)) {
        guint last = at(code, first + 2) == '(' ? code->partners[first + 2] : first + 1;
        remove_macro(code, (Word){.first = first + 1, .last = last});
    }
    note_deprecation(code, first, end);
}

static void mask_enum(Code *code, guint open)
{
    guint close = code->partners[open];
    for (guint first = open + 1, i = first; i <= close; i = next_token(code, i)) {
        if (i == close || at(code, i) == ',') {
            mask_enumerator(code, first, i);
            first = i + 1;
        }
    }
}

typedef enum { BLOCK_DECLARATIONS, BLOCK_MEMBERS, BLOCK_ENUM, BLOCK_STATEMENTS, BLOCK_VALUE } Block;

/* What the brace at `end` opens. */
static Block block_after(const Code *code, guint first, guint end)
{
    Block block = first == end ? BLOCK_STATEMENTS : BLOCK_VALUE;
    for (guint i = first; i < end; i = next_token(code, i)) {
        if (at(code, i) == '<')
            i = skip_template_arguments(code, i, end);
        if (at(code, i) == '(' && !(i > 0 && is_in(code, i - 1, " alignas decltype ")))
            return BLOCK_STATEMENTS;
        if (is_in(code, i, " enum "))
            block = BLOCK_ENUM;
        else if (at(code, i) == '=')
            return BLOCK_VALUE;
        else if (block != BLOCK_ENUM && is_in(code, i, " struct union class "))
            block = BLOCK_MEMBERS;
        else if (is_in(code, i, " namespace extern "))
            block = BLOCK_DECLARATIONS;
    }
    return block;
}

static void find_partners(Code *code)
{
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < code->count; i++) {
        if (strchr("([{", at(code, i))) {
            g_array_append_val(open, i);
            /* One that is never closed stands alone, so that the grammar sees the fault. */
            code->partners[i] = i;
        } else if (strchr(")]}", at(code, i)) && open->len > 0) {
            guint opener = g_array_index(open, guint, open->len - 1);
            if ((at(code, opener) == '{') != (at(code, i) == '}'))
                break;
            code->partners[opener] = i;
            g_array_set_size(open, open->len - 1);
        }
    }
}

void tc_mask_macros(TcMasking *masking)
{
    g_autofree guint *partners = g_new0(guint, masking->tokens->len + 1);
    g_autofree bool *ends_type = g_new0(bool, masking->tokens->len + 1);
    g_autoptr(GHashTable) classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Code code = {masking,
                 masking->text->str,
                 (const TcSpan *)masking->tokens->data,
                 masking->tokens->len,
                 partners,
                 ends_type,
                 classes,
                 false};
    find_partners(&code);
    guint first = 0;
    for (guint i = 0; i <= code.count; i++) {
        char token = at(&code, i);
        if ((token == '(' || token == '[') && partners[i] <= i)
            return;
        if (token == '(' || token == '[')
            i = partners[i];
        bool is_label = token == ':' && i > 0 && is_in(&code, i - 1, " public private protected ");
        if (!strchr(";{}", token) && !is_label)
            continue;
        mask_declaration(&code, first, i, 0);
        note_deprecation(&code, first, i);
        Block block =
            token == '{' && partners[i] > i ? block_after(&code, first, i) : BLOCK_DECLARATIONS;
        if (block == BLOCK_ENUM)
            mask_enum(&code, i);
        if (block == BLOCK_STATEMENTS)
            tc_blank(code.text, code.tokens[i].end, code.tokens[partners[i]].start);
        if (block == BLOCK_ENUM || block == BLOCK_MEMBERS)
            ends_type[partners[i]] = true;
        i = block == BLOCK_DECLARATIONS || block == BLOCK_MEMBERS ? i : partners[i];
        first = i + 1;
    }
}
