/* Python without what happens inside its functions, which is most of the cost of parsing it. */
#pragma once
#include <glib.h>

/* Keeps of each function its head, the attributes that it sets on `self`, and whether it has a
 * docstring, warns of itself or calls the method that it overrides. NULL if the brackets or quotes
 * of `source` do not match. The caller frees it. */
GString *tc_python_skeleton(const char *source);

/* Keeps only the heads and docstrings of what holds `line`, on their own lines. NULL likewise. */
GString *tc_python_around(const char *source, guint line);
