/* Whether the calls of a function still work. */
#pragma once
#include "code/types.h"

/* A parameter whose default is now another. */
typedef struct {
    const TcDefinition *old, *new;
} TcChangedDefault;

/* Compares two functions, all but their defaults: those that changed are added to `defaults`, which
 * may be NULL. */
TcEffect tc_signatures_compare(const TcPair *pair, GArray *defaults);
