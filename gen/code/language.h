/* The languages that are read, and the few ways in which their rules differ. What counts as a
 * definition in each is in templates/queries/. */
#pragma once
#include "code/outline.h"

typedef enum {
    TC_FAMILY_C,
    TC_FAMILY_PYTHON,
    TC_FAMILY_GO,
    TC_FAMILY_RUST,
    TC_FAMILY_SCRIPT,
    TC_FAMILY_JAVA,
} TcFamily;

typedef enum {
    TC_TYPES_ADVISORY,   /* nothing holds a caller to them */
    TC_TYPES_STRUCTURAL, /* another type may well accept the same values */
    TC_TYPES_NOMINAL,    /* another type is a break */
} TcTyping;

struct TcCodeLanguage {
    const char *name;
    const char *endings; /* each between spaces */
    const char *queries; /* the files that make up its query, with spaces between */
    const struct TSLanguage *(*grammar)(void);
    TcFamily family; /* those of a family share modules, and the rules for what is public */
    TcTyping typing;
    bool has_overloads; /* else functions of one name are versions for several systems */
};

/* NULL for a file that cannot be read. A header that ends in .h counts as C. */
const TcCodeLanguage *tc_code_language_of(const char *path);
const TcCodeLanguage *tc_code_language_cpp(void);

/* The name of the language of a source file that cannot be read, or NULL. */
const char *tc_code_language_unread(const char *path);
