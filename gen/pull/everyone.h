/* A person is one person across a publication's repositories. */
#pragma once
#include <glib.h>

/* Tells each of these TcStores what the others know of its people. */
void tc_pull_everyone(const GPtrArray *stores);
