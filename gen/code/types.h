/* Whether two types or values differ, once their spelling and the project's aliases are set aside.
 */
#pragma once
#include "code/scope.h"

/* A definition in each tree. */
typedef struct {
    TcSnapshot *old_tree, *new_tree;
    TcPlace old, new;
} TcPair;

typedef enum {
    TC_FLOW_IN,  /* users supply it */
    TC_FLOW_OUT, /* they receive it */
    TC_FLOW_BOTH,
} TcFlow;

/* What a difference does to users. */
typedef struct {
    bool differs;
    TcBreaks breaks;
} TcEffect;

/* The types are written in the pair's definitions. Either may be NULL. */
TcEffect tc_types_compare(const TcPair *pair, const char *old, const char *new, TcFlow flow);

/* The same for values, which may name constants. */
bool tc_values_differ(const TcPair *pair, const char *old, const char *new);

/* The number of parameters in `<T, U = X>` that have no default. */
guint tc_generics_required(const char *generics);

static inline TcEffect tc_effect_worst(TcEffect one, TcEffect other)
{
    return (TcEffect){one.differs || other.differs, MAX(one.breaks, other.breaks)};
}
