/* What the record keeps of where one repository lives, and has lived. */
#pragma once
#include "base/forge.h"
#include "base/json.h"

/* Fills a zeroed `forge` from `stored`, and returns the former ones (TcForge), for the caller to
 * unref. Where 1.0.0 wrote an address, its kind is the one that 1.0.0 took it for. */
GArray *tc_forges_read(const cJSON *stored, TcForge *forge);
void tc_forges_write(cJSON *stored, const TcForge *forge, const GArray *former);

/* Whether 1.0.0, which ignores a recorded kind, would link to other pages than we do. */
bool tc_forge_is_misread(const TcForge *forge);

/* Makes `forge` a copy of `now`, and remembers what it was so that old links can follow. */
void tc_forges_move(TcForge *forge, GArray *former, const TcForge *now);
