/* Which part of a publication each of the settings' repositories is, where its name does not say.
 */
#pragma once
#include "content/publication.h"

/* Seats each as the part whose address or commits it has, or else as a new one. One that cannot be
 * reached to find out stays unseated, with a warning. `for_record` refuses repositories that no
 * section adds, unless one of them is the publication's. */
bool tc_pull_seat(TcPublication *whole, bool for_record, GError **error);
