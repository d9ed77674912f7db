/* The outlines that were read lately, by their blobs' ids. Threads may share it. */
#pragma once
#include "code/code.h"
#include "code/memo.h"
#include "code/outline.h"
#include "code/rules.h"
#include "code/statements.h"

typedef struct TcShelf TcShelf;

struct TcCode {
    TcTrees trees;
    TcCodeRules *rules;
    TcShelf *shelf;
    TcOffers *offers;
    TcCodeMemo *memo;
    TcCache *statements;
    TcCache *listings, *texts; /* by their ids, for snapshot.c */
};

TcShelf *tc_shelf_new(void);
void tc_shelf_free(TcShelf *shelf);

/* The skimmed outline of a file that has a language, which may not be finished; NULL if the clone
 * lacks it. The caller unrefs it. */
TcOutline *tc_shelf_outline(TcCode *code, int worker, const char *path, const char *id);

/* As tc_outline_read, of a part of a file. Commits come back to the same functions. */
TcOutline *tc_shelf_part(TcCode *code, const char *path, const GString *text);
