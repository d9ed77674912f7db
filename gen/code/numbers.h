/* The values of integer constants, however they are spelt: `(1u << 4)` is 16. */
#pragma once
#include "code/outline.h"

/* `known` maps names to TcDefinitions that have numbers. False for anything but integers, those
 * names, brackets and the operators that C and Go share. */
bool tc_number_evaluate(const char *expression, GHashTable *known, gint64 *number);
