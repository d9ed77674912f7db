/* The pages of commits. */
#pragma once
#include "writer/writer.h"

/* Writes, on every core, each page that the record lets be written. It reads the facts of no other
 * commit, and holds those of one at a time on each thread. With a model, it first chooses whom to
 * ask about, so that each page is written once. */
bool tc_write_commits(TcWriter *writer, GError **error);
