/* Holds in a repository that a run cannot read, or that the settings no longer name. */
#pragma once
#include "content/publication.h"

/* Holds each commit that was newly withheld or hidden by what its page knows, until a pull of the
 * repository replaces that with a hold that knows more. */
void tc_hold_unread(TcPublication *part);
