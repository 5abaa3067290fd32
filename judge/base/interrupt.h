/* Ctrl-C and its like. While a front end has work to unwind it blocks them, so they stay pending;
 * code that works long on files or waits for one, and has no engine to ask, looks for them here. */
#pragma once

#include "judge/base/error.h"

#include <signal.h>

enum { INTERRUPT_CHECK_MS = 50 }; /* how often a wait looks */

/* SIGINT, SIGTERM and SIGHUP, without those that our parent ignores, as nohup does. */
sigset_t interrupt_signals(void);

/* Fails with ERROR_CANCELLED if one is pending. */
bool interrupt_check(GError **error);

/* While it holds, that check passes: for steps that must happen together or not at all. Call it
 * while no other thread is checking. */
void interrupt_hold(bool holds);

/* Waits until `fd` is readable, or fails in the same way. */
bool interrupt_wait(int fd, GError **error);
