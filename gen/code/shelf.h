/* The outlines that were read lately, by their blobs' ids. Threads may share it. */
#pragma once
#include "code/code.h"
#include "code/outline.h"
#include "code/rules.h"

typedef struct TcShelf TcShelf;

struct TcCode {
    TcTrees trees;
    TcCodeRules *rules;
    TcShelf *shelf;
    TcOffers *offers;
};

TcShelf *tc_shelf_new(void);
void tc_shelf_free(TcShelf *shelf);

/* The skimmed outline of a file that has a language; NULL if the clone lacks it. `like_id` is
 * another version of it, or NULL. The caller unrefs the outline. */
TcOutline *tc_shelf_outline(TcCode *code, int worker, const char *path, const char *id,
                            const char *like_id);
