/*
 * The seccomp policies. A short list of calls kills the process, a generous list is allowed,
 * and the rest fail with ENOSYS, so that a newer C library falls back instead of dying.
 */
#pragma once

#include "sandbox/sandbox.h"

#include <limits.h>
#include <linux/filter.h>

/* The one address from which a program's path may be passed to execve, so that the helper can
 * start a program under a filter that forbids starting programs. */
extern char filter_launch_path[PATH_MAX];

/* Compiles on first use. With `naming`, a denied call notifies a listener instead of killing. */
const struct sock_fprog *filter_get(SandboxPolicy policy, bool naming, SandboxError *error);

/* Lets the calling process signal only itself; needed where it has no PID namespace. */
bool filter_confine_signals(SandboxError *error);

/* Takes one notification and names its call. False if the caller was interrupted meanwhile. */
bool filter_read_denied_call(int listener, char *name, size_t capacity);
