/* The view of a deep dive. docs/variables.md lists its variables. */
#pragma once
#include "editor/editor.h"

/* The view of text/deep-dive.md, and of text/dek.txt, which words the dek of a story that has none.
 */
cJSON *tc_dive_view(const TcDive *dive, const TcForge *forge);
