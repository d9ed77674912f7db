#include "editor/syntax.h"

enum { MAX_NAME_BYTES = 80, MAX_TEST_NAME_BYTES = 100, MAX_LINE_WORDS = 12 };

typedef enum {
    WORD_OTHER,
    WORD_MODIFIER,
    WORD_EXPORT,
    WORD_FUNCTION,
    WORD_TYPE,
    WORD_CONSTANT,
    WORD_STATEMENT,
    WORD_IMPORT,
    WORD_TEST_CALL,
    WORD_TEST_MACRO,
} WordKind;

/* Word `index` of `lists` is labelled `index`. */
static TcPhrases *phrases_once(TcPhrases **slot, const char *const *lists, size_t count)
{
    if (g_once_init_enter(slot)) {
        TcPhrases *phrases = tc_phrases_new_empty();
        for (size_t label = 1; label < count; label++) {
            g_auto(GStrv) words = g_strsplit(lists[label], " ", -1);
            for (char **word = words; *word; word++)
                tc_phrases_add(phrases, *word, (int)label);
        }
        g_once_init_leave(slot, phrases);
    }
    return *slot;
}

TcLanguage tc_language_of(const char *path)
{
    static const char *const endings[] = {
        [TC_LANGUAGE_C] = "c cc cpp cxx cu m mm metal",
        [TC_LANGUAGE_HEADER] = "h hh hpp hxx cuh",
        [TC_LANGUAGE_PYTHON] = "py pyi pyx",
        [TC_LANGUAGE_GO] = "go",
        [TC_LANGUAGE_JAVA] = "java cs dart",
        [TC_LANGUAGE_SCRIPT] = "js jsx mjs cjs ts tsx mts cts",
        [TC_LANGUAGE_KEYWORD] = "rs swift kt scala rb php pl pm perl lua zig ex exs jl",
        [TC_LANGUAGE_SHELL] = "sh bash zsh",
    };
    static TcPhrases *slot;
    const char *dot = strrchr(path, '.');
    const TcPhrases *phrases = phrases_once(&slot, endings, G_N_ELEMENTS(endings));
    return dot ? tc_phrases_label(phrases, dot + 1, strlen(dot + 1)) : TC_LANGUAGE_NONE;
}

static WordKind word_kind(const char *word, size_t length)
{
    static const char *const words[] = {
        [WORD_MODIFIER] = ("static async abstract final private protected internal override unsafe "
                           "extern default declare sealed data local inline suspend readonly"),
        [WORD_EXPORT] = "export pub public open",
        [WORD_FUNCTION] = "def defp function func fn fun sub",
        [WORD_TYPE] = "class struct enum union interface trait type protocol module object record",
        [WORD_CONSTANT] = "const",
        [WORD_STATEMENT] = ("if else for while switch return case do goto sizeof new delete throw "
                            "catch template namespace typedef operator void int char bool defined "
                            "static_assert __attribute__ __declspec main await"),
        [WORD_IMPORT] = "import from use using package require",
        [WORD_TEST_CALL] = "it test test_case",
        [WORD_TEST_MACRO] = "test_f test_p typed_test",
    };
    static TcPhrases *slot;
    return tc_phrases_label(phrases_once(&slot, words, G_N_ELEMENTS(words)), word, length);
}

static WordKind keyword_kind(const char *word, size_t length)
{
    return g_ascii_isupper(*word) ? WORD_OTHER : word_kind(word, length);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (tc_is_word_byte(text[length]))
        length++;
    return length;
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static char last_mark(const char *line)
{
    const char *end = strchrnul(line, '\n');
    while (end > line && g_ascii_isspace(end[-1]))
        end--;
    return (char)(end > line ? end[-1] : '\0');
}

/* Past the bracket that closes the one at `open`, or the line's end. */
static const char *skip_brackets(const char *open)
{
    int depth = 0;
    for (; *open && *open != '\n'; open++) {
        depth += (*open == '(') - (*open == ')');
        if (depth == 0)
            return open + 1;
    }
    return open;
}

static bool is_capitals(const char *word, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (g_ascii_islower(word[i]))
            return false;
    return length > 2 && g_ascii_isupper(*word);
}

static TcDefinition named(const char *name, bool is_scope)
{
    size_t length = word_length(name);
    bool sound = length > 1 && length <= MAX_NAME_BYTES && !g_ascii_isdigit(*name) &&
                 keyword_kind(name, length) != WORD_STATEMENT;
    return (TcDefinition){sound ? name : NULL, length, .is_scope = is_scope};
}

/* The name before the first "(" that follows no macro, as in `EXTERN(int) name(void)`. */
static TcDefinition c_function(const char *text, bool needs_type)
{
    const char *qualified = NULL;
    for (int words = 0; words < MAX_LINE_WORDS; words++) {
        size_t length = word_length(text);
        if (length == 0 || (words == 0 && g_str_has_prefix(text, "return ")))
            break;
        qualified = qualified ? qualified : text;
        const char *after = text + length;
        if (*after == '(' && !is_capitals(text, length) && after[1] != '*') {
            TcDefinition definition = named(text, true);
            if (!definition.name || (needs_type && words == 0))
                break;
            definition.length += text - qualified;
            definition.name = qualified;
            return definition;
        }
        if (*after == '(')
            after = skip_brackets(after);
        if (after[0] != ':' || after[1] != ':')
            qualified = NULL;
        text = after + strspn(after, " \t*&:<>,[]");
    }
    return (TcDefinition){0};
}

/* An enumerator: "  NAME = 1," or "  WRAPPER(NAME, ...". */
static TcDefinition c_enumerator(const char *text)
{
    size_t length = word_length(text);
    if (is_capitals(text, length) && text[length] == '(' && last_mark(text) != ';') {
        text += length + 1;
        length = word_length(text);
    }
    const char *after = skip_blanks(text + length);
    bool listed = *after == ',' || (*after == '=' && after[1] != '=');
    return is_capitals(text, length) && memchr(text, '_', length) && listed ? named(text, false)
                                                                            : (TcDefinition){0};
}

TcDefinition tc_line_last_enumerator(const char *line)
{
    const char *text = skip_blanks(line);
    size_t length = word_length(text);
    bool stands_alone = text > line && strchr("/\n", *skip_blanks(text + length));
    TcDefinition definition = {0};
    if (stands_alone && is_capitals(text, length) && memchr(text, '_', length))
        definition = named(text, false);
    definition.is_exported = true;
    return definition;
}

static TcDefinition c_macro(const char *text)
{
    text = skip_blanks(text + 1);
    if (!g_str_has_prefix(text, "define "))
        return (TcDefinition){0};
    TcDefinition macro = named(skip_blanks(text + strlen("define")), false);
    /* One without a value is an include guard or a switch. */
    return macro.name && last_mark(macro.name + macro.length) ? macro : (TcDefinition){0};
}

static TcDefinition c_type(const char *text)
{
    text += g_str_has_prefix(text, "typedef ") ? strlen("typedef ") : 0;
    if (keyword_kind(text, word_length(text)) != WORD_TYPE || last_mark(text) == ';')
        return (TcDefinition){0};
    text = skip_blanks(text + word_length(text));
    if (g_str_has_prefix(text, "class ") || (is_capitals(text, word_length(text)) &&
                                             word_length(skip_blanks(text + word_length(text)))))
        text = skip_blanks(text + word_length(text));
    const char *after = skip_blanks(text + word_length(text));
    bool opens = *after == '{' || *after == ':' || g_str_has_prefix(after, "final");
    return opens ? named(text, true) : (TcDefinition){0};
}

static TcDefinition c_definition(const char *line, bool in_header)
{
    TcDefinition definition = {0};
    if (*line == '#' || *line == ' ' || *line == '\t') {
        if (in_header)
            definition = *line == '#' ? c_macro(line) : c_enumerator(skip_blanks(line));
    } else if (!(definition = c_type(line)).name && (in_header || last_mark(line) != ';')) {
        definition = c_function(line, false);
        definition.is_scope = last_mark(line) != ';';
    }
    definition.is_exported = in_header;
    return definition;
}

static TcDefinition shell_function(const char *line)
{
    line += g_str_has_prefix(line, "function ") ? strlen("function ") : 0;
    return g_str_has_prefix(skip_blanks(line + word_length(line)), "()") ? named(line, true)
                                                                         : (TcDefinition){0};
}

static TcDefinition after_keyword(TcLanguage language, WordKind kind, const char *text)
{
    text += strspn(text, " *");
    bool has_receiver = language == TC_LANGUAGE_GO && *text == '(';
    if (has_receiver)
        text = skip_blanks(skip_brackets(text));
    text += g_str_has_prefix(text, "self.") ? strlen("self.") : 0;
    TcDefinition definition = named(text, true);
    /* In a comment or a string, "class" and "type" are followed by plain words. */
    const char *after = skip_blanks(text + definition.length);
    if (*after == ',' || *after == '.' ||
        (g_ascii_islower(*text) && g_ascii_isalpha(*after) &&
         (language != TC_LANGUAGE_GO || kind != WORD_TYPE)))
        definition.name = NULL;
    definition.is_member = has_receiver;
    return definition;
}

static TcDefinition keyword_definition(TcLanguage language, const char *line)
{
    const char *text = skip_blanks(line);
    bool indented = text > line;
    bool exported = false;
    bool modified = false;
    WordKind kind = keyword_kind(text, word_length(text));
    for (; kind == WORD_MODIFIER || kind == WORD_EXPORT;
         kind = keyword_kind(text, word_length(text))) {
        text += word_length(text);
        exported |= kind == WORD_EXPORT && *text != '(';
        modified = true;
        text = skip_blanks(*text == '(' ? skip_brackets(text) : text);
    }
    const char *after = text + word_length(text);
    bool is_constant = kind == WORD_CONSTANT && language == TC_LANGUAGE_SCRIPT && !indented &&
                       (exported || memmem(text, strcspn(text, "\n"), "=>", 2));
    TcDefinition definition = {0};
    if ((kind == WORD_FUNCTION || kind == WORD_TYPE || is_constant) &&
        (*after == ' ' || *after == '*'))
        definition = after_keyword(language, kind, after);
    else if (language == TC_LANGUAGE_JAVA && modified)
        definition = c_function(text, true);
    if (!definition.name)
        return definition;
    definition.is_member |= indented;
    definition.is_exported = exported ||
                             (language == TC_LANGUAGE_PYTHON && *definition.name != '_') ||
                             (language == TC_LANGUAGE_GO && g_ascii_isupper(*definition.name));
    return definition;
}

TcDefinition tc_line_definition(TcLanguage language, const char *line)
{
    switch (language) {
    case TC_LANGUAGE_NONE:
        return (TcDefinition){0};
    case TC_LANGUAGE_C:
    case TC_LANGUAGE_HEADER:
        return c_definition(line, language == TC_LANGUAGE_HEADER);
    case TC_LANGUAGE_SHELL:
        return shell_function(line);
    default:
        return keyword_definition(language, line);
    }
}

/* The first string on the line, unless it is computed. */
static char *quoted_label(const char *text)
{
    const char *open = text + strcspn(text, "'\"`\n");
    if (*open == '\n' || !*open)
        return NULL;
    const char *close = memchr(open + 1, *open, strcspn(open + 1, "\n"));
    if (!close || close - open < 4 || close - open > MAX_TEST_NAME_BYTES || close[-1] == '\\' ||
        memchr(open, '$', close - open))
        return NULL;
    return g_strndup(open + 1, close - open - 1);
}

char *tc_line_test_name(const TcPhrases *shell_tests, TcLanguage language, const char *line)
{
    const char *text = skip_blanks(line);
    size_t length = word_length(text);
    WordKind kind = word_kind(text, length);
    if (kind == WORD_TEST_MACRO || g_str_has_prefix(text, "TEST(")) {
        const char *comma = text + strcspn(text, ",\n");
        TcDefinition name = *comma == ',' ? named(skip_blanks(comma + 1), true) : (TcDefinition){0};
        return name.name ? g_strndup(name.name, name.length) : NULL;
    }
    const char *after = skip_blanks(text + length);
    if (language == TC_LANGUAGE_SHELL)
        return tc_phrases_label(shell_tests, text, length) ? quoted_label(after) : NULL;
    if (kind == WORD_TEST_CALL) {
        bool is_call = *after && strchr("'\"`", after[*after == '('] ? after[*after == '('] : ' ');
        return is_call ? quoted_label(after) : NULL;
    }
    TcDefinition definition = tc_line_definition(language, line);
    bool is_test = definition.name && definition.length > strlen("test_") &&
                   g_str_has_prefix(definition.name, language == TC_LANGUAGE_GO ? "Test" : "test");
    return is_test ? g_strndup(definition.name, definition.length) : NULL;
}

bool tc_line_is_trivial(const char *line)
{
    const char *text = line + strspn(line, " \t{}();,[]");
    if (*text == '#')
        return !g_ascii_isalpha(text[1]) || g_str_has_prefix(text, "#include") ||
               g_str_has_prefix(text, "#pragma") || g_str_has_prefix(text, "#endif");
    if (*text == '*' || *text == '/')
        return !text[1] || strchr(" */\n", text[1]);
    return !*text || *text == '\n' || keyword_kind(text, word_length(text)) == WORD_IMPORT;
}

const char *tc_line_after(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

bool tc_text_has_name(const char *text, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = text; length > 0 && (at = strstr(at, name)); at++)
        if ((at == text || !tc_is_word_byte(at[-1])) && !tc_is_word_byte(at[length]))
            return true;
    return false;
}
