/* The digest of a day or a week, for chat or mail. */
#pragma once
#include "writer/writer.h"

/* The text in `format`: "md", "text", "slack" or "html". It tells the commits of the days' episode
 * or report if the record has one, and else those of the store. Fails if there are none. */
char *tc_writer_digest(TcWriter *writer, TcDay since, TcDay until, const char *format,
                       GError **error);

/* The episode of a day or the report of a week, or NULL. */
const TcEntry *tc_digest_page(TcPublication *publication, TcDay since, TcDay until);
