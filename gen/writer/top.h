/* Which commits the model is asked about. */
#pragma once
#include "writer/retell.h"
#include "writer/writer.h"

typedef struct {
    /* Hashes. Of each day, at most [model] top: the main stories of its episode in their order, and
     * then the best by score; never a revert or a bot's. The newest day first, and as many as this
     * run's requests allow. */
    GPtrArray *asked;
    GPtrArray *passed_over; /* hashes that lack the model, of days that are over, but not top */
    GHashTable *turns;
} TcTop;

/* Chooses among the pages that lack the model. `unwritten` holds the commits whose pages this run
 * has yet to write, each with whether it will lack the model. It holds one day's stories at a time.
 * Without a model, or with --dry-run, nothing is chosen. */
TcTop *tc_top_choose(TcWriter *writer, GHashTable *unwritten, GError **error);
void tc_top_free(TcTop *top);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TcTop, tc_top_free)

TcModelTurn tc_top_turn(const TcTop *top, const char *sha);
