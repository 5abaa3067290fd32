/* What a contest's settings and the time say of its state. */
#pragma once

#include "judge/contest/contest.h"

#define NEVER INT64_MAX

/* Times, or NEVER. */
typedef struct {
    int64_t start_ms, freeze_ms, end_ms, thaw_ms;
} Timeline;

typedef enum { PHASE_BEFORE, PHASE_RUNNING, PHASE_ENDED } Phase;
extern const char *const PHASE_NAMES[];

Timeline timeline_of(const Contest *contest);

/* For a team with that much extra time. */
Phase timeline_phase(Timeline timeline, int64_t extra_ms, int64_t now_ms);

/* Whether results are being kept from the public. */
bool timeline_is_frozen(Timeline timeline, int64_t now_ms);

/* The first of its times that is later than `after_ms`. */
int64_t timeline_next(Timeline timeline, int64_t after_ms);

/* The Contest API's state. `finalized_ms` is 0 until it has been finalized. */
json_t *timeline_state(Timeline timeline, int64_t finalized_ms, int64_t now_ms);
