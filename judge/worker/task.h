/* One offer, from its claim to the report of what was found. */
#pragma once

#include "judge/worker/mirror.h"
#include "judge/worker/pulse.h"
#include "judge/worker/uplink.h"
#include "judge/worker/vigil.h"

/* All of it is borrowed, and safe to use from any thread. */
typedef struct {
    Engine *engine;
    Mirror *mirror;
    Pulse *pulse;
    Vigil *vigil;
    const char *worker; /* the id that the daemon gave */
    GStrv languages;    /* those that the daemon was told of */
} Workbench;

/* A job that this machine may have spoilt goes back unjudged. False if one of the languages has
 * stopped working. */
bool task_do(const Workbench *bench, Uplink *uplink, const json_t *offer);
