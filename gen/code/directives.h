/* C and C++ as a grammar can read them, which knows no preprocessor. The text keeps its lines and
 * offsets, but for the `#define`s that stand inside a declaration: they move to its end. */
#pragma once
#include "code/marks.h"

typedef struct {
    GString *text;
    bool is_cpp;
    GArray *tokens;       /* TcSpan: what is left of the code, without comments and directives */
    GHashTable *hidden;   /* receives the words that were taken out, and may name a definition */
    GHashTable *prefixes; /* receives each macro that pastes -> what it puts first, or "" */
    GArray *notes;        /* receives TcTraitNotes */
} TcMasking;

/* Whether a header has classes, namespaces or templates for every compiler to see. */
bool tc_header_is_cpp(const char *text);

/* Takes out every directive but `#define`, and sets `tokens`. Of the branches of an `#if` it keeps
 * all that can stand one after another, else the first. */
void tc_mask_directives(TcMasking *masking);
