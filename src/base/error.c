#include "base/error.h"

#include <errno.h>

GQuark error_quark(void)
{
    return g_quark_from_static_string("usher");
}

bool error_set(GError **error, ErrorCode code, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_propagate_error(error, g_error_new_valist(USHER_ERROR, (int)code, format, values));
    va_end(values);
    return false;
}

bool error_means_full(int number)
{
    return number == ENOSPC || number == EDQUOT;
}

bool error_set_errno(GError **error, const char *format, ...)
{
    ErrorCode code = error_means_full(errno) ? ERROR_FULL : ERROR_SYSTEM;
    const char *cause = g_strerror(errno);
    va_list values;
    va_start(values, format);
    g_autofree char *what = g_strdup_vprintf(format, values);
    va_end(values);
    return error_set(error, code, "%s: %s", what, cause);
}
