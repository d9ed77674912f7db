/* Reads what the commits of releases declare: in their messages, in those that they merged, and in
 * the fragments of a changelog that they add. */
#pragma once
#include "message/conventions.h"
#include "pull/scope.h"
#include "pull/source.h"
#include "record/release.h"

/* Sets `declared` in the changes of these TcReleases, whose facts are gathered. Only the commits in
 * `scope` declare anything, and one outside it is taken out unless its changeset names the package.
 */
bool tc_releases_declare(TcSource *source, const TcConventions *conventions, GPtrArray *releases,
                         TcScope scope, GError **error);
