/* Release pages, and the same notes for a changelog. */
#pragma once
#include "record/release.h"
#include "writer/writer.h"

/* Writes a page for each release that pull stored. Call it after the commits' pages. */
bool tc_write_releases(TcWriter *writer, GError **error);

/* The view of text/changelog-release.md, with absolute links. With `use_page`, what a person wrote
 * on the release's page stands for the notes. */
cJSON *tc_writer_release(TcWriter *writer, const TcRelease *release, bool use_page, GError **error);

/* The tag that `unreleased` calls for, after its previous one; that one if it changes nothing. */
char *tc_writer_next_version(TcWriter *writer, const TcRelease *unreleased, GError **error);
