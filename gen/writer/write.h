/* The write stage: from the store into content/, by the rules of the record. */
#pragma once
#include "content/publication.h"
#include "store/store.h"

typedef struct {
    size_t written[TC_PAGE_TYPE_COUNT]; /* files that are new or changed */
} TcWriteSummary;

bool tc_write(TcPublication *publication, TcStore *store, TcWriteSummary *summary, GError **error);
