/* Confinement to a view where there are no namespaces. */
#pragma once

#include "sandbox/sandbox.h"

/* The kernel's Landlock version, or -1 with errno set. */
int landlock_abi(void);

/* Confines the calling process, which is already in its working folder. It may reopen `fds`. */
bool landlock_confine(int abi, const SandboxView *view, const int *fds, size_t fd_count,
                      SandboxError *error);
