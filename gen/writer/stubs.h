/* The pages of commits that may no longer be told. */
#pragma once
#include "writer/writer.h"

/* Leaves a stub of each commit that left the trunk, and restores the edited pages of those that are
 * back. */
bool tc_write_stubs(TcWriter *writer, GError **error);

/* Removes the pages of held commits that can be written again as they were. Others stay in the
 * record, and off the site. */
bool tc_remove_held(TcWriter *writer, GError **error);
