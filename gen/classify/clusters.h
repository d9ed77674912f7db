/* Gathers small derived areas into report categories. */
#pragma once
#include "classify/layout.h"

typedef struct {
    char *id, *name;
    char *group;                 /* or NULL */
    const char *beside;          /* without a group: the id of a larger area, or NULL */
    GPtrArray *paths, *prefixes; /* char */
    int commits;                 /* of the sample, that are mostly about it */
} TcDerivedArea;

/* Sets each area's group: the profile's topic for its name or prefixes, else the folder that holds
 * it. Other small ones are put beside their kin, or those that change with them. `ties[i *
 * areas->len + j]` says how often areas i and j change together, and is overwritten. */
void tc_group_areas(GPtrArray *areas, int *ties, const TcLayout *layout, GHashTable *spellings);

/* The name of the folder that holds the paths of `pattern`, if that says anything; or NULL. */
char *tc_group_of_folder(const TcLayout *layout, const char *pattern, GHashTable *spellings);
