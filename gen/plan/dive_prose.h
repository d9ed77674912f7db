/* All that an author explained, block by block, as Markdown that stands inside a block quote. */
#pragma once
#include "plan/dive_markup.h"

/* What one page has quoted so far. */
typedef struct {
    const TcDivePage *page;
    GHashTable *said; /* of borrowed sentences */
    size_t room;      /* the bytes that may still be quoted */
    bool is_cut;      /* some of the message did not fit */
} TcProseWriter;

/* A list of {"text"}: the blocks of `prose` under its headings for tests, or all the others. A
 * text's later lines begin with ">". It is empty if the page has said all of it. */
cJSON *tc_view_prose(TcProseWriter *writer, const TcProse *prose, bool testing);
