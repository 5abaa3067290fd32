/* The error convention: return false or NULL, set a GError, and let each caller add what it
 * knows with g_prefix_error(). A wrong answer is a result, never an error. */
#pragma once

#include <errno.h>
#include <glib.h>
#include <stdbool.h>

typedef enum {
    ERROR_INPUT,     /* the user's arguments or files: exit code 2, or a 4xx */
    ERROR_JUDGE,     /* the judge, the machine or a problem's program: exit code 3, or JE */
    ERROR_CANCELLED, /* somebody asked the work to stop */
} ErrorKind;

void error_set(GError **error, ErrorKind kind, int error_number, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* All are false, so that `return fail(...)` works. fail_errno() appends errno's text. */
#define fail(error, kind, ...) (error_set(error, kind, 0, __VA_ARGS__), false)
#define fail_errno(error, kind, ...) (error_set(error, kind, errno, __VA_ARGS__), false)
#define fail_within(error, ...) (g_prefix_error(error, __VA_ARGS__), false)

/* The same for functions that return a pointer. */
#define fail_null(error, kind, ...) (error_set(error, kind, 0, __VA_ARGS__), NULL)

/* Errors from libraries count as ERROR_JUDGE. */
ErrorKind error_kind(const GError *error);
