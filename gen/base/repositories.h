/* The settings of each repository, where a publication has several. */
#pragma once
#include "base/config.h"

/* Whether the settings, or the command line, name more than one, or name one by a section. */
bool tc_config_names_repositories(const TcConfig *config);

/* A TcConfig for each repository that is to be read, with its `name`; each borrows `config`. Where
 * none is named, that is the one of [source]. The caller unrefs the array. */
GPtrArray *tc_config_repositories(const TcConfig *config, GError **error);

/* Has only that one be read whose name or location the user typed. False if none is so named. */
bool tc_config_choose_repository(TcConfig *config, const char *typed);

/* Forgets which repositories were named. Two or more that the user `typed` take their place. */
void tc_config_replace_repositories(TcConfig *config, char *const *typed);
