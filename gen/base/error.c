#include "base/error.h"
#include <errno.h>

/* G_DEFINE_QUARK would keep it in a variable that threads race to set. */
GQuark tc_error_quark(void)
{
    return g_quark_from_static_string("tc-error-quark");
}

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, TcErrorCode code, const char *format, va_list arguments)
{
    g_propagate_error(error, g_error_new_valist(TC_ERROR, (int)code, format, arguments));
}

bool tc_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, TC_ERROR_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool tc_fail_usage(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, TC_ERROR_USAGE, format, arguments);
    va_end(arguments);
    return false;
}

bool tc_fail_errno(GError **error, const char *action, const char *path)
{
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause), "cannot %s %s: %s",
                action, path, g_strerror(cause));
    return false;
}
