/* What a commit's diff shows: symbols that come and go, functions touched, new tests. */
#pragma once
#include "classify/roles.h"
#include "editor/syntax.h"
#include "message/conventions.h"
#include "record/facts.h"

typedef struct {
    const TcFileChange *change;
    TcRole role;
    bool is_code;    /* in a language of which something can be seen */
    bool is_private; /* its path says that users have no business there */
    bool is_public;  /* it changes the interface */
} TcListedFile;

typedef struct {
    TcListedFile *files;
    guint file_count;
    bool has_source;
    const TcCodeFacts *code;
    GPtrArray *added, *removed; /* TcSymbol: those that are no part of the interface */
    GPtrArray *touched;         /* char: functions and types that stay, the most changed first */
    GPtrArray *new_tests;       /* char */
} TcInventory;

/* Borrows `commit`. */
TcInventory *tc_inventory_new(const TcConventions *conventions, const TcRoles *roles,
                              const TcCommit *commit);
void tc_inventory_free(TcInventory *inventory);

/* The folder that holds all its source and examples, or without source all its files; or NULL. */
char *tc_inventory_folder(const TcInventory *inventory);

/* The name of the changed function that holds `line` of the file's patch, where the lines above it
 * show that; else NULL. */
const char *tc_inventory_function(const TcInventory *inventory, const TcFileChange *change,
                                  const char *line);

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
