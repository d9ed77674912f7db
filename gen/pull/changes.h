/* Reads what the notes of releases need, and no more. */
#pragma once
#include "pull/scope.h"
#include "pull/source.h"
#include "record/release.h"

/* Takes out of the TcReleases the commits that change nothing in `scope`. */
bool tc_changes_narrow(TcSource *source, GPtrArray *releases, TcScope scope, GError **error);

/* Takes out the commits that may not be told, and gathers the facts of those that have no page:
 * the patches of the newest `whole_diffs`, and the paths of the rest.
 * Without `ask_forge` it is assumed that the forge would not answer. */
bool tc_changes_gather(TcSource *source, GPtrArray *releases, guint whole_diffs, bool ask_forge,
                       GError **error);
