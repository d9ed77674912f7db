/* What a diff's changed lines say when old and new are set side by side: values that differ, and
 * names put in the place of others. Nothing is parsed. */
#pragma once
#include "editor/inventory.h"

typedef struct {
    char *name;           /* of a value; NULL for a swap */
    char *before, *after; /* of a value, one may be NULL */
    const char *path;     /* the first file that has it */
    int lines, files;
    const char *last_path;
} TcEdit;

typedef struct {
    GPtrArray *values; /* TcEdit: settings, constants and dependencies */
    GPtrArray *swaps;  /* TcEdit, the commonest first */
    int code_lines;    /* changed in the code that was read */
    bool is_whole;     /* no file was passed over for its size */
} TcEdits;

/* Borrows from the inventory's commit. */
TcEdits *tc_edits_find(const TcConventions *conventions, const TcInventory *inventory);
void tc_edits_free(TcEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcEdits, tc_edits_free)
