/* Finds what a project itself wrote of a release. */
#pragma once
#include "pull/tags.h"
#include "record/release.h"

/* Sets `own_notes`, if the tag's tree has a changelog's section or a file for this version, or else
 * if the tag has a message of its own. */
void tc_release_find_own_notes(const TcSource *source, const TcSeries *series, TcRelease *release);
