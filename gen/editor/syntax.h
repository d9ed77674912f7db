/* Just enough of the common languages to see what one line defines. */
#pragma once
#include "english/phrases.h"

typedef enum {
    TC_LANGUAGE_NONE,
    TC_LANGUAGE_C, /* and C++, Objective-C, CUDA */
    TC_LANGUAGE_HEADER,
    TC_LANGUAGE_PYTHON,
    TC_LANGUAGE_GO,
    TC_LANGUAGE_JAVA,    /* and C#: methods have no keyword */
    TC_LANGUAGE_SCRIPT,  /* JavaScript and TypeScript */
    TC_LANGUAGE_KEYWORD, /* Rust, Swift, Kotlin, Ruby, PHP, Perl, ... */
    TC_LANGUAGE_SHELL,
} TcLanguage;

TcLanguage tc_language_of(const char *path);

typedef struct {
    const char *name; /* inside the line; NULL if it defines nothing */
    size_t length;
    bool is_scope;    /* a function or type, in which later lines may stand */
    bool is_member;   /* of a class */
    bool is_exported; /* by the language's own rule */
} TcDefinition;

/* A line ends at a line feed or a NUL. */
TcDefinition tc_line_definition(TcLanguage language, const char *line);

/* The same for a header's line that is known to end a list, where an enumerator needs no comma. */
TcDefinition tc_line_last_enumerator(const char *line);

/* The test that the line opens: a test function, or the label of `it("...")` and the like. The
 * caller frees it. */
char *tc_line_test_name(const TcPhrases *shell_tests, TcLanguage language, const char *line);

/* Whether the line is blank, a comment, a lone bracket or an import. */
bool tc_line_is_trivial(const char *line);

/* The start of the line after `line`, or the NUL that ends the text. */
const char *tc_line_after(const char *line);

/* Whether `text` holds `name` with no letter, digit or "_" on either side. */
bool tc_text_has_name(const char *text, const char *name);
