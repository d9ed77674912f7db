/* Results on standard output; notices, progress and errors on standard error. */
#pragma once
#include "base/notice.h"
#include <stdbool.h>

/* From now on, shows notices up to `most_detailed`. */
void tc_console_open(TcNoticeLevel most_detailed);

void tc_console_error(const char *message);

/* Writes a result to standard output. A failure to do so fails the command when it ends. */
void tc_print(const char *text);
void tc_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints the closing words of a command on standard output, unless --quiet. */
void tc_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Fails if standard output could not take all that was printed. */
bool tc_console_close(GError **error);
