/* Error reporting and scope cleanup, shared by the library and its helper. */
#pragma once

#include "sandbox/sandbox.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CLOSED_AT_END __attribute__((cleanup(sandbox_close_fd)))

/* Both set the message and return false; the second appends errno's text. */
bool sandbox_fail(SandboxError *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool sandbox_fail_errno(SandboxError *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Closes *fd unless it is negative, and sets it to -1. Keeps errno. */
void sandbox_close_fd(int *fd);
