/* A command's arguments, and the settings that follow from them and trunkcast.ini. */
#pragma once
#include "cli/command.h"

/* `*arguments` begins with the command's name, and is left holding its operands alone. --help
 * prints and exits. */
TcConfig *tc_options_parse(const TcCommand *command, char ***arguments, GError **error);

/* Makes the operand REPO, if there is one, the repository. */
bool tc_options_take_repo(TcConfig *config, const char *operand, GError **error);
/* The same for any number of them. */
bool tc_options_take_repos(TcConfig *config, char **operands, GError **error);
