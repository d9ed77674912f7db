/* What the last render made each file from, kept in the cache. Losing it costs only time. */
#pragma once
#include "site/target.h"

typedef struct TcLedger TcLedger;

/* Empty if the file is absent or damaged. */
TcLedger *tc_ledger_load(const char *path);
void tc_ledger_free(TcLedger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcLedger, tc_ledger_free)

/* If `target` was last entered with this `seal`, the links that it had then, else NULL. Threads may
 * share the ledger. */
const char *tc_ledger_find(const TcLedger *ledger, const TcTarget *target, guint64 seal);

/* Appends a target's line to the text of a new ledger. */
void tc_ledger_enter(GString *text, const TcTarget *target, guint64 seal, const char *links);
