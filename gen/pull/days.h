/* Which day each commit of the chain belongs to, and which commits a range of days takes. */
#pragma once
#include "pull/source.h"

#define TC_FIRST_RUN_DAYS 30

/* The day on which a first run begins, if it ends on `newest`. */
static inline TcDay tc_first_run_since(TcDay newest)
{
    return MAX(newest - TC_FIRST_RUN_DAYS + 1, 1);
}

typedef struct {
    TcDay since, until; /* inclusive. With TC_NO_DAY, the newest commit and --all decide */
    /* For the record, a commit is also taken if it has a page, or if it is new and a wrong clock
     * has put it before the range. */
    bool for_record;
} TcDays;

/* Settles the links' days and the range's ends, and returns the links that it takes (borrowed),
 * oldest first. Days that `[source] delay` holds back are outside every range. */
GPtrArray *tc_days_select(TcSource *source, TcDays *days);
