/* Decides which episode tells each commit: exactly one, whatever the cadence is or was. */
#pragma once
#include "writer/writer.h"

/* An episode that is in the record, or is about to be. */
typedef struct {
    TcDay day;            /* its key: the day, the Sunday of a week, or the day when a wait ends */
    const TcEntry *entry; /* NULL if it has no file */
    bool writable;
    /* Of a writable one, the TcTrunkCommits that it covers, oldest first. With none it must go. */
    GPtrArray *commits;
} TcSlot;

/* The TcSlots, oldest first. `listed` is tc_writer_listed(), and must outlive them. */
GPtrArray *tc_schedule_episodes(TcWriter *writer, const GArray *listed, GError **error);
