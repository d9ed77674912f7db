/* Takes out of C and C++ declarations the macros that no grammar can read, such as `API(int) f()`
 * and `EXPORT int f() NONNULL`, and the bodies of functions. A macro is known by its capitals and
 * by standing where the language has no place for a word, so a header can be read without any
 * other. */
#pragma once
#include "code/directives.h"

/* Follows tc_mask_directives. */
void tc_mask_macros(TcMasking *masking);
