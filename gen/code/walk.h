/* Goes through what the entry points of two trees offer, name by name, and lists what differs. A
 * definition that has several public names is told once, under the most direct. */
#pragma once
#include "code/scope.h"

/* One entry point in both trees. Either may be NULL. */
typedef struct {
    const TcEntryPoint *old, *new;
} TcEntryPair;

/* Adds TcInterfaceChanges to `changes`. `entries` are TcEntryPairs. */
void tc_walk(TcSnapshot *old, TcSnapshot *new, const GPtrArray *entries, GPtrArray *changes);
