/* What the forge said of pull requests. Failures are kept as in store/chain.h. */
#pragma once
#include "store/store.h"

/* The TcPullRequests that tc_pull_requests found active in exactly these days, by number. NULL if
 * the forge was not asked, or did not answer in full. The caller unrefs the array. */
GPtrArray *tc_store_active_pulls(TcStore *store, TcDay since, TcDay until);
void tc_store_set_active_pulls(TcStore *store, TcDay since, TcDay until, const GPtrArray *pulls);

/* Forgets what was said of another repository, and lists made while other commits were withheld.
 * Returns the set of the withheld commits' pull request numbers, for the caller to unref. */
GHashTable *tc_store_use_forge(TcStore *store, const char *repo);

/* Records the forge's answer about a commit. `pull` is NULL if it has none. */
void tc_store_put_pull(TcStore *store, const char *sha, const TcPullRequest *pull);
bool tc_store_has_answer(TcStore *store, const char *sha);

/* Pages of lists, for their ETags. The result is the caller's, and NULL if there is none. */
char *tc_store_page(TcStore *store, const char *url);
void tc_store_put_page(TcStore *store, const char *url, const char *page);
