/* Source code without what happens inside its functions, which is most of the cost of parsing it.
 * Each gives NULL if the brackets or quotes of `source` do not match. The caller frees the rest. */
#pragma once
#include "code/language.h"

/* Keeps of each function its head, the attributes that it sets on `self`, and whether it has a
 * docstring, warns of itself or calls the method that it overrides. */
GString *tc_python_skeleton(const char *source);

/* Keeps only the head and docstring of the definition that `source` begins with. */
GString *tc_python_head(const char *source);

/* `source` cut before each statement at its top. */
GPtrArray *tc_python_statements(const char *source);

/* For Go, Rust, Java, JavaScript and TypeScript: empties every body but a constructor's. */
GString *tc_braces_skeleton(const char *source, TcFamily family);
