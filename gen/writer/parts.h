/* The writers of a publication's several repositories. For one repository these do nothing. */
#pragma once
#include "writer/writer.h"

/* Sets the whole's `parts`. A repository whose pages are all as they should be gets no writer,
 * since making one costs more than the rest of a quiet run. */
bool tc_writer_open_parts(TcWriter *whole, GError **error);

/* Has the whole's editor know the names of every repository's areas. */
bool tc_writer_gather_areas(TcWriter *whole, GError **error);

/* Does `work` with each repository's writer, side by side. That is `writer` if there is one. */
bool tc_writer_for_each(TcWriter *writer, bool (*work)(TcWriter *own, GError **error),
                        GError **error);
