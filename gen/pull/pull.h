/* The pull stage: from the repository, and its forge, into the store. */
#pragma once
#include "content/publication.h"
#include "store/store.h"

/* Checks that the repository is the publication's, brings the show's identity, address and `since`
 * up to date, and stores the facts of its days. */
bool tc_pull(TcPublication *publication, TcStore *store, GError **error);

/* The day on which a first pull would end, or TC_NO_DAY. */
bool tc_pull_newest_day(TcPublication *publication, TcStore *store, TcDay *newest, GError **error);

/* For commands that print and keep nothing. These write no file, and fill `show` in memory only. */

/* Stores the commits of the days `since` to `until` as the trunk. With TC_NO_DAY, `until` is the
 * newest commit's day and `since` makes it 30 days, or all of them with --all. */
bool tc_pull_days(TcPublication *publication, TcStore *store, TcDay since, TcDay until,
                  GError **error);
/* The hash of the commit that `revision` names, whether or not it may be told. */
char *tc_pull_resolve(TcPublication *publication, TcStore *store, const char *revision,
                      GError **error);
/* Stores the one commit that `revision` names, and returns its hash. */
char *tc_pull_revision(TcPublication *publication, TcStore *store, const char *revision,
                       GError **error);

/* Stores every pull request that was active in these days, for tc_store_active_pulls. Call it once
 * the show's forge is known. Fails if its API is not in use or does not answer in full. tc_pull
 * does this for each week whose report is still open. */
bool tc_pull_requests(TcPublication *publication, TcStore *store, TcDay since, TcDay until,
                      GError **error);
