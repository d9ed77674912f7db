/* Reads what the commits of releases declare: in their messages, in those that they merged, and in
 * the fragments of a changelog that they add. */
#pragma once
#include "message/conventions.h"
#include "pull/source.h"
#include "record/release.h"

/* Sets `declared` in the changes of these TcReleases, whose facts are gathered. With `paths` (else
 * NULL), only the commits that change one of them declare anything, and a commit that changes none
 * is taken out unless its changeset names the package. */
bool tc_releases_declare(TcSource *source, const TcConventions *conventions, GPtrArray *releases,
                         const char *const *paths, GError **error);
