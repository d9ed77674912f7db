/* What a commit's diff shows: symbols that come and go, functions touched, new tests. */
#pragma once
#include "classify/roles.h"
#include "editor/syntax.h"
#include "message/conventions.h"
#include "record/facts.h"

typedef struct {
    const TcFileChange *change;
    TcRole role;
    TcLanguage language;
    bool is_private; /* its path says that users have no business there */
    bool is_public;  /* what it exports is the project's interface */
} TcListedFile;

typedef struct {
    const char *name;
    const TcListedFile *file;
    bool is_exported;
} TcLineSymbol;

typedef struct {
    TcListedFile *files;
    guint file_count;
    GArray *added,
        *removed;         /* TcLineSymbol, on one side of the whole diff only; public ones first */
    GPtrArray *touched;   /* char: functions and types that stay, the most changed first */
    GPtrArray *new_tests; /* char */
    bool sees_all_added;  /* no added line of source is missing from the patches */
    GStringChunk *names;
} TcInventory;

/* Borrows `commit`. */
TcInventory *tc_inventory_new(const TcConventions *conventions, const TcRoles *roles,
                              const TcCommit *commit);
void tc_inventory_free(TcInventory *inventory);

static inline bool tc_symbol_is_public(const TcLineSymbol *symbol)
{
    return symbol->is_exported && symbol->file->is_public && *symbol->name != '_';
}

/* The lines of a patch as they were (`sign` is '-') or are ('+'), without their first column. A
 * line of "@@" stands between hunks. The caller frees it. */
char *tc_patch_side(const char *patch, char sign);

/* The part of the diff that tells most. */
typedef struct {
    const TcFileChange *file; /* NULL if there is none, or if `is_whole` and there are several */
    char *text;
    bool is_whole, is_cut;
} TcExcerpt;

/* `title` steers the choice. The caller frees `text`. */
TcExcerpt tc_inventory_hunk(const TcInventory *inventory, const char *title);
