/* What a source file defines. An outline depends on the file's ending and contents alone, and once
 * finished never changes, so threads may share it. Its text is clean, but it is not masked. */
#pragma once
#include "record/interface.h"

#define TC_MAX_SOURCE_BYTES ((size_t)2 << 20)

/* Each is a capture of the same name in templates/queries/, whose README explains them. */
typedef enum {
    TC_TRAIT_PUBLIC = 1 << 0,
    TC_TRAIT_PRIVATE = 1 << 1,
    TC_TRAIT_CLOSED = 1 << 2,
    TC_TRAIT_UNLISTED = 1 << 3,
    TC_TRAIT_DEPRECATED = 1 << 4,
    TC_TRAIT_TEST = 1 << 5,
    TC_TRAIT_IMPORT = 1 << 6,
    TC_TRAIT_EXTENSION = 1 << 7,
    TC_TRAIT_CONSTRUCTOR = 1 << 8,
    TC_TRAIT_HOISTED = 1 << 9,
    TC_TRAIT_OPTIONAL = 1 << 10,
    TC_TRAIT_STATIC = 1 << 11,
    TC_TRAIT_ABSTRACT = 1 << 12,
    TC_TRAIT_FINAL = 1 << 13,
    TC_TRAIT_ASYNC = 1 << 14,
    TC_TRAIT_OVERRIDE = 1 << 15,
    TC_TRAIT_PROPERTY = 1 << 16,
    TC_TRAIT_IGNORED = 1 << 17,
    TC_TRAIT_RECORD = 1 << 18,
    TC_TRAIT_EXTENSIBLE = 1 << 19,
    TC_TRAIT_OPAQUE = 1 << 20,
    TC_TRAIT_REST = 1 << 21,
    TC_TRAIT_KEYWORDS = 1 << 22,
    TC_TRAIT_RECEIVER = 1 << 23,
    TC_TRAIT_BY_POSITION = 1 << 24, /* a parameter that can be given in no other way */
    TC_TRAIT_INCIDENTAL = 1 << 25,
    /* These are worked out. */
    TC_TRAIT_BY_KEYWORD = 1 << 26,
    TC_TRAIT_DOCUMENTED = 1 << 27,
    TC_TRAIT_BROKEN = 1 << 28,  /* its own text did not parse */
    TC_TRAIT_PARTIAL = 1 << 29, /* some of its members did not */
    TC_TRAIT_NUMBER = 1 << 30,  /* its value is `number` */
} TcTrait;

typedef struct TcDefinition TcDefinition;

/* Text is on one line and without comments, and NULL where there is none. */
struct TcDefinition {
    TcWhat what;
    unsigned traits;  /* TcTrait */
    const char *name; /* "" if it has none, as a file or an anonymous union */
    const char *type; /* for a function, that of its result */
    const char *value;
    gint64 number;
    const char *generics;
    const char *head; /* as it is written, up to its body */
    const char *doc;  /* without the marks of a comment; only from tc_outline_read */
    /* An import gives `name` to `target` of the module `from`: "*" for all that it has, or NULL for
     * the module itself. Without `from`, `target` is a name in scope. */
    const char *from, *target;
    const TcDefinition *parent;
    /* The first of each list, in the file's order. A base has only a name. */
    TcDefinition *members, *parameters, *bases;
    TcDefinition *next;
    guint first_line, last_line; /* from 1; only from tc_outline_read */
};

typedef struct TcCodeLanguage TcCodeLanguage;
struct TcCache;

typedef struct {
    const TcCodeLanguage *language;
    TcDefinition *top;    /* a module, whose members are what the file defines */
    GHashTable *exports;  /* the names in `__all__`, or NULL if it has none */
    GHashTable *unparsed; /* the words of what did not parse: any of them may be defined there */
    bool has_errors;      /* a definition may have been lost to one */
    bool past_limit;      /* it is too large or too deeply nested, and none of it was read */
    char *digest;         /* the same for the same outline; NULL if that is not known */
    GString *skeleton;    /* what tc_outline_finish has yet to parse */
    gsize is_finished;
    size_t weight;  /* about how many definitions it has or will have */
    GPtrArray *all; /* every TcDefinition, which it owns */
    GStringChunk *text;
} TcOutline;

/* "Python", "C"...; NULL for a file that cannot be read. */
const char *tc_outline_language(const char *path);

/* The outline of a file, with doc comments and lines. NULL unless it has a language. Parsing takes
 * about 0.3 ms a kilobyte. */
TcOutline *tc_outline_read(const char *path, const char *bytes, size_t size);
/* The same without docs, lines and what happens inside functions, which is several times faster.
 * Until tc_outline_finish only its `digest` may be read, which spares parsing what did not change.
 */
TcOutline *tc_outline_skim(const char *path, const char *bytes, size_t size);
void tc_outline_finish(TcOutline *outline, struct TcCache *statements);
TcOutline *tc_outline_ref(TcOutline *outline);
void tc_outline_unref(TcOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcOutline, tc_outline_unref)

/* The innermost function or type that holds `line` and parsed, or NULL. */
const TcDefinition *tc_outline_at(const TcOutline *outline, guint line);

/* Its name after those of the types that hold it: "Queue.push". The caller frees it. */
char *tc_definition_name(const TcDefinition *definition);

static inline bool tc_definition_is(const TcDefinition *definition, unsigned any_of_traits)
{
    return (definition->traits & any_of_traits) != 0;
}

static inline bool tc_definition_is_function(const TcDefinition *definition)
{
    return definition->what == TC_WHAT_FUNCTION || definition->what == TC_WHAT_METHOD;
}

static inline bool tc_definition_is_type(const TcDefinition *definition)
{
    return definition->what >= TC_WHAT_CLASS && definition->what <= TC_WHAT_TYPE;
}
