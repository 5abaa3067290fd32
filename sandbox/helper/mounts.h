/*
 * The root folder of programs at the namespaces level. The helper keeps the host's tree, to bind
 * from, and builds the root over its own /proc: the one folder that surely exists and holds
 * nothing to bind. Programs chroot into it and have no capability with which to leave.
 */
#pragma once

#include "sandbox/sandbox.h"

#define MOUNTS_ROOT "/proc"

/* Once, in the new namespaces. Leaves an empty root; fails where mounting is not allowed. */
bool mounts_take_over(SandboxError *error);

/* Replaces the root with a read-only one that holds /proc, /dev, /program, /box and the view. */
bool mounts_build(const SandboxView *view, SandboxError *error);
