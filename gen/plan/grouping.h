/* Sorts things into named groups, as reports and release notes do at every level. */
#pragma once
#include <glib.h>

typedef struct {
    const char *name; /* borrowed; NULL for the rest */
    GPtrArray *items; /* borrowed, in the order given */
} TcGroup;

/* An item's group, or NULL if it belongs with the rest. Letter case does not tell
 * names apart. They must outlive the groups. */
typedef const char *(*TcGroupNamer)(const void *item, const void *data);

/* The TcGroups of `items`, the largest first, then by name. Those of fewer than `min_size` items
 * and those past the first `max_groups` join the rest, which comes last unless it is empty. */
GPtrArray *tc_group(const GPtrArray *items, TcGroupNamer name_of, const void *data, guint min_size,
                    guint max_groups);

/* The group of this name, or NULL. */
const TcGroup *tc_group_find(const GPtrArray *groups, const char *name);
