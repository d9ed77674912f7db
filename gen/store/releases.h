/* The releases of the publication's days. Failures are kept as in store/chain.h. */
#pragma once
#include "record/release.h"
#include "store/store.h"

void tc_store_set_releases(TcStore *store, const GPtrArray *releases);
/* The TcReleases, oldest first. The caller unrefs the array, and changes nothing. */
GPtrArray *tc_store_releases(TcStore *store);

/* The tags of release pages that the remote has deleted. The caller unrefs the array. */
void tc_store_set_withdrawn(TcStore *store, const GPtrArray *tags);
GPtrArray *tc_store_withdrawn(TcStore *store);
