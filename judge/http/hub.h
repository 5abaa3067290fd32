/* Connections that sleep until something happens. Any thread may call. */
#pragma once

#include "judge/http/request.h"

typedef struct Hub Hub;

Hub *hub_new(const Service *service);
void hub_free(Hub *hub);

/* Passes on the events committed since the last call. */
void hub_pump(Hub *hub);

/* Changes whenever events are passed on. Read it before looking at what you will wait for. */
int64_t hub_mark(Hub *hub);

typedef enum { HUB_PARKED, HUB_LOOK_AGAIN, HUB_CLOSED } Parking;

/* Suspends the request until the next event on the thing that it awaits. */
Parking hub_park(Hub *hub, Request *request, int64_t mark);

/* Wakes everything, for good: the server cannot stop while a connection is suspended. */
void hub_close(Hub *hub);
