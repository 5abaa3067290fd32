/* How often each user may do something. Start from zero. Any thread may call. */
#pragma once

#include "judge/base/lock.h"

typedef struct {
    Lock lock;
    GHashTable *rested; /* user -> the time at which a whole burst is theirs again */
} Pace;

/* Allows `burst` turns at once, and then one in each interval. Gives 0 and takes a turn, or gives
 * how long it is until the next. */
int64_t pace_take(Pace *pace, int64_t user, int burst, int64_t interval_us);
void pace_clear(Pace *pace);
