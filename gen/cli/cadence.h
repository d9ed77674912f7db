/* Whether a project is so quiet that `every = news` suits it better than an episode a day. */
#pragma once
#include "content/publication.h"

/* By its episodes. */
bool tc_episodes_are_thin(TcCatalog *catalog);

/* By the newest commits of the repository, if that is on this machine. */
bool tc_repository_is_quiet(const TcConfig *config);
