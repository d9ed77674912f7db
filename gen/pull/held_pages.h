/* Finds the edited pages that still show what a held commit wrote, in the account of a later one.
 * Nothing may change them, so they stay off the site. */
#pragma once
#include "pull/source.h"

/* Brings the holds' `showing_code` up to date, once the facts of the record's days are stored. */
bool tc_source_find_showing(TcSource *source, GError **error);
