#include "judge/base/error.h"

static GQuark error_domain(void)
{
    return g_quark_from_static_string("judge-error");
}

void error_set(GError **error, ErrorKind kind, int error_number, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *advice = error_number == EFBIG    ? " (raise `ulimit -f`)"
                         : error_number == EMFILE ? " (raise `ulimit -n`)"
                                                  : "";
    g_set_error(error, error_domain(), (int)kind, "%s%s%s%s", message, error_number ? ": " : "",
                error_number ? g_strerror(error_number) : "", advice);
}

ErrorKind error_kind(const GError *error)
{
    return error->domain == error_domain() ? (ErrorKind)error->code : ERROR_JUDGE;
}
