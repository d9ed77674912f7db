/* Joins a removal and an addition that are one definition under a new name or in a new module. */
#pragma once
#include "code/outline.h"

typedef struct {
    TcInterfaceChange *change;      /* an addition or a removal */
    const TcDefinition *definition; /* NULL for an entry point */
    const void *holder;             /* the same for the members of one module or type */
    const char *landmark; /* for an entry point, the first name that it defines; may be NULL */
} TcLooseEnd;

/* Where a TcLooseEnd has just one likely partner, the removal becomes a rename or a move, and the
 * addition leaves `changes`. So does the removal of a module whose package went too. */
void tc_renames_join(const GArray *loose, GPtrArray *changes);

/* Makes it a move if the two names end alike, else a rename. */
void tc_change_make_rename(TcInterfaceChange *change, const char *old_name, const char *new_name);
