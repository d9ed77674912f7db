/* Pulls a publication's repositories side by side, where it has several. One that cannot be reached
 * is a warning, unless none can. For one repository these are those of pull/pull.h. */
#pragma once
#include "pull/pull.h"

bool tc_pull_all(TcPublication *publication, TcStore *store, GError **error);
bool tc_pull_all_days(TcPublication *publication, TcStore *store, TcDay since, TcDay until,
                      GError **error);
