/* What the names in a module or type stand for, once imports, bases and extensions are followed.
 * All of it belongs to the snapshot. */
#pragma once
#include "code/packaging.h"

typedef enum {
    TC_REACH_NONE,     /* private */
    TC_REACH_UNLISTED, /* it works, but users were not offered it */
    TC_REACH_PUBLIC,
} TcReach;

typedef struct {
    char *name;
    GArray *places;   /* TcPlace: overloads, or versions for several systems */
    GArray *resolved; /* see tc_binding_resolve */
    TcReach reach;
    bool is_inherited;
    bool is_exported; /* a module hands it on from another, or lists it by name */
} TcBinding;

typedef struct {
    GPtrArray *bindings; /* in the order of the code */
    GHashTable *by_name;
    GPtrArray *files;    /* the TcSourceFiles that it was read from */
    GHashTable *unknown; /* the bases, modules and files that may bring it names, but are unread */
    GHashTable *mapped;  /* the names that it has through a type such as `Omit<A, 'b'>` */
    GHashTable *ancestors; /* the bare name of each base, direct or not -> its TcReach */
} TcCodeScope;

/* Of a module or type. It is empty for a place without a file. */
const TcCodeScope *tc_scope_of(TcSnapshot *snapshot, TcPlace place);

/* The definitions behind a binding. An import that leads out of the project stands for itself. */
const GArray *tc_binding_resolve(TcSnapshot *snapshot, TcBinding *binding);

/* What code at `origin` means by a name such as `a.B` or `a::B<T>`; no `file` if it is unknown. */
TcPlace tc_scope_look_up(TcSnapshot *snapshot, TcPlace origin, const char *name);

/* Whether it may have `name` though it has no binding for it: in what did not parse, by a macro,
 * through a mapped type, or through Python's __getattr__. */
bool tc_scope_may_hide(const TcCodeScope *scope, const char *name);

/* Whether __getattr__ provides `name`, with a warning that it is deprecated. */
bool tc_scope_warns_of(const TcCodeScope *scope, const char *name);

/* Whether `scope` draws on something unread that `other` does not. */
bool tc_scope_knows_less(const TcCodeScope *scope, const TcCodeScope *other);

static inline TcFamily tc_place_family(TcPlace place)
{
    return place.file->family;
}
