/* How a small change reads before and after: its reworded text, its changed conditions and values,
 * and its new checks. For commits that nobody explains. */
#pragma once
#include "editor/inventory.h"

typedef enum {
    TC_CONTRAST_CHECK,     /* `before` is a new condition, and `after` the way out that it takes */
    TC_CONTRAST_CONDITION, /* one takes another's place */
    TC_CONTRAST_VALUE,     /* that `name` is given; `before` is NULL for a new member */
    TC_CONTRAST_WORDING,   /* of a string, a comment or a manual; `after` is NULL if it is gone */
} TcContrastKind;

typedef struct {
    TcContrastKind kind;
    char *before, *after;
    char *name;
    const char *path;
    const char *function; /* or NULL */
} TcContrast;

/* The first few TcContrasts, which borrow from the inventory's commit. */
GPtrArray *tc_contrasts_find(const TcInventory *inventory);
