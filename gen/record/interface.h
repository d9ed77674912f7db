/* A change to what a project offers its users: a function, a field, an option, a requirement. */
#pragma once
#include "base/json.h"

typedef enum {
    TC_INTERFACE_ADDED,
    TC_INTERFACE_REMOVED,
    TC_INTERFACE_RENAMED, /* `before` and `after` are the two names */
    TC_INTERFACE_MOVED,   /* the same */
    TC_INTERFACE_SIGNATURE,
    TC_INTERFACE_DEFAULT,
    TC_INTERFACE_TYPE,
    TC_INTERFACE_VALUE,
    TC_INTERFACE_DEPRECATED,
} TcInterfaceVerb;

/* What an application's users meet comes first, and lists keep that order. */
typedef enum {
    TC_WHAT_REQUIREMENT,
    TC_WHAT_SETTING,
    TC_WHAT_FLAG,
    TC_WHAT_OPTION, /* of the build */
    TC_WHAT_MODULE,
    TC_WHAT_CLASS,
    TC_WHAT_STRUCT,
    TC_WHAT_UNION,
    TC_WHAT_INTERFACE,
    TC_WHAT_ENUM,
    TC_WHAT_TYPE,
    TC_WHAT_FUNCTION,
    TC_WHAT_METHOD,
    TC_WHAT_FIELD,
    TC_WHAT_VARIANT, /* of an enum */
    TC_WHAT_CONSTANT,
    TC_WHAT_VARIABLE,
    TC_WHAT_MACRO,
} TcWhat;

typedef enum {
    TC_BREAKS_NOTHING,
    TC_BREAKS_BEHAVIOUR, /* it builds and runs, and does something else */
    TC_BREAKS_BINARY,    /* it must be compiled again */
    TC_BREAKS_SOURCE,    /* it must be edited */
} TcBreaks;

/* Its text is clean and on one line, but it is not masked. */
typedef struct {
    TcInterfaceVerb change;
    TcWhat what;
    char *name;           /* in full, with dots; for what was renamed or moved, the old one */
    char *module;         /* the module, package or header that users find it in */
    char *path;           /* the file that defines it, or last did */
    char *before, *after; /* code, or NULL where there is none */
    TcBreaks breaks;
    bool prominent;  /* users are likely to meet it: it is documented, or exported by name */
    char *commit;    /* the one that made it, where a range was compared; else NULL */
    bool unreleased; /* no release had what it breaks */
} TcInterfaceChange;

/* Copies the text of `like`. */
TcInterfaceChange *tc_interface_change_copy(const TcInterfaceChange *like);
void tc_interface_change_free(TcInterfaceChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcInterfaceChange, tc_interface_change_free)

/* Its name without its module's, where that is still a name. */
const char *tc_interface_change_short_name(const TcInterfaceChange *change);

/* What readers call it: "function", "header", "build option". */
const char *tc_interface_change_noun(const TcInterfaceChange *change);

/* Whether users should hear of it before they update. */
static inline bool tc_interface_change_warns(const TcInterfaceChange *change)
{
    return change->breaks != TC_BREAKS_NOTHING || change->change == TC_INTERFACE_DEPRECATED;
}

/* An empty list that owns its TcInterfaceChanges. */
GPtrArray *tc_interface_changes_new(void);
/* The worst breaks first; then requirements, settings, flags and options; then by module and name.
 */
void tc_interface_changes_sort(GPtrArray *changes);

/* The names that JSON has for them. That of TC_BREAKS_NOTHING is NULL. */
const char *tc_interface_verb_name(TcInterfaceVerb verb);
const char *tc_what_name(TcWhat what);
const char *tc_breaks_name(TcBreaks breaks);
/* The verb's name as readers are told it: a requirement that breaks is "raised". */
const char *tc_interface_change_verb(const TcInterfaceChange *change);
bool tc_what_parse(const char *name, TcWhat *what);

/* An object with a key for each member. The caller owns it. */
cJSON *tc_interface_change_to_json(const TcInterfaceChange *change);
/* An array of those. `changes` may be NULL. */
cJSON *tc_interface_changes_to_json(const GPtrArray *changes);
/* Never NULL. It passes over an element that has no name, or an unknown `change` or `what`. */
GPtrArray *tc_interface_changes_from_json(const cJSON *array);
