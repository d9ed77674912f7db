/* What each gathered commit is known by. */
#include "store/chain.h"
#include "store/database.h"

void tc_store_put_identity(TcStore *store, const char *sha, const TcIdentity *identity)
{
    tc_store_run(store,
                 "INSERT INTO identities VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET"
                 " origin = iif(?2 = '', origin, ?2), patch = iif(?3 = '', patch, ?3)",
                 "ttt", sha, identity->origin, identity->patch);
}

TcIdentity tc_store_identity(TcStore *store, const char *sha)
{
    TcIdentity identity = {0};
    g_auto(TcRows) rows =
        tc_store_query(store, "SELECT origin, patch FROM identities WHERE sha = ?", "t", sha);
    if (tc_rows_next(&rows)) {
        g_strlcpy(identity.origin, tc_rows_text(&rows, 0), sizeof identity.origin);
        g_strlcpy(identity.patch, tc_rows_text(&rows, 1), sizeof identity.patch);
    }
    return identity;
}
