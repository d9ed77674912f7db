/* The stores of several repositories. That of the whole keeps only their trunks, joined. */
#pragma once
#include "store/store.h"

/* The store of the repository with this mark, borrowed. One thread at a time. */
TcStore *tc_store_part(TcStore *whole, const char *mark, GError **error);

/* Joins the trunks of the parts with these marks, which the last pull read, in the order of time.
 */
bool tc_store_join(TcStore *whole, const GPtrArray *marks, TcDay whole_since, GError **error);
/* The part's store if the last pull read it, and else one with an empty trunk. */
TcStore *tc_store_joined_part(TcStore *whole, const char *mark, GError **error);

/* What the other repositories know of this one's people: {"names": {name: fuller name},
 * "known": {name: true for one who was there first}}. Commits' facts follow it. */
void tc_store_set_everyone(TcStore *store, const cJSON *everyone);

/* Visits each name in the chain, with the time of its commit, oldest first. */
typedef void (*TcAuthorVisitor)(const char *name, gint64 time, void *data);
void tc_store_visit_authors(TcStore *store, TcAuthorVisitor visit, void *data);
