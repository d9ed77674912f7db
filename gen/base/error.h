/* The program's error domain. The code decides the exit status. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define TC_ERROR (tc_error_quark())
GQuark tc_error_quark(void);

typedef enum {
    TC_ERROR_FAILED,      /* exit status 1, as for errors of any other domain */
    TC_ERROR_USAGE,       /* exit status 2: a wrong option, setting, profile or template */
    TC_ERROR_UNREACHABLE, /* exit status 1: a repository cannot be opened or fetched */
} TcErrorCode;

/* Set `error` and return false, so that a failure is one statement. A message names the thing,
 * the cause and the cure. */
bool tc_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool tc_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails with "cannot `action` `path`: " and the text of errno. */
bool tc_fail_errno(GError **error, const char *action, const char *path);
