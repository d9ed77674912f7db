/* Which of a day's commits the model is asked about. */
#pragma once
#include "writer/writer.h"

/* At most [model] top of `day`, the TcEntries of one day, oldest first: the main stories of its
 * episode in their order, and then the best by score. Never a revert or a bot's. */
GPtrArray *tc_top_of_day(TcWriter *writer, const GPtrArray *day, GError **error);
