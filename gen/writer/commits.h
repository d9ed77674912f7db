/* The pages of commits: writing them, and taking them back. */
#pragma once
#include "writer/writer.h"

/* Writes, on every core, each page that the record lets be written. It reads the facts of no other
 * commit, and holds those of one at a time on each thread. With a model, it first chooses whom to
 * ask about, so that each page is written once. */
bool tc_write_commits(TcWriter *writer, GError **error);

/* Leaves a stub of each commit that a force-push dropped, and restores those that are back. */
bool tc_write_stubs(TcWriter *writer, GError **error);

/* Removes the pages of commits that were withheld after they were published. */
bool tc_remove_withheld(TcWriter *writer, GError **error);
