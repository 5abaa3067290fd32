/* Runs a program to its end: watches its limits, kills what is left and collects the figures. */
#pragma once

#include "sandbox/helper/launch.h"

/* `launch->fds` holds the request's descriptors, negative where it sent none. Any message on
 * the helper's socket, or its closing, stops the run; the message stays unread. */
bool supervise_run(Launch *launch, RunResult *result, SandboxError *error);
