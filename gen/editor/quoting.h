/* Gives a story the words that stand for its commit in lists, feeds and speech. */
#pragma once
#include "editor/dive.h"

/* Needs the dive's links and additions. */
void tc_dive_quote(TcDive *dive);
