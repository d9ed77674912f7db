/* Decides which weekly reports are written, and which commits each covers. */
#pragma once
#include "writer/writer.h"

/* Writes each week's report that the record allows. Call it after the commits' pages. */
bool tc_write_reports(TcWriter *writer, GError **error);
