/* Code as text, whatever its layout. Results are the caller's. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* On one line, as if it had been written so: `f(\n a,\n b,\n)` is `f(a, b)`. */
char *tc_spell(const char *code, size_t length);

/* What a doc comment or docstring says, without its marks and indentation. */
char *tc_spell_doc(const char *comment, size_t length);

/* Whether two spelt pieces differ only in spaces and in the kind of quotes. Either may be NULL. */
bool tc_spelt_alike(const char *one, const char *other);

/* Visits what a spelt tree of paths imports: `a::{b as c, d::*}`. `from` may be NULL. */
typedef void (*TcImportVisitor)(const char *name, const char *from, const char *target, void *data);
void tc_spell_imports(const char *paths, TcImportVisitor visit, void *data);

/* The trimmed parts of `text` between the `separator`s that are outside brackets and quotes. */
GPtrArray *tc_split_outermost(const char *text, char separator);
