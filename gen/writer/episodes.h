/* The episodes of the record. */
#pragma once
#include "writer/writer.h"

/* Writes those that are new or open, closes those whose day is over, and removes those that have
 * nothing left to tell. The commits' pages come first. */
bool tc_write_episodes(TcWriter *writer, GError **error);
