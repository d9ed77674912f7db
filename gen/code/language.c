#include "code/language.h"
#include "code/lexer.h"
#include <string.h>

const struct TSLanguage *tree_sitter_c(void), *tree_sitter_cpp(void), *tree_sitter_python(void),
    *tree_sitter_go(void), *tree_sitter_rust(void), *tree_sitter_javascript(void),
    *tree_sitter_typescript(void), *tree_sitter_tsx(void), *tree_sitter_java(void);

static const TcCodeLanguage languages[] = {
    {"C++", " .cc .cpp .cxx .hh .hpp .hxx ", "c cpp", tree_sitter_cpp, TC_FAMILY_C,
     TC_TYPES_NOMINAL, true},
    {"C", " .c .h ", "c", tree_sitter_c, TC_FAMILY_C, TC_TYPES_NOMINAL, false},
    {"Python", " .py .pyi ", "python", tree_sitter_python, TC_FAMILY_PYTHON, TC_TYPES_ADVISORY,
     false},
    {"Go", " .go ", "go", tree_sitter_go, TC_FAMILY_GO, TC_TYPES_NOMINAL, false},
    {"Rust", " .rs ", "rust", tree_sitter_rust, TC_FAMILY_RUST, TC_TYPES_NOMINAL, false},
    {"JavaScript", " .js .mjs .cjs .jsx ", "script javascript", tree_sitter_javascript,
     TC_FAMILY_SCRIPT, TC_TYPES_ADVISORY, false},
    {"TypeScript", " .ts .mts .cts ", "script typescript", tree_sitter_typescript, TC_FAMILY_SCRIPT,
     TC_TYPES_STRUCTURAL, true},
    {"TypeScript", " .tsx ", "script typescript", tree_sitter_tsx, TC_FAMILY_SCRIPT,
     TC_TYPES_STRUCTURAL, true},
    {"Java", " .java ", "java", tree_sitter_java, TC_FAMILY_JAVA, TC_TYPES_NOMINAL, true},
};

static const struct {
    const char *name, *endings;
} unread[] = {
    {"C#", " .cs "},       {"Clojure", " .clj "}, {"Cython", " .pyx "},    {"Dart", " .dart "},
    {"Elixir", " .ex "},   {"Erlang", " .erl "},  {"F#", " .fs "},         {"Haskell", " .hs "},
    {"Julia", " .jl "},    {"Kotlin", " .kt "},   {"Lua", " .lua "},       {"OCaml", " .ml .mli "},
    {"PHP", " .php "},     {"Perl", " .pm "},     {"R", " .R "},           {"Ruby", " .rb "},
    {"Scala", " .scala "}, {"Swift", " .swift "}, {"Svelte", " .svelte "}, {"Vue", " .vue "},
    {"Zig", " .zig "},
};

const TcCodeLanguage *tc_code_language_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (tc_ending_is_in(path, languages[i].endings))
            return &languages[i];
    return NULL;
}

const TcCodeLanguage *tc_code_language_cpp(void)
{
    return &languages[0];
}

const char *tc_code_language_unread(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(unread); i++)
        if (tc_ending_is_in(path, unread[i].endings))
            return unread[i].name;
    return NULL;
}
