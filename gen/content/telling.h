/* Which pages may be on the site, and which are out of step with what may be told. */
#pragma once
#include "content/catalog.h"
#include "record/holds.h"

/* Sets `held_back`, `barred` and `outdated` of every entry. Call it whenever the holds have
 * changed, or pages were written, while no other thread uses the catalog. */
bool tc_catalog_judge(TcCatalog *catalog, TcHolds *holds, GError **error);

/* The commit that stands for `sha` now: its rewritten twin if it has one, or else itself. */
const char *tc_catalog_successor(TcCatalog *catalog, const char *sha);

/* Names each page that is kept off the site, and says how to mend it. */
void tc_catalog_warn_of_barred(TcCatalog *catalog);

/* How much the account of a commit leaves out for a held one's code. A page that tells several has
 * the sum as its `abridged`. */
int tc_catalog_abridged(TcCatalog *catalog, const char *sha);
