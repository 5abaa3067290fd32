/* The threads that run handlers. Each kind of request has its own, so that a slow kind holds up no
 * other. */
#pragma once

#include "judge/service/http/request.h"

/* Start from zero. */
typedef struct Lanes {
    Pool pools[LANE_COUNT];
} Lanes;

bool lanes_start(Lanes *lanes, GError **error);
void lanes_stop(Lanes *lanes);

/* On a socket's thread: runs the handler of a request that has been read whole. False if that
 * goes on in another lane; its connection is then suspended until the reply is ready. */
bool lanes_handle(Request *request);

/* On a socket's thread: suspends the connection until the `sequel`, or else the handler, has run.
 */
void lanes_detour(Request *request, Lane lane);

/* Takes back a request that has waited; see waiters.h. */
void lanes_wake(Request *request);

/* A request's `hand_over` runs after its handler. Unless that fails, the request sleeps, and
 * belongs to whoever calls this. `sequel` then runs in the same lane. */
void lanes_continue(Request *request, Handler *sequel);
