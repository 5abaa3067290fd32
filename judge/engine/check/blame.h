/* What interactors and managers have in common in telling whose fault an ending is. */
#pragma once

#include "judge/engine/check/jury.h"

/* The jury's wall clock must outlast the solution's, however far that stretches. */
enum { BLAME_WALL_MARGIN = 12 };

/* Gives the jury time to reject what a solution wrote to `pipe` before it failed. `tick` waits a
 * few milliseconds at most, and collects the jury if it ends. */
typedef bool BlameTick(void *data, GError **error);
bool blame_linger(const Slot *slot, int pipe, BlameTick *tick, void *data, GError **error);

bool blame_count_unread(int pipe, int *bytes, GError **error);

/* Whether a solution that has left `unread` bytes is why the jury has used up its time. */
bool blame_is_flood(const RunResult *solution, int unread, const RunResult *jury);

Assessment blame_flooded(const Jury *jury);
Assessment blame_hung(const Jury *jury);
